import type { MigrationInterface, QueryRunner } from 'typeorm';
import { CaseStates1798200000602 } from './overview/migration.js';
import { RefundEntries1798200000601 } from './finance/migration.js';
import { Webhooks1798200000301 } from './webhooks/migration.js';
import { trailMigrations } from './trail/migrations.js';

class Trail1798156800001 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE records (
        shop_id  text NOT NULL,
        position bigint NOT NULL,
        id       uuid NOT NULL UNIQUE,
        subject  text NOT NULL,
        event    text NOT NULL,
        hash     text NOT NULL,
        PRIMARY KEY (shop_id, position)
      );
      CREATE INDEX records_by_subject ON records (shop_id, subject);

      CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
      BEGIN
        RAISE insufficient_privilege USING MESSAGE = 'the trail can only be appended to';
      END $$;
      CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON records
        FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE records; DROP FUNCTION refuse_change');
  }
}

class CaseFigures1798156800002 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE case_figures (
        shop_id       text NOT NULL,
        case_id       uuid NOT NULL,
        opened_at     timestamptz,
        answered_at   timestamptz,
        completed_at  timestamptz,
        move_sequence bigint NOT NULL,
        is_complete   boolean NOT NULL,
        with_person   boolean NOT NULL,
        escalated     boolean NOT NULL,
        overridden    boolean NOT NULL,
        model_calls   integer NOT NULL,
        outside_calls integer NOT NULL,
        prompt_tokens float8 NOT NULL,
        cost_micros   float8,
        PRIMARY KEY (shop_id, case_id)
      );
      CREATE INDEX case_figures_by_opening ON case_figures (shop_id, opened_at);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE case_figures');
  }
}

export const migrations = [
  Trail1798156800001,
  CaseFigures1798156800002,
  ...trailMigrations,
  Webhooks1798200000301,
  RefundEntries1798200000601,
  CaseStates1798200000602,
];
