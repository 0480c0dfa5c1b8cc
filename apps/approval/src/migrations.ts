import type { MigrationInterface, QueryRunner } from 'typeorm';

class Proposals1798156800001 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE cases (
        id      uuid PRIMARY KEY,
        shop_id text NOT NULL,
        phase   text,
        state   jsonb NOT NULL
      );
      CREATE INDEX held_cases ON cases (shop_id) WHERE phase = 'held';

      CREATE TABLE gates (
        id              uuid PRIMARY KEY,
        position        bigint GENERATED ALWAYS AS IDENTITY,
        shop_id         text NOT NULL,
        case_id         uuid NOT NULL REFERENCES cases,
        kind            text NOT NULL,
        correlation_key text NOT NULL,
        status          text NOT NULL,
        deadline        timestamptz NOT NULL,
        gate            jsonb NOT NULL,
        -- Copied out of the gate, so that the queue is filtered without opening each one.
        order_id        text NOT NULL,
        currency        text NOT NULL,
        amount_minor    bigint NOT NULL,
        rules           text[] NOT NULL,
        escalated       boolean NOT NULL,
        claimed_by      text,
        claimed_until   timestamptz
      );
      CREATE INDEX gates_by_case ON gates (case_id);
      CREATE INDEX review_queue ON gates (shop_id, status, deadline, position) WHERE kind = 'review';

      CREATE TABLE controls_applied (
        shop_id text NOT NULL,
        service text NOT NULL,
        version bigint NOT NULL,
        PRIMARY KEY (shop_id, service)
      );
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE gates, cases, controls_applied');
  }
}

class Access1798156800002 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE people (
        id            uuid PRIMARY KEY,
        shop_id       text NOT NULL,
        email         text NOT NULL,
        name          text NOT NULL,
        role          text NOT NULL,
        senior        boolean NOT NULL,
        limits        jsonb,
        disabled      boolean NOT NULL,
        slack_user_id text,
        password_hash text,
        sso_subject   text,
        created_at    timestamptz NOT NULL,
        UNIQUE (email, shop_id),
        UNIQUE (shop_id, slack_user_id)
      );

      CREATE TABLE credentials (
        id         uuid PRIMARY KEY,
        sha256     text NOT NULL UNIQUE,
        kind       text NOT NULL,
        shop_id    text NOT NULL,
        person_id  uuid REFERENCES people,
        token_hash text,
        details    jsonb,
        from_link  boolean NOT NULL,
        created_at timestamptz NOT NULL,
        expires_at timestamptz,
        revoked_at timestamptz,
        CHECK (num_nonnulls(person_id, token_hash) = 1),
        CHECK ((kind = 'key') = (details IS NOT NULL))
      );
      CREATE INDEX credentials_by_expiry ON credentials (expires_at);

      CREATE TABLE sign_in_tries (
        key     text PRIMARY KEY,
        ends_at timestamptz NOT NULL,
        tries   integer NOT NULL
      );
      CREATE INDEX sign_in_tries_by_end ON sign_in_tries (ends_at);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE sign_in_tries, credentials, people');
  }
}

class Slack1798156800003 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE slack_messages (
        approval_id  uuid PRIMARY KEY REFERENCES gates ON DELETE CASCADE,
        shop_id      text NOT NULL,
        place        jsonb,
        leased_until timestamptz NOT NULL
      )
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE slack_messages');
  }
}

/** A filter that matches little would otherwise read every pending gate. */
class QueueFilters1798156800004 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP INDEX review_queue;
      -- The last three do not order it. As keys, they are tested without a visit to the row.
      CREATE INDEX review_queue
          ON gates (shop_id, status, deadline, position, currency, amount_minor, escalated)
       WHERE kind = 'review';
      CREATE INDEX escalated_queue ON gates (shop_id, status, deadline, position)
       WHERE kind = 'review' AND escalated;
      CREATE INDEX reviews_by_order ON gates (shop_id, order_id) WHERE kind = 'review';
      CREATE INDEX reviews_by_rule ON gates USING gin (rules) WHERE kind = 'review';
      CREATE INDEX reviews_by_claim ON gates (shop_id, claimed_by) WHERE claimed_by IS NOT NULL;
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP INDEX review_queue, escalated_queue, reviews_by_order, reviews_by_rule, reviews_by_claim;
      CREATE INDEX review_queue ON gates (shop_id, status, deadline, position) WHERE kind = 'review';
    `);
  }
}

class SpotChecks1798156800005 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE spot_checks (
        id           uuid PRIMARY KEY,
        position     bigint GENERATED ALWAYS AS IDENTITY,
        shop_id      text NOT NULL,
        case_id      uuid NOT NULL,
        revision     integer NOT NULL,
        order_id     text NOT NULL,
        amount_minor bigint NOT NULL,
        currency     text NOT NULL,
        reason       text,
        status       text NOT NULL,
        from_rollout boolean NOT NULL,
        is_counted   boolean NOT NULL DEFAULT true,
        created_at   timestamptz NOT NULL DEFAULT now(),
        answered_at  timestamptz,
        answer       jsonb
      );
      CREATE INDEX listed_spot_checks ON spot_checks (shop_id, status, position) WHERE NOT from_rollout;
      CREATE INDEX counted_spot_checks ON spot_checks (shop_id, answered_at) WHERE is_counted;
      CREATE INDEX spot_checks_by_case ON spot_checks (case_id);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE spot_checks');
  }
}

export const migrations = [
  Proposals1798156800001,
  Access1798156800002,
  Slack1798156800003,
  QueueFilters1798156800004,
  SpotChecks1798156800005,
];
