import type { MigrationInterface, QueryRunner } from 'typeorm';

/** The shop may still be answering when a case is erased. Intake has withdrawn that request. */
export class ErasedRequests1798200000502 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TRIGGER skip_if_erased BEFORE INSERT ON requests
        FOR EACH ROW EXECUTE FUNCTION skip_if_erased()
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TRIGGER skip_if_erased ON requests');
  }
}
