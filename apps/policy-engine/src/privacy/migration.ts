import type { MigrationInterface, QueryRunner } from 'typeorm';

/** `customer_key` stands for the address where there is one, so the customer id needs its own. */
export class ImportedAccounts1798200000503 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE past_orders ADD COLUMN account_key text COLLATE "C"');
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE past_orders DROP COLUMN account_key');
  }
}
