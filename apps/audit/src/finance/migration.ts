import type { MigrationInterface, QueryRunner } from 'typeorm';

export class RefundEntries1798200000601 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE refund_entries (
        shop_id            text NOT NULL,
        kind               text NOT NULL,
        at                 timestamptz NOT NULL,
        event_id           uuid NOT NULL,
        payment_id         text NOT NULL,
        until              timestamptz,
        status             text NOT NULL,
        case_id            uuid NOT NULL,
        currency           text NOT NULL,
        amount_minor       bigint NOT NULL,
        tax_minor          bigint,
        refund_id          uuid,
        provider_refund_id text,
        order_id           text NOT NULL,
        ticket_id          text,
        approvers          text[],
        policy_version     text,
        notes              text[] NOT NULL,
        PRIMARY KEY (shop_id, kind, at, event_id, payment_id)
      );
      CREATE INDEX refund_entries_by_case ON refund_entries (shop_id, case_id);
      CREATE INDEX refund_entries_unpaid_now ON refund_entries (shop_id)
        WHERE kind = 'unpaid' AND until IS NULL;

      CREATE TABLE unbooked_cases (shop_id text, case_id text, PRIMARY KEY (shop_id, case_id));
      INSERT INTO unbooked_cases
      SELECT DISTINCT shop_id, subject FROM records WHERE event LIKE '%"type":"makegood.refund.%';
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE refund_entries, unbooked_cases');
  }
}
