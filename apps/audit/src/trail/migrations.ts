import { ConfigError } from '@makegood/contracts';
import { fromCloudEvent } from '@makegood/messaging';
import type { MigrationInterface, QueryRunner } from 'typeorm';
import { addToSearch } from './search-keys.js';

/** Provisioning makes the tables, under an owner that audit is not. Audit keeps views of them. */
class ProtectedTrail1798200000101 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    const schemas = (await runner.query("SELECT FROM pg_namespace WHERE nspname = 'trail'")) as [];
    if (schemas.length === 0) {
      throw new ConfigError('The database has no schema for the trail; run makegood provision.');
    }
    await runner.query(`
      INSERT INTO trail.records SELECT * FROM records ON CONFLICT DO NOTHING;
      DROP TABLE records;
      DROP FUNCTION refuse_change;
      CREATE VIEW records AS SELECT * FROM trail.records;
      CREATE VIEW checkpoints AS SELECT * FROM trail.checkpoints;
    `);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('Audit cannot take the trail back.'));
  }
}

interface Stored {
  position: number;
  event: string;
}

class TrailSearch1798200000102 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE record_keys (
        shop_id    text NOT NULL,
        position   bigint NOT NULL,
        time       timestamptz NOT NULL,
        name       text NOT NULL,
        actor_kind text NOT NULL,
        actor_id   text NOT NULL,
        request_id text NOT NULL,
        PRIMARY KEY (shop_id, position)
      );
      CREATE INDEX record_keys_by_time ON record_keys (shop_id, time, position);
      CREATE INDEX record_keys_by_name ON record_keys (shop_id, name, time, position)
        INCLUDE (actor_kind, actor_id);
      CREATE INDEX record_keys_by_actor ON record_keys (shop_id, actor_id, time, position)
        INCLUDE (actor_kind);
      CREATE INDEX record_keys_by_kind ON record_keys (shop_id, actor_kind, time, position)
        WHERE actor_kind <> 'service';
      CREATE INDEX record_keys_by_request ON record_keys (shop_id, request_id);

      CREATE TABLE order_subjects (
        shop_id  text NOT NULL,
        order_id text NOT NULL,
        subject  text NOT NULL,
        PRIMARY KEY (shop_id, order_id, subject)
      );
      DECLARE earlier CURSOR FOR SELECT position, event FROM records;
    `);
    for (;;) {
      const rows = (await runner.query('FETCH 1000 FROM earlier')) as Stored[];
      if (rows.length === 0) break;
      await addToSearch(
        runner,
        rows.map(({ position, event }) => ({
          position,
          message: fromCloudEvent(JSON.parse(event)),
        })),
      );
    }
    await runner.query('CLOSE earlier');
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE record_keys, order_subjects');
  }
}

export const trailMigrations = [ProtectedTrail1798200000101, TrailSearch1798200000102];
