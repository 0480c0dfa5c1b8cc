import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Suites1798156800004 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE suites (
        shop_id   text PRIMARY KEY,
        files     json NOT NULL,
        scenarios integer NOT NULL,
        uploaded  json NOT NULL
      );
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE suites');
  }
}
