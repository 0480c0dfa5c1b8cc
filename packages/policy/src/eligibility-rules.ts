// Whether the shop takes these lines back at all: its return windows and final-sale categories.
import type { Denial, LineFacts, OrderFacts, Reason } from '@makegood/contracts';
import { windowEndMs } from './days.js';
import { allow, deny, review, type Finding } from './finding.js';
import type { Policy } from './policy.js';

function nameLines(lines: LineFacts[]): string {
  return `${lines.length === 1 ? 'line' : 'lines'} ${lines.map(({ id }) => id).join(', ')}`;
}

/** A denial would also refuse the lines that qualify, so a mixed request goes to a person. */
function ruleOut(id: string, explanation: string, denial: Denial, everyLine: boolean): Finding {
  return everyLine ? deny(id, explanation, denial) : review(id, explanation);
}

/** Null when the window depends on a category that the line lacks. */
function windowDays({ window }: Policy, line: LineFacts, reason: Reason | null): number | null {
  const forReason = reason === null ? undefined : window.byReason[reason];
  if (forReason !== undefined) return forReason;

  const byCategory = Object.entries(window.byCategory);
  if (byCategory.length === 0) return window.days;
  return line.category ? (new Map(byCategory).get(line.category) ?? window.days) : null;
}

export function judgeWindow(
  policy: Policy,
  order: OrderFacts,
  lines: LineFacts[],
  reason: Reason | null,
  requestedMs: number,
): Finding[] {
  if (lines.length === 0) return [];
  const { from, timeZone } = policy.window;
  const openedAt = from === 'delivery' ? order.deliveredAt : order.placedAt;
  if (!openedAt) {
    return [review('window_unknown', 'The order has no delivery date to count the window from.')];
  }

  const closesMs = (days: number): number => windowEndMs(openedAt, days, timeZone);
  const windows = lines.flatMap((line) => {
    const days = windowDays(policy, line, reason);
    return days === null ? [] : { line, days };
  });
  const closed = windows.filter(({ days }) => requestedMs > closesMs(days));
  const findings: Finding[] = [];

  if (windows.length < lines.length) {
    const uncategorised = nameLines(lines.filter(({ category }) => !category));
    findings.push(review('window_unknown', `No category gives the window of ${uncategorised}.`));
  }
  if (closed.length > 0) {
    const days = Math.max(...closed.map((window) => window.days));
    const closedAt = new Date(closesMs(days)).toISOString();
    const late = nameLines(closed.map(({ line }) => line));
    const explanation = `The window of ${days} days from ${from} closed at ${closedAt} for ${late}.`;
    const window = { windowDays: days, closedAt, ...(timeZone && { timeZone }) };
    const denial: Denial = { code: 'outside_window', ...window };
    findings.push(ruleOut('outside_window', explanation, denial, closed.length === lines.length));
  }
  if (findings.length > 0) return findings;

  const shortest = Math.min(...windows.map(({ days }) => days));
  return [allow('inside_window', `The request came within ${shortest} days from ${from}.`)];
}

export function judgeFinalSale(
  { finalSale }: Policy,
  lines: LineFacts[],
  reason: Reason | null,
): Finding[] {
  const excepted = reason !== null && finalSale.exceptFor.includes(reason);
  if (finalSale.categories.length === 0 || excepted) return [];
  const findings: Finding[] = [];

  const uncategorised = lines.filter(({ category }) => !category);
  if (uncategorised.length > 0) {
    const explanation = `Without a category, ${nameLines(uncategorised)} may be final sale.`;
    findings.push(review('final_sale_unknown', explanation));
  }

  const final = lines.filter(({ category }) => category && finalSale.categories.includes(category));
  if (final.length > 0) {
    // With no reason given, one of the exceptions may yet apply.
    const certain = reason !== null || finalSale.exceptFor.length === 0;
    const explanation = `Final sale applies to ${nameLines(final)}.`;
    const denied = certain && final.length === lines.length;
    findings.push(ruleOut('final_sale', explanation, { code: 'policy' }, denied));
  }
  return findings;
}
