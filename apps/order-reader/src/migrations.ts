import type { MigrationInterface, QueryRunner } from 'typeorm';
import { ErasedRequests1798200000502 } from './privacy/migration.js';

class Requests1798156800001 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE requests (
        shop_id  text NOT NULL,
        case_id  uuid NOT NULL,
        revision integer NOT NULL,
        request  jsonb NOT NULL,
        lines    jsonb NOT NULL,
        items    jsonb,
        PRIMARY KEY (shop_id, case_id, revision)
      );
      CREATE TABLE replacements (
        shop_id   text NOT NULL,
        order_id  text NOT NULL,
        case_id   uuid NOT NULL,
        revision  integer NOT NULL,
        items     jsonb NOT NULL,
        opened_at timestamptz NOT NULL DEFAULT now(),
        PRIMARY KEY (shop_id, order_id, case_id, revision)
      );
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE requests, replacements');
  }
}

export const migrations = [Requests1798156800001, ErasedRequests1798200000502];
