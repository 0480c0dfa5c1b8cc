import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from '@jest/globals';
import { serviceNames } from '@makegood/contracts';
import { root } from '../test/support/cli.js';
import { alerts, allQueries, monitoringFile, namesIn } from '../test/support/monitoring.js';

const doc = (name: string): string => readFileSync(path.join(root, 'docs', name), 'utf8');

it.each(alerts())('$alert has a runbook entry and a test', ({ alert, annotations }) => {
  expect(annotations.runbook).toBe(`docs/runbook.md#${alert.toLowerCase()}`);
  expect(doc('runbook.md')).toContain(`\n### ${alert}\n`);
  expect(monitoringFile('alerts.test.yml')).toContain(`- alertname: ${alert}\n`);
});

it('every query parses, and uses documented metrics', () => {
  expect(() => namesIn({ expr: 'sum by (shop (up)', shownAs: '' })).toThrow('No parse');
  for (const metric of allQueries().flatMap((query) => namesIn(query).metrics)) {
    expect(doc('monitoring.md')).toContain(`\`${metric.replace(/^makegood_|_bucket$/g, '')}\``);
  }
});

it('every service is scraped', () => {
  expect(JSON.parse(monitoringFile('targets.json'))).toEqual([
    { targets: serviceNames.map((name) => `${name}:4000`) },
  ]);
});
