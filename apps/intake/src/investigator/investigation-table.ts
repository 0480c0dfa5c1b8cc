import type { Investigation } from '@makegood/contracts';
import type { Sql } from '@makegood/messaging';
import type { MigrationInterface, QueryRunner } from 'typeorm';
import type { Subject } from './tools.js';

export class Investigations1798156800004 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE investigations (
        approval_id    uuid PRIMARY KEY,
        shop_id        text NOT NULL,
        case_id        uuid NOT NULL,
        subject        jsonb NOT NULL,
        started_at     timestamptz NOT NULL,
        runs           integer NOT NULL DEFAULT 0,
        phase          text NOT NULL DEFAULT 'investigating',
        tool_calls     jsonb NOT NULL DEFAULT '[]',
        stopped        text,
        recommendation jsonb
      );
      CREATE INDEX investigations_by_case ON investigations (case_id, started_at);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE investigations');
  }
}

export async function insertInvestigation(
  sql: Sql,
  { shopId, caseId, startedAt }: { shopId: string; caseId: string; startedAt: string },
  subject: Subject,
): Promise<void> {
  await sql.query('INSERT INTO investigations VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING', [
    subject.approvalId,
    shopId,
    caseId,
    JSON.stringify(subject),
    startedAt,
  ]);
}

/** Counts a run. Undefined once there is a recommendation. */
export async function beginRun(
  sql: Sql,
  approvalId: string,
): Promise<{ subject: Subject; runs: number } | undefined> {
  const [begun] = await sql.query<{ subject: Subject; runs: number }>(
    `UPDATE investigations SET runs = runs + 1 WHERE approval_id = $1 AND recommendation IS NULL
     RETURNING subject, runs`,
    [approvalId],
  );
  return begun;
}

export async function savePhase(
  sql: Sql,
  approvalId: string,
  phase: Investigation['phase'],
): Promise<void> {
  await sql.query(
    'UPDATE investigations SET phase = $2 WHERE approval_id = $1 AND phase <> $2 AND recommendation IS NULL',
    [approvalId, phase],
  );
}

export async function addToolCall(
  sql: Sql,
  approvalId: string,
  call: Investigation['toolCalls'][number],
): Promise<void> {
  await sql.query(
    'UPDATE investigations SET tool_calls = tool_calls || $2::jsonb WHERE approval_id = $1',
    [approvalId, JSON.stringify([call])],
  );
}

export async function saveResult(
  sql: Sql,
  approvalId: string,
  { recommendation, stopped }: Pick<Investigation, 'recommendation' | 'stopped'>,
): Promise<void> {
  await sql.query(
    `UPDATE investigations SET phase = 'awaiting_approval', recommendation = $2, stopped = $3
      WHERE approval_id = $1`,
    [approvalId, JSON.stringify(recommendation), stopped],
  );
}

export async function latestInvestigation(
  sql: Sql,
  shopId: string,
  caseId: string,
): Promise<Investigation | undefined> {
  const [latest] = await sql.query<Investigation>(
    `SELECT approval_id AS "approvalId", phase, started_at AS "startedAt", tool_calls AS "toolCalls",
            stopped, recommendation
       FROM investigations WHERE shop_id = $1 AND case_id = $2 ORDER BY started_at DESC LIMIT 1`,
    [shopId, caseId],
  );
  return latest;
}
