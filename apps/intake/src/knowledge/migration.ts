import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Knowledge1798156800010 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE document_versions (
        shop_id    text NOT NULL,
        document   text COLLATE "C" NOT NULL,
        version    integer NOT NULL,
        audience   text NOT NULL,
        state      text NOT NULL DEFAULT 'indexing',
        reason     text,
        sha256     text NOT NULL,
        size_bytes integer NOT NULL,
        media_type text NOT NULL,
        -- Kept only until it has been read.
        bytes      bytea,
        attempts   integer NOT NULL DEFAULT 0,
        -- These three are set once every passage is stored.
        format     text,
        language   text,
        passages   integer,
        uploaded   jsonb NOT NULL,
        PRIMARY KEY (shop_id, document, version)
      );

      CREATE TABLE passages (
        shop_id            text NOT NULL,
        document           text COLLATE "C" NOT NULL,
        version            integer NOT NULL,
        position           integer NOT NULL,
        heading            text,
        text               text NOT NULL,
        words              tsvector NOT NULL,
        embedding          real[],
        embedding_model    text,
        embedding_failures integer NOT NULL DEFAULT 0,
        PRIMARY KEY (shop_id, document, version, position),
        FOREIGN KEY (shop_id, document, version) REFERENCES document_versions
      );
      CREATE INDEX passages_by_word ON passages USING gin (words);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE passages, document_versions');
  }
}
