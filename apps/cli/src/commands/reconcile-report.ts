import {
  periodSchema,
  type Difference,
  type Period,
  type Reconciliation,
} from '@makegood/contracts';
import { asCsv } from '@makegood/csv';
import { toMajorUnits } from '@makegood/money';
import { CommandError } from '../command-error.js';
import { instantOf } from '../instant.js';
import { asTable } from '../table.js';

export function periodOf({ from, to }: { from: string; to: string }): Period {
  const period = periodSchema.safeParse({
    from: instantOf('--from', from),
    to: instantOf('--to', to),
  });
  if (period.success) return period.data;
  throw new CommandError(`Check --from and --to: ${period.error.issues[0]?.message}.`);
}

type Row = Difference & { isRepaired: boolean };

function amount(minor: number | null, currency: string): string | null {
  return minor === null ? null : toMajorUnits(minor, currency);
}

const columns = {
  difference: (row) => row.kind,
  order: (row) => row.orderId,
  payment: (row) => row.paymentId,
  provider_refund: (row) => row.providerRefundId,
  currency: (row) => row.currency,
  ledger_amount: (row) => amount(row.ledgerMinor, row.currency),
  provider_amount: (row) => amount(row.providerMinor, row.currency),
  ledger_status: (row) => row.ledgerStatus,
  provider_status: (row) => row.providerStatus,
  repaired: (row) => (row.isRepaired ? 'yes' : 'no'),
  refund: (row) => row.refundId,
  leg: (row) => row.legId,
} satisfies Record<string, (row: Row) => string | null>;

type Column = keyof typeof columns;
const allColumns = Object.keys(columns) as Column[];

function cellsOf({ differences, repaired = [] }: Reconciliation, shown: Column[]): string[][] {
  const rows = [
    ...differences.map((difference) => ({ ...difference, isRepaired: false })),
    ...repaired.map((difference) => ({ ...difference, isRepaired: true })),
  ];
  return [shown, ...rows.map((row) => shown.map((name) => columns[name](row) ?? ''))];
}

export function csvOf(report: Reconciliation): string {
  return asCsv(cellsOf(report, allColumns));
}

/** Without Makegood's own ids, which would not fit a terminal. */
export function tableOf(report: Reconciliation): string {
  const hidden = ['refund', 'leg', ...(report.repaired ? [] : ['repaired'])];
  const shown = allColumns.filter((name) => !hidden.includes(name));
  const cells = cellsOf(report, shown);
  return cells.length > 1 ? `${asTable(cells)}\n` : '';
}

/** A refund made by hand is listed, and is no fault of the ledger. */
export function faultsIn(differences: Difference[]): number {
  return differences.filter(({ kind }) => kind !== 'made_outside').length;
}

export function summaryOf({ from, to, matched, differences, repaired }: Reconciliation): string {
  const faults = faultsIn(differences);
  const counts = [
    `${matched} matched`,
    `${faults} different`,
    `${differences.length - faults} made outside Makegood`,
    ...(repaired ? [`${repaired.length} repaired`] : []),
  ];
  return `Refunds from ${from} until ${to}: ${counts.join(', ')}.\n`;
}
