import type { MigrationInterface, QueryRunner } from 'typeorm';

export class CaseStates1798200000602 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE case_figures ADD state text;
      UPDATE case_figures SET state = move.event::json -> 'data' ->> 'to'
        FROM (SELECT shop_id, subject, event FROM records
               WHERE event LIKE '%"type":"makegood.case.moved.v1"%' OFFSET 0) AS move
       WHERE move.shop_id = case_figures.shop_id AND move.subject = case_id::text
         AND (move.event::json ->> 'subjectsequence')::bigint = move_sequence;
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE case_figures DROP state');
  }
}
