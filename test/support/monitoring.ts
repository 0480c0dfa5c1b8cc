// Reads what deploy/monitoring asks of Prometheus, and what a service tells it.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { parser } from '@prometheus-io/lezer-promql';
import { parse as parseYaml } from 'yaml';
import { root } from './cli.js';
import { bodyOf, request } from './http.js';

export interface Series {
  name: string;
  labels: Record<string, string>;
  value: number;
}

export interface Query {
  expr: string;
  /** The text that shows its labels: a legend, or an alert's summary. */
  shownAs: string;
}

interface Alert {
  alert: string;
  expr: string;
  annotations: { summary: string; runbook: string };
}

interface Dashboard {
  panels: { targets?: { expr: string; legendFormat?: string }[] }[];
  templating: { list: { query: string }[] };
}

export function monitoringFile(name: string): string {
  return readFileSync(path.join(root, 'deploy/monitoring', name), 'utf8');
}

export function alerts(): Alert[] {
  const { groups } = parseYaml(monitoringFile('alerts.yml')) as { groups: { rules: Alert[] }[] };
  return groups.flatMap(({ rules }) => rules);
}

/** Those of the alerts, the panels and the dashboard's variables. */
export function allQueries(): Query[] {
  const { panels, templating } = JSON.parse(monitoringFile('dashboard.json')) as Dashboard;
  const ofPanels = panels
    .flatMap(({ targets = [] }) => targets)
    .map(({ expr, legendFormat = '' }) => ({
      expr: expr.replaceAll('$__rate_interval', '5m'),
      shownAs: legendFormat,
    }));
  const ofVariables = templating.list.flatMap(({ query }) => {
    const [, expr, label] = /^label_values\((.+), (\w+)\)$/.exec(query) ?? [];
    return expr ? { expr, shownAs: `{{${label}}}` } : [];
  });
  const ofAlerts = alerts().map(({ expr, annotations }) => ({
    expr,
    shownAs: annotations.summary,
  }));
  return [...ofAlerts, ...ofPanels, ...ofVariables];
}

/** Throws when the query does not parse. */
export function namesIn({ expr, shownAs }: Query): { metrics: string[]; labels: string[] } {
  const metrics: string[] = [];
  const labels = [...shownAs.matchAll(/\{\{ ?(?:\$labels\.)?(\w+) ?\}\}/g)].map(
    ([, name]) => name!,
  );
  const tree = parser.configure({ strict: true }).parse(expr);
  tree.iterate({
    enter({ name, from, to }) {
      if (name === 'Identifier') metrics.push(expr.slice(from, to));
      if (name === 'LabelName') labels.push(expr.slice(from, to));
    },
  });
  return { metrics, labels };
}

/** With what Prometheus adds: the target's labels, and `up`. */
export async function scrape(serviceUrl: string): Promise<Series[]> {
  const text = await bodyOf(request<string>('GET', `${serviceUrl}/metrics`));
  const target = { job: 'makegood', instance: new URL(serviceUrl).host };
  const lines = [...text.matchAll(/^(\w+)\{(.*)\} (\S+)$/gm)];
  const series = lines.map(([, name = '', labels = '', value]) => {
    const pairs = [...labels.matchAll(/(\w+)="([^"]*)"/g)].map(([, key, label]) => [key, label]);
    return { name, labels: { ...Object.fromEntries(pairs), ...target }, value: Number(value) };
  });
  return [...series, { name: 'up', labels: target, value: 1 }];
}
