import { expect, it } from '@jest/globals';
import { csvOf, periodOf, summaryOf, tableOf } from './reconcile-report.js';

const period = { from: '2026-12-01T00:00:00.000Z', to: '2026-12-02T00:00:00.000Z' };

function reportWith(changes) {
  const difference = {
    kind: 'amount_differs',
    orderId: 'ORD1',
    paymentId: 'pi_1',
    refundId: 'r1',
    legId: 'l1',
    providerRefundId: 're_1',
    currency: 'KWD',
    ledgerMinor: 1050,
    providerMinor: null,
    ledgerStatus: 'succeeded',
    providerStatus: null,
    ...changes,
  };
  return { ...period, matched: 4, differences: [difference] };
}

it('takes a day as the whole UTC day, and a time as it stands', () => {
  expect(periodOf({ from: '2026-12-01', to: '2026-12-01' })).toEqual(period);
  expect(periodOf({ from: '2026-12-01T01:00:00+01:00', to: period.to })).toEqual(period);
});

it.each([
  ['01/12/2026', '2026-12-02', '--from must be a day'],
  ['2026-02-01', '2026-02-30', '--to must be a day'],
  ['2026-12-01T09:00:00', '2026-12-02', 'with its zone'],
  ['2026-12-03', '2026-12-01', 'must be before'],
  ['2026-01-01', '2026-12-01', '93 days at most'],
])('refuses the period from %s to %s', (from, to, message) => {
  expect(() => periodOf({ from, to })).toThrow(message);
});

it("writes CSV with amounts in their currency's own digits", () => {
  expect(csvOf(reportWith({})).split('\r\n')).toEqual([
    'difference,order,payment,provider_refund,currency,ledger_amount,provider_amount,ledger_status,provider_status,repaired,refund,leg',
    'amount_differs,ORD1,pi_1,re_1,KWD,1.050,,succeeded,,no,r1,l1',
    '',
  ]);
});

it.each([
  ['=1+1', "'=1+1"],
  ['+1', "'+1"],
  ['-1', "'-1"],
  ['@SUM(A1)', "'@SUM(A1)"],
  [' =1', `"' =1"`],
  ['\t=1', `"'\t'=1"`],
  ['a;=1', `"a;'=1"`],
  ['a,"b"\nc', '"a,""b""\nc"'],
  ['ORD-1', 'ORD-1'],
])('keeps the order id %j as text in a spreadsheet', (orderId, cell) => {
  expect(csvOf(reportWith({ orderId }))).toContain(`amount_differs,${cell},pi_1`);
});

it('aligns a table, and keeps control characters from the terminal', () => {
  const [head, row] = tableOf(reportWith({ orderId: 'ORD1\u001b[2J\n' })).split('\n');
  expect(row).toContain('ORD1\uFFFD[2J\uFFFD');
  expect(row.indexOf('pi_1')).toBe(head.indexOf('payment'));
});

it('counts a refund made by hand apart from the faults', () => {
  expect(summaryOf(reportWith({ kind: 'made_outside' }))).toContain(
    '4 matched, 0 different, 1 made outside Makegood.',
  );
});
