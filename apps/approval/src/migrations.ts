import type { MigrationInterface, QueryRunner } from 'typeorm';

class Proposals1798156800001 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE cases (
        id      uuid PRIMARY KEY,
        shop_id text NOT NULL,
        phase   text,
        state   jsonb NOT NULL
      );
      CREATE INDEX held_cases ON cases (shop_id) WHERE phase = 'held';

      CREATE TABLE gates (
        id              uuid PRIMARY KEY,
        position        bigint GENERATED ALWAYS AS IDENTITY,
        shop_id         text NOT NULL,
        case_id         uuid NOT NULL REFERENCES cases,
        kind            text NOT NULL,
        correlation_key text NOT NULL,
        status          text NOT NULL,
        deadline        timestamptz NOT NULL,
        gate            jsonb NOT NULL
      );
      CREATE INDEX gates_by_case ON gates (case_id);
      CREATE INDEX gates_by_status ON gates (shop_id, kind, status, position);

      CREATE TABLE controls_applied (
        shop_id text NOT NULL,
        service text NOT NULL,
        version bigint NOT NULL,
        PRIMARY KEY (shop_id, service)
      );
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE gates, cases, controls_applied');
  }
}

export const migrations = [Proposals1798156800001];
