import type { MigrationInterface, QueryRunner } from 'typeorm';

export class RefundsOfErasedCases1798200000504 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('CREATE INDEX refunds_of_a_case ON refunds (case_id)');
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP INDEX refunds_of_a_case');
  }
}
