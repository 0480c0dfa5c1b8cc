import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Webhooks1798200000301 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    // A delivery has no foreign key: the trail's transaction would then wait for an endpoint's row.
    await runner.query(`
      CREATE TABLE webhook_endpoints (
        id                    uuid PRIMARY KEY,
        shop_id               text NOT NULL,
        url                   text NOT NULL,
        types                 text[] NOT NULL,
        enabled               boolean NOT NULL,
        gone                  boolean NOT NULL DEFAULT false,
        encrypted_secret      text NOT NULL,
        encrypted_old_secret  text,
        old_secret_expires_at timestamptz,
        created_at            timestamptz NOT NULL DEFAULT now()
      );
      CREATE INDEX webhook_endpoints_by_shop ON webhook_endpoints (shop_id);

      CREATE TABLE webhook_deliveries (
        position        bigint GENERATED ALWAYS AS IDENTITY,
        shop_id         text NOT NULL,
        endpoint_id     uuid NOT NULL,
        event_id        uuid NOT NULL,
        case_id         uuid,
        body            text NOT NULL,
        status          text NOT NULL DEFAULT 'pending',
        failures        integer NOT NULL DEFAULT 0,
        attempts        jsonb NOT NULL DEFAULT '[]',
        next_attempt_at timestamptz DEFAULT now(),
        lease           uuid,
        queued_at       timestamptz NOT NULL DEFAULT now(),
        PRIMARY KEY (endpoint_id, event_id)
      );
      CREATE INDEX webhook_deliveries_in_order ON webhook_deliveries (endpoint_id, position);
      CREATE INDEX webhook_deliveries_by_case ON webhook_deliveries (case_id);
      CREATE INDEX webhook_deliveries_by_age ON webhook_deliveries (queued_at);
      CREATE INDEX webhook_deliveries_open ON webhook_deliveries (endpoint_id, status, next_attempt_at)
       WHERE status <> 'delivered';
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE webhook_deliveries, webhook_endpoints');
  }
}
