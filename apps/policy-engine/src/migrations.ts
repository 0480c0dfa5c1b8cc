import type { MigrationInterface, QueryRunner } from 'typeorm';

class Policies1798156800001 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE policies (
        shop_id       text NOT NULL,
        version       text NOT NULL,
        policy        jsonb NOT NULL,
        first_used_at timestamptz NOT NULL DEFAULT now(),
        PRIMARY KEY (shop_id, version)
      );
      CREATE TABLE request_history (
        shop_id         text NOT NULL,
        case_id         uuid NOT NULL,
        revision        integer NOT NULL,
        customer_key    text,
        entry           jsonb,
        removed         boolean NOT NULL DEFAULT false,
        rejected        boolean NOT NULL DEFAULT false,
        outcome_version bigint NOT NULL DEFAULT 0,
        PRIMARY KEY (shop_id, case_id, revision)
      );
      CREATE INDEX request_history_by_customer ON request_history (shop_id, customer_key);
      CREATE TABLE outside_history (
        shop_id      text NOT NULL,
        order_id     text NOT NULL,
        customer_key text NOT NULL,
        as_of        timestamptz NOT NULL,
        entries      jsonb NOT NULL,
        PRIMARY KEY (shop_id, order_id)
      );
      CREATE INDEX outside_history_by_customer ON outside_history (shop_id, customer_key);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE policies, request_history, outside_history');
  }
}

export const migrations = [Policies1798156800001];
