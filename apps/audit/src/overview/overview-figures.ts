import type { Overview, OverviewSpan } from '@makegood/contracts';
import type { Sql } from '@makegood/messaging';
import { isWithoutPerson } from '../figures-table.js';
import type { Span, Steps } from './steps.js';

/** `step` counts from 1, and is null on a row about all the steps together. */
type Stepped<Row> = Row & { step: number | null };
type CasesRow = Stepped<
  Omit<OverviewSpan['outcomes'], 'open'> & {
    cases: number;
    withoutPerson: number;
    percentilesMs: [number, number] | null;
  }
>;
type MoneyRow = Stepped<OverviewSpan['refunded'][number]>;

const outcomes = ['refunded', 'answered', 'denied', 'escalated', 'shadowed'] as const;
const outcomeCounts = outcomes.map((to) => `count(*) FILTER (WHERE state = '${to}') AS ${to}`);

function figuresIn(span: Span, cases: CasesRow | undefined, money: MoneyRow[]): OverviewSpan {
  const { refunded = 0, answered = 0, denied = 0, escalated = 0, shadowed = 0 } = cases ?? {};
  const open = (cases?.cases ?? 0) - refunded - answered - denied - escalated - shadowed;
  const percentiles = cases?.percentilesMs;
  return {
    ...span,
    cases: cases?.cases ?? 0,
    outcomes: { refunded, answered, denied, escalated, shadowed, open },
    withoutPerson: cases?.withoutPerson ?? 0,
    resolution: percentiles ? { p50Ms: percentiles[0], p95Ms: percentiles[1] } : null,
    refunded: money.map(({ step: _step, ...total }) => total),
  };
}

async function figuresOver(
  sql: Sql,
  shopId: string,
  whole: Span,
  steps: Span[],
): Promise<{ whole: OverviewSpan; steps: OverviewSpan[] }> {
  const parameters = [shopId, whole.from, whole.to, steps.map(({ from }) => from)];
  const [cases, money] = await Promise.all([
    sql.query<CasesRow>(
      `SELECT width_bucket(opened_at, $4::timestamptz[]) AS step, count(*) AS cases,
              ${outcomeCounts.join(', ')},
              count(*) FILTER (WHERE ${isWithoutPerson}) AS "withoutPerson",
              percentile_disc('{0.5, 0.95}'::float8[]) WITHIN GROUP (
                ORDER BY round(date_part('epoch', completed_at - opened_at) * 1000)) AS "percentilesMs"
         FROM case_figures
        WHERE shop_id = $1 AND opened_at >= $2 AND opened_at < $3
        GROUP BY ROLLUP (1)`,
      parameters,
    ),
    sql.query<MoneyRow>(
      `SELECT width_bucket(at, $4::timestamptz[]) AS step, currency,
              sum(amount_minor)::float8 AS "amountMinor",
              count(*) FILTER (WHERE kind = 'refund') AS payments
         FROM refund_entries
        WHERE shop_id = $1 AND kind IN ('refund', 'reversal') AND at >= $2 AND at < $3
        GROUP BY currency, ROLLUP (1)
        ORDER BY payments DESC, currency`,
      parameters,
    ),
  ]);
  const figuresOf = (span: Span, step: number | null): OverviewSpan =>
    figuresIn(
      span,
      cases.find((row) => row.step === step),
      money.filter((row) => row.step === step),
    );
  return {
    whole: figuresOf(whole, null),
    steps: steps.map((span, index) => figuresOf(span, index + 1)),
  };
}

async function unpaidNow(sql: Sql, shopId: string): Promise<Overview['unpaid']> {
  const [counts = { inDoubt: 0, held: 0 }] = await sql.query<Overview['unpaid']>(
    `SELECT count(DISTINCT case_id) FILTER (WHERE status IN ('in_doubt', 'unresolved')) AS "inDoubt",
            count(DISTINCT case_id) FILTER (WHERE status = 'held') AS held
       FROM refund_entries WHERE shop_id = $1 AND kind = 'unpaid' AND until IS NULL`,
    [shopId],
  );
  return counts;
}

export async function overviewOf(sql: Sql, shopId: string, cut: Steps): Promise<Overview> {
  const { whole: period, steps } = await figuresOver(sql, shopId, cut.period, cut.steps);
  const { whole: previous } = await figuresOver(sql, shopId, cut.previous, []);
  return { period, previous, step: cut.step, steps, unpaid: await unpaidNow(sql, shopId) };
}
