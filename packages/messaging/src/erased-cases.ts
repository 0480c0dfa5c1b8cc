// Each service remembers which cases were erased, so that work in flight cannot write their text back.
import { erasedText, isJobName, jobs, jobsWithProse } from '@makegood/contracts';
import type { MigrationInterface, QueryRunner } from 'typeorm';
import type { Sql } from './database.js';
import type { Message } from './message.js';

/**
 * `is_erased` holds a shared lock until commit, which an erasure takes exclusively. So a write
 * either commits before the erasure, which then finds it, or waits and sees the mark.
 */
export class ErasedCases1798200000500 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE erased_cases (
        shop_id text NOT NULL,
        subject text NOT NULL,
        PRIMARY KEY (shop_id, subject)
      );
      CREATE FUNCTION erasure_lock(shop text) RETURNS bigint LANGUAGE sql STABLE AS $$
        SELECT hashtextextended(current_schema || '/erasure/' || shop, 0)
      $$;
      CREATE FUNCTION is_erased(shop text, case_id text) RETURNS boolean
        LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
      BEGIN
        PERFORM pg_advisory_xact_lock_shared(erasure_lock(shop));
        RETURN EXISTS (SELECT FROM erased_cases WHERE shop_id = shop AND subject = case_id);
      END $$;
      CREATE FUNCTION skip_if_erased() RETURNS trigger
        LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
      BEGIN
        IF is_erased(NEW.shop_id, NEW.case_id::text) THEN RETURN NULL; END IF;
        RETURN NEW;
      END $$;
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(
      'DROP FUNCTION skip_if_erased, is_erased, erasure_lock; DROP TABLE erased_cases',
    );
  }
}

/** The answer holds until the transaction ends. Take the transaction's other locks first. */
export async function isErased(tx: Sql, shopId: string, caseId: string): Promise<boolean> {
  return (await tx.query('SELECT WHERE is_erased($1, $2)', [shopId, caseId])).length > 0;
}

/** Nothing is known of what a job from another release holds. */
export function mayHoldProse({ kind, name }: Pick<Message, 'kind' | 'name'>): boolean {
  return kind === 'job' && (jobsWithProse.includes(name) || !isJobName(name));
}

/**
 * Marks the cases, and drops their waiting and dead messages that may hold prose. The others stay,
 * since a payment can depend on them. Take the transaction's other locks first.
 */
export async function markErased(tx: Sql, shopId: string, caseIds: string[]): Promise<void> {
  await tx.query('SELECT pg_advisory_xact_lock(erasure_lock($1))', [shopId]);
  await tx.query('INSERT INTO erased_cases SELECT $1, unnest($2::text[]) ON CONFLICT DO NOTHING', [
    shopId,
    caseIds,
  ]);

  const isOfTheCases = "shop_id = $1 AND message->>'subject' = ANY ($2)";
  const withoutProse = Object.keys(jobs).filter((name) => !mayHoldProse({ kind: 'job', name }));
  // In this order, or a letter that is being redriven could slip from one to the other.
  for (const table of ['dead_letters', 'outbox']) {
    await tx.query(
      `DELETE FROM ${table}
        WHERE ${isOfTheCases} AND message->>'kind' = 'job' AND message->>'name' <> ALL ($3)`,
      [shopId, caseIds, withoutProse],
    );
  }
  await tx.query(`UPDATE dead_letters SET error = $3 WHERE ${isOfTheCases}`, [
    shopId,
    caseIds,
    erasedText,
  ]);
}
