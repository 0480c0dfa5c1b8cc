import type { EventName, OperationsReport, Percentiles, ReportPeriod } from '@makegood/contracts';
import { isAboutCase, type Message, type MessageOf, type Sql } from '@makegood/messaging';
import { figuresOf } from './case-figures.js';

/** Call it once for each event, in the transaction that appends it to the trail. */
export async function addToFigures(sql: Sql, shopId: string, events: Message[]): Promise<void> {
  const rows = events.filter(isAboutCase).flatMap((event) => {
    const known = event as MessageOf<EventName>;
    const figures = figuresOf(known);
    const state = known.name === 'case.moved' ? known.data.to : undefined;
    return figures ? { ...figures, state, caseId: event.subject } : [];
  });
  if (rows.length === 0) return;
  await sql.query(
    `INSERT INTO case_figures AS known
     SELECT $1, "caseId", min("openedAt"), min("answeredAt"), min("completedAt"),
            coalesce(max("moveSequence"), 0),
            (array_agg("isComplete" ORDER BY "moveSequence" DESC NULLS LAST))[1] IS TRUE,
            bool_or("withPerson") IS TRUE, bool_or(escalated) IS TRUE, bool_or(overridden) IS TRUE,
            coalesce(sum("modelCalls"), 0), coalesce(sum("outsideCalls"), 0),
            coalesce(sum("promptTokens"), 0), sum("costMicros"),
            (array_agg(state ORDER BY "moveSequence" DESC NULLS LAST))[1]
       FROM json_to_recordset($2) AS _ (
              "caseId" uuid, "openedAt" timestamptz, "answeredAt" timestamptz,
              "completedAt" timestamptz, "moveSequence" bigint, "isComplete" boolean,
              "withPerson" boolean, escalated boolean, overridden boolean, "modelCalls" integer,
              "outsideCalls" integer, "promptTokens" float8, "costMicros" float8, state text)
      GROUP BY "caseId"
         ON CONFLICT (shop_id, case_id) DO UPDATE
        SET opened_at = least(known.opened_at, excluded.opened_at),
            answered_at = least(known.answered_at, excluded.answered_at),
            completed_at = least(known.completed_at, excluded.completed_at),
            move_sequence = greatest(known.move_sequence, excluded.move_sequence),
            is_complete = CASE WHEN excluded.move_sequence > known.move_sequence
                               THEN excluded.is_complete ELSE known.is_complete END,
            state = CASE WHEN excluded.move_sequence > known.move_sequence
                         THEN excluded.state ELSE known.state END,
            with_person = known.with_person OR excluded.with_person,
            escalated = known.escalated OR excluded.escalated,
            overridden = known.overridden OR excluded.overridden,
            model_calls = known.model_calls + excluded.model_calls,
            outside_calls = known.outside_calls + excluded.outside_calls,
            prompt_tokens = known.prompt_tokens + excluded.prompt_tokens,
            cost_micros = coalesce(known.cost_micros + excluded.cost_micros,
                                   known.cost_micros, excluded.cost_micros)`,
    [shopId, JSON.stringify(rows)],
  );
}

export const isWithoutPerson = 'is_complete AND NOT with_person AND NOT escalated';

type Totals = OperationsReport['perTicket'] &
  Record<'cases' | 'completed' | 'withoutPerson' | 'escalated' | 'overridden', number> &
  Record<'latency' | 'resolution', Percentiles>;

function percentilesUntil(column: 'answered_at' | 'completed_at'): string {
  const byDuration = `WITHIN GROUP (ORDER BY extract(epoch FROM ${column} - opened_at) * 1000)`;
  return `json_build_object('cases', count(${column}),
            'p50Ms', percentile_disc(0.5) ${byDuration}, 'p95Ms', percentile_disc(0.95) ${byDuration})`;
}

export async function reportOperations(
  sql: Sql,
  shopId: string,
  { from, to }: ReportPeriod,
): Promise<OperationsReport> {
  const [totals] = await sql.query<Totals>(
    `SELECT count(*) AS cases,
            count(*) FILTER (WHERE is_complete) AS completed,
            count(*) FILTER (WHERE ${isWithoutPerson}) AS "withoutPerson",
            count(*) FILTER (WHERE escalated) AS escalated,
            count(*) FILTER (WHERE overridden) AS overridden,
            coalesce(avg(model_calls), 0)::float8 AS "modelCalls",
            coalesce(avg(outside_calls), 0)::float8 AS "outsideCalls",
            coalesce(avg(prompt_tokens), 0) AS "promptTokens",
            sum(cost_micros) / nullif(count(*), 0) AS "costMicros",
            ${percentilesUntil('answered_at')} AS latency,
            ${percentilesUntil('completed_at')} AS resolution
       FROM case_figures
      WHERE shop_id = $1 AND opened_at >= $2 AND opened_at < $3`,
    [shopId, from ?? '-infinity', to ?? 'infinity'],
  );
  if (!totals) throw new Error('An aggregate gave no row');
  const { cases, latency, resolution, modelCalls, outsideCalls, promptTokens, costMicros } = totals;
  return {
    cases,
    completed: { count: totals.completed, of: cases },
    withoutPerson: { count: totals.withoutPerson, of: cases },
    escalated: { count: totals.escalated, of: cases },
    overridden: { count: totals.overridden, of: cases },
    perTicket: { modelCalls, outsideCalls, promptTokens, costMicros },
    latency: latency.cases > 0 ? latency : null,
    resolution: resolution.cases > 0 ? resolution : null,
  };
}
