import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Erasures1798200000501 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE erasures (
        id           uuid PRIMARY KEY,
        position     bigint GENERATED ALWAYS AS IDENTITY,
        shop_id      text NOT NULL,
        cause        text NOT NULL,
        cases        integer NOT NULL,
        -- Kept only until it is finished.
        scope        jsonb,
        stage        integer NOT NULL,
        waiting_for  text[] NOT NULL,
        requested_at timestamptz NOT NULL DEFAULT now(),
        finished_at  timestamptz
      );
      CREATE INDEX unfinished_erasures ON erasures (shop_id, position) WHERE finished_at IS NULL;

      ALTER TABLE messages ADD COLUMN is_erased boolean NOT NULL DEFAULT false;
      CREATE INDEX messages_by_address
          ON messages (lower((ticket->'customer'->>'email') COLLATE "C")) WHERE NOT is_erased;
      CREATE INDEX messages_by_customer_id ON messages ((ticket->'customer'->>'id'))
       WHERE ticket->'customer'->>'id' IS NOT NULL;
      CREATE INDEX messages_by_age ON messages (shop_id, received_at) WHERE NOT is_erased;
      ALTER TABLE chats ADD COLUMN created_at timestamptz NOT NULL DEFAULT now();

      -- A model may still be answering when its subject is erased.
      CREATE FUNCTION drop_erased_output() RETURNS trigger
        LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
      BEGIN
        IF is_erased(NEW.shop_id, NEW.case_id::text) THEN
          NEW.output := NULL;
        ELSIF EXISTS (SELECT FROM messages WHERE case_id = NEW.case_id AND is_erased) THEN
          NEW.output := NULL;
        END IF;
        RETURN NEW;
      END $$;
      CREATE TRIGGER drop_erased_output BEFORE INSERT ON model_calls
        FOR EACH ROW EXECUTE FUNCTION drop_erased_output();
      CREATE TRIGGER skip_if_erased BEFORE INSERT ON investigations
        FOR EACH ROW EXECUTE FUNCTION skip_if_erased();
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP TRIGGER skip_if_erased ON investigations;
      DROP FUNCTION drop_erased_output CASCADE;
      ALTER TABLE chats DROP COLUMN created_at;
      DROP INDEX messages_by_customer_id;
      ALTER TABLE messages DROP COLUMN is_erased;
      DROP TABLE erasures;
    `);
  }
}
