import type { MigrationInterface, QueryRunner } from 'typeorm';
import { ImportedAccounts1798200000503 } from './privacy/migration.js';
import { Suites1798156800004 } from './suite/migration.js';
import { ReadyDocuments1798156800010 } from './knowledge/migration.js';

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

class Publications1798156800002 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP TABLE policies;
      CREATE TABLE publications (
        shop_id        text NOT NULL,
        number         integer NOT NULL,
        content        jsonb NOT NULL,
        policy_version text NOT NULL,
        note           text NOT NULL,
        based_on       integer,
        drafted        jsonb NOT NULL,
        author_email   text,
        signed_off     jsonb,
        PRIMARY KEY (shop_id, number)
      );
      CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
      BEGIN
        RAISE insufficient_privilege USING MESSAGE = 'a publication never changes';
      END $$;
      CREATE TRIGGER immutable
        BEFORE UPDATE OF shop_id, number, content, policy_version, note, based_on, drafted OR DELETE
        ON publications FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

      CREATE TABLE activations (
        shop_id       text NOT NULL,
        activation    integer NOT NULL,
        number        integer NOT NULL,
        falls_back_to integer,
        published     jsonb NOT NULL,
        is_adopted    boolean NOT NULL DEFAULT false,
        PRIMARY KEY (shop_id, activation),
        FOREIGN KEY (shop_id, number) REFERENCES publications
      );
      CREATE TABLE configured (shop_id text PRIMARY KEY, content jsonb NOT NULL);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP TABLE configured, activations, publications;
      DROP FUNCTION refuse_change;
      CREATE TABLE policies (
        shop_id       text NOT NULL,
        version       text NOT NULL,
        policy        jsonb NOT NULL,
        first_used_at timestamptz NOT NULL DEFAULT now(),
        PRIMARY KEY (shop_id, version)
      );
    `);
  }
}

/** Ids come before the shop in these keys, so that a look-up never walks a whole shop's rows. */
class Past1798156800003 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE recorded_requests (
        shop_id      text NOT NULL,
        case_id      uuid NOT NULL,
        revision     integer NOT NULL,
        ticket_id    text NOT NULL,
        order_id     text NOT NULL,
        requested_at timestamptz NOT NULL,
        input        json NOT NULL,
        customer_key text NOT NULL,
        entry        json NOT NULL,
        is_shadowed  boolean NOT NULL DEFAULT false,
        review       json,
        PRIMARY KEY (case_id, revision)
      );
      CREATE INDEX recorded_by_ticket ON recorded_requests (ticket_id);
      CREATE INDEX shadowed_by_customer ON recorded_requests (customer_key) WHERE is_shadowed;
      CREATE INDEX recorded_by_order ON recorded_requests (order_id);
      ALTER TABLE outside_history ADD COLUMN refunds jsonb NOT NULL DEFAULT '[]';

      CREATE TABLE past_orders (
        order_id     text COLLATE "C" NOT NULL,
        shop_id      text NOT NULL,
        customer_key text COLLATE "C" NOT NULL,
        facts        json NOT NULL,
        PRIMARY KEY (order_id, shop_id)
      );
      CREATE INDEX past_orders_by_customer ON past_orders (customer_key, order_id);
      CREATE TABLE past_tickets (
        ticket_id text NOT NULL,
        shop_id   text NOT NULL,
        order_id  text COLLATE "C" NOT NULL,
        ticket    json NOT NULL,
        PRIMARY KEY (ticket_id, shop_id)
      );
      CREATE INDEX past_tickets_by_order ON past_tickets (order_id);
      CREATE TABLE past_refunds (
        order_id text COLLATE "C" NOT NULL,
        id       text NOT NULL,
        shop_id  text NOT NULL,
        -- Null for a dispute, which says nothing of the period that the refunds cover.
        made_at  timestamptz,
        refund   json NOT NULL,
        PRIMARY KEY (order_id, id, shop_id)
      );
      CREATE TABLE outcomes (
        ticket_id text NOT NULL,
        shop_id   text NOT NULL,
        outcome   json NOT NULL,
        PRIMARY KEY (ticket_id, shop_id)
      );
      CREATE TABLE imports (
        shop_id  text NOT NULL,
        id       text NOT NULL,
        records  bigint NOT NULL,
        finished boolean NOT NULL,
        PRIMARY KEY (shop_id, id)
      );
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP TABLE recorded_requests, past_orders, past_tickets, past_refunds, outcomes, imports;
      ALTER TABLE outside_history DROP COLUMN refunds;
    `);
  }
}

export const migrations = [
  Policies1798156800001,
  Publications1798156800002,
  Past1798156800003,
  Suites1798156800004,
  ReadyDocuments1798156800010,
  ImportedAccounts1798200000503,
];
