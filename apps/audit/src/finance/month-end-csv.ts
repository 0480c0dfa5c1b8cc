import type { MonthEndQuery } from '@makegood/contracts';
import { asCsv, byteOrderMark, type Cell } from '@makegood/csv';
import type { Sql } from '@makegood/messaging';
import { toMajorUnits } from '@makegood/money';
import { entriesIn, type Month } from './entries-table.js';
import { entryKinds, type Entry, type EntryKind } from './entry.js';

export interface MonthEnd extends Month, Omit<MonthEndQuery, 'month'> {
  shopId: string;
  isOver: boolean;
  /** People's names by their ids. A token's id is its name. */
  names: Map<string, string>;
}

const columns = [
  'type',
  'date',
  'status',
  'order',
  'currency',
  'amount',
  'net',
  'tax',
  'approver',
  'provider_refund',
  'payment',
  'notes',
  'ticket',
  'case',
  'refund',
  'approver_id',
  'policy_version',
  'time',
] as const;
type Row = Partial<Record<(typeof columns)[number], Cell>>;

/** A refund and its reversal are totalled together. */
const totalTypes: Record<EntryKind, string> = {
  refund: 'total_refunded',
  reversal: 'total_refunded',
  unpaid: 'total_unpaid',
  failed: 'total_failed',
};

interface Total {
  type: string;
  currency: string;
  amount: bigint;
  net: bigint;
  tax: bigint;
  lacksTax: boolean;
}

function money(minor: number | bigint, currency: string): Cell {
  return { decimal: toMajorUnits(minor, currency) };
}

function rowOf(entry: Entry, date: string, names: Map<string, string>): Row {
  const { amountMinor, taxMinor, currency, approvers } = entry;
  const approverNames = approvers?.map((id) => names.get(id) ?? id).join(' & ');
  return {
    type: entry.kind,
    date,
    status: entry.status,
    order: entry.orderId,
    currency,
    amount: money(amountMinor, currency),
    net: taxMinor === null ? null : money(amountMinor - taxMinor, currency),
    tax: taxMinor === null ? null : money(taxMinor, currency),
    approver: approverNames === '' ? 'automatic' : (approverNames ?? 'unknown'),
    provider_refund: entry.providerRefundId,
    payment: entry.paymentId,
    notes: [...entry.notes, ...(taxMinor === null ? ['tax_unknown'] : [])].join(' '),
    ticket: entry.ticketId,
    case: entry.caseId,
    refund: entry.refundId,
    approver_id: approvers?.join(' & '),
    policy_version: entry.policyVersion,
    time: entry.at,
  };
}

function addTo(totals: Map<string, Total>, { kind, currency, amountMinor, taxMinor }: Entry): void {
  const type = totalTypes[kind];
  const key = `${currency} ${type}`;
  const total = totals.get(key) ?? {
    type,
    currency,
    amount: 0n,
    net: 0n,
    tax: 0n,
    lacksTax: false,
  };
  total.amount += BigInt(amountMinor);
  if (taxMinor === null) total.lacksTax = true;
  else {
    total.net += BigInt(amountMinor - taxMinor);
    total.tax += BigInt(taxMinor);
  }
  totals.set(key, total);
}

function totalRow({ type, currency, amount, net, tax, lacksTax }: Total): Row {
  return {
    type,
    currency,
    amount: money(amount, currency),
    net: money(net, currency),
    tax: money(tax, currency),
    notes: lacksTax ? 'tax_unknown' : null,
  };
}

/** The file, a page of rows at a time. Its totals are sums of the very rows that it has listed. */
export async function* monthEndCsv(sql: Sql, monthEnd: MonthEnd): AsyncGenerator<string> {
  const { shopId, timeZone, separator, names } = monthEnd;
  // Swedish dates are written as ISO 8601 has them.
  const days = new Intl.DateTimeFormat('sv-SE', { timeZone, dateStyle: 'short' });
  const written = (rows: Row[]): string =>
    asCsv(
      rows.map((row) => columns.map((name) => row[name] ?? null)),
      separator,
    );

  yield byteOrderMark + asCsv([[...columns]], separator);
  const totals = new Map<string, Total>();
  for (const kind of entryKinds) {
    for await (const page of entriesIn(sql, shopId, kind, monthEnd)) {
      for (const entry of page) addTo(totals, entry);
      yield written(page.map((entry) => rowOf(entry, days.format(new Date(entry.at)), names)));
    }
  }
  if (!monthEnd.totals) return;

  const closing = {
    date: days.format(Date.parse(monthEnd.to) - 1),
    status: monthEnd.isOver ? 'month_ended' : 'month_not_over',
  };
  const byCurrency = [...totals.values()].sort((one, other) =>
    one.currency.localeCompare(other.currency),
  );
  yield written(byCurrency.map((total) => ({ ...totalRow(total), ...closing })));
}
