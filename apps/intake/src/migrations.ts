import type { MigrationInterface, QueryRunner } from 'typeorm';

class Conversations1798156800001 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE cases (
        id          uuid PRIMARY KEY,
        position    bigint GENERATED ALWAYS AS IDENTITY,
        shop_id     text NOT NULL,
        state       text NOT NULL,
        with_person boolean NOT NULL,
        record      jsonb NOT NULL
      );
      CREATE INDEX cases_by_shop ON cases (shop_id, position);
      CREATE INDEX cases_by_state ON cases (shop_id, state, position);
      CREATE INDEX cases_with_a_person ON cases (shop_id, position) WHERE with_person;

      CREATE TABLE messages (
        id          uuid PRIMARY KEY,
        position    bigint GENERATED ALWAYS AS IDENTITY,
        shop_id     text NOT NULL,
        case_id     uuid NOT NULL,
        ticket      jsonb NOT NULL,
        received_at timestamptz NOT NULL
      );
      CREATE INDEX messages_by_case ON messages (case_id, position);

      CREATE TABLE model_calls (
        position bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
        shop_id  text NOT NULL,
        case_id  uuid NOT NULL,
        about    uuid NOT NULL,
        call     jsonb NOT NULL,
        output   text,
        made_at  timestamptz NOT NULL DEFAULT now()
      );
      CREATE INDEX model_calls_by_case ON model_calls (case_id);

      CREATE TABLE challenge_attempts (
        message_id uuid PRIMARY KEY,
        shop_id    text NOT NULL,
        order_ref  text NOT NULL,
        made_at    timestamptz NOT NULL DEFAULT now()
      );
      CREATE INDEX challenge_attempts_by_order ON challenge_attempts (shop_id, order_ref, made_at);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE cases, messages, model_calls, challenge_attempts');
  }
}

export const migrations = [Conversations1798156800001];
