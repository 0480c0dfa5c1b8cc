import type { MigrationInterface, QueryRunner } from 'typeorm';

export class ReadyDocuments1798156800010 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE ready_documents (
        shop_id  text NOT NULL,
        document text NOT NULL,
        version  integer NOT NULL,
        PRIMARY KEY (shop_id, document, version)
      );
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE ready_documents');
  }
}
