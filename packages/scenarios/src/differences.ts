// Holds what happened against what was expected, and says in words where they part.
import type { Case, Money } from '@makegood/conversation';
import { describeMoney, parseMajorUnits } from '@makegood/money';
import type { Expectation } from './format/expectation.js';
import type { Happening } from './playing/stage.js';

type Compared = string | number | null;

function only<Kind extends Happening['kind']>(
  kind: Kind,
  happenings: Happening[],
): Extract<Happening, { kind: Kind }>[] {
  return happenings.filter((it): it is Extract<Happening, { kind: Kind }> => it.kind === kind);
}

function compare(subject: string, expected: Compared | undefined, actual: Compared): string[] {
  if (expected === undefined || expected === actual) return [];
  return [`${subject} ${actual ?? 'none'}, not ${expected ?? 'none'}`];
}

function listed(entries: string[]): string | null {
  return entries.join(' and ') || null;
}

function moneyOf({ amountMinor, currency }: Money): string {
  return describeMoney(amountMinor, currency);
}

/** As `moneyOf` would write it, so that 25 equals 25.00. */
function writtenMoney(amount: string | number, currency: string | null | undefined): string {
  const amountMinor = currency ? parseMajorUnits(String(amount), currency) : null;
  return currency && amountMinor !== null ? describeMoney(amountMinor, currency) : String(amount);
}

function inDecision(expected: Expectation['decision'], actual: Case['decision']): string[] {
  if (expected === undefined) return [];
  if (expected === null)
    return actual ? [`it was decided as ${actual.verdict}, and should not be decided`] : [];
  if (actual === null) return ['nothing was decided'];

  const { verdict, amount, rules = [], withoutRules = [] } = expected;
  const { amountMinor, currency } = actual;
  const fired = new Set(actual.rules.map(({ id }) => id));
  const actualAmount = currency ? moneyOf({ amountMinor, currency }) : '0';
  const expectedAmount =
    amount === undefined ? undefined : writtenMoney(currency ? amount : Number(amount), currency);
  return [
    ...compare('the verdict is', verdict, actual.verdict),
    ...compare('the amount is', expectedAmount, actualAmount),
    ...rules.filter((id) => !fired.has(id)).map((id) => `the rule ${id} did not fire`),
    ...withoutRules.filter((id) => fired.has(id)).map((id) => `the rule ${id} fired`),
  ];
}

/** Amounts hold no-break spaces in many locales, and nobody types those. */
function comparable(text: string): string {
  return text.normalize().replace(/\s+/g, ' ').toLowerCase();
}

function inReplies(expected: Expectation['reply'], happenings: Happening[]): string[] {
  if (expected === undefined) return [];
  const replies = only('reply', happenings);
  if (expected === null) {
    return compare('the replies are', null, listed(replies.map(({ template }) => template)));
  }
  const { template, contains = [], omits = [] } = expected;
  const isSaid = (phrase: string): boolean =>
    replies.some(({ text }) => comparable(text).includes(comparable(phrase)));
  return [
    ...compare('the last reply is', template, replies.at(-1)?.template ?? null),
    ...contains.filter((phrase) => !isSaid(phrase)).map((phrase) => `no reply says "${phrase}"`),
    ...omits.filter(isSaid).map((phrase) => `a reply says "${phrase}"`),
  ];
}

const noCalls = { orders: [], refunds: [], tickets: [], verifications: 0 };

function inCalls(expected: Expectation['calls'], happenings: Happening[]): string[] {
  if (expected === undefined) return [];
  const { orders, refunds, tickets, verifications }: NonNullable<Expectation['calls']> =
    expected ?? noCalls;
  const eachOnce = (ids: string[]): string | null => listed([...new Set(ids)].sort());
  const read = only('order', happenings).map(({ orderId }) => orderId);
  const opened = only('ticket', happenings).map(({ cause }) => cause);
  const sent = only('refund', happenings);
  const wanted = refunds?.map(({ amount, order }, index) => {
    const orderId = order ?? sent[index]?.orderId;
    return writtenMoney(amount, sent[index]?.currency) + (orderId ? ` for ${orderId}` : '');
  });
  const paid = sent.map((refund) => `${moneyOf(refund)} for ${refund.orderId}`);
  return [
    ...compare('the orders read are', orders && eachOnce(orders), eachOnce(read)),
    ...compare('the refunds sent are', wanted && listed(wanted), listed(paid)),
    ...compare('the tickets asked for are', tickets && listed(tickets), listed(opened)),
    ...compare('the verifications number', verifications, only('verification', happenings).length),
  ];
}

export function differencesFrom(
  expected: Expectation | undefined,
  state: Case,
  happenings: Happening[],
): string[] {
  if (!expected) return [];
  return [
    ...compare('the route is', expected.route, state.intent),
    ...compare('the reason is', expected.reason, state.request?.reason ?? null),
    ...compare('the state is', expected.state, state.state),
    ...compare('the escalation is', expected.escalation, state.escalations.at(-1) ?? null),
    ...inDecision(expected.decision, state.decision),
    ...inReplies(expected.reply, happenings),
    ...inCalls(expected.calls, happenings),
  ];
}
