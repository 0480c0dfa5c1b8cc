import type {
  DocumentAudience,
  DocumentFormat,
  DocumentVersion,
  KnowledgePin,
} from '@makegood/contracts';
import type { Sql } from '@makegood/messaging';
import type { UploadedFile } from './extraction/extract.js';

export interface VersionKey extends KnowledgePin {
  shopId: string;
}

export const isVersion = 'shop_id = $1 AND document = $2 AND version = $3';

export function keyOf({ shopId, document, version }: VersionKey): unknown[] {
  return [shopId, document, version];
}

export interface NewVersion extends UploadedFile {
  audience: DocumentAudience;
  sha256: string;
  uploaded: DocumentVersion['uploaded'];
}

export type NewestVersion = Pick<DocumentVersion, 'version' | 'audience' | 'state'> & {
  sha256: string;
};

export async function findNewest(
  sql: Sql,
  shopId: string,
  document: string,
): Promise<NewestVersion | undefined> {
  const [newest] = await sql.query<NewestVersion>(
    `SELECT version, audience, state, sha256 FROM document_versions
      WHERE shop_id = $1 AND document = $2 ORDER BY version DESC LIMIT 1`,
    [shopId, document],
  );
  return newest;
}

export async function countHeld(
  sql: Sql,
  shopId: string,
): Promise<{ documents: number; unread: number }> {
  const [counts] = await sql.query<{ documents: number; unread: number }>(
    `SELECT count(DISTINCT document) AS documents, count(bytes) AS unread
       FROM document_versions WHERE shop_id = $1`,
    [shopId],
  );
  return counts ?? { documents: 0, unread: 0 };
}

/** Given the key of a version that failed, it starts that one afresh. */
export async function saveUpload(sql: Sql, key: VersionKey, upload: NewVersion): Promise<void> {
  const { audience, sha256, bytes, mediaType, uploaded } = upload;
  await sql.query(
    `INSERT INTO document_versions
            (shop_id, document, version, audience, sha256, size_bytes, media_type, bytes, uploaded)
     VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)
         ON CONFLICT (shop_id, document, version) DO UPDATE
        SET state = 'indexing', reason = NULL, attempts = 0,
            bytes = excluded.bytes, media_type = excluded.media_type`,
    [...keyOf(key), audience, sha256, bytes.length, mediaType, bytes, JSON.stringify(uploaded)],
  );
}

/** Counts an attempt to read the file. Undefined when it has been read already. */
export async function beginAttempt(
  sql: Sql,
  key: VersionKey,
): Promise<(UploadedFile & { attempts: number }) | undefined> {
  const [file] = await sql.query<UploadedFile & { attempts: number }>(
    `UPDATE document_versions SET attempts = attempts + 1 WHERE ${isVersion} AND bytes IS NOT NULL
     RETURNING bytes, media_type AS "mediaType", attempts`,
    keyOf(key),
  );
  return file;
}

/** False when another attempt has ended first, as with `markFailed`. */
export async function markIndexed(
  sql: Sql,
  key: VersionKey,
  { format, language, passages }: { format: DocumentFormat; language: string; passages: number },
): Promise<boolean> {
  const marked = await sql.query(
    `UPDATE document_versions SET bytes = NULL, format = $4, language = $5, passages = $6
      WHERE ${isVersion} AND bytes IS NOT NULL RETURNING version`,
    [...keyOf(key), format, language, passages],
  );
  return marked.length > 0;
}

export async function markFailed(sql: Sql, key: VersionKey, reason: string): Promise<boolean> {
  const marked = await sql.query(
    `UPDATE document_versions SET bytes = NULL, state = 'failed', reason = $4
      WHERE ${isVersion} AND bytes IS NOT NULL RETURNING version`,
    [...keyOf(key), reason],
  );
  return marked.length > 0;
}

export async function markReady(sql: Sql, key: VersionKey): Promise<void> {
  await sql.query(
    `UPDATE document_versions SET state = 'ready' WHERE ${isVersion} AND passages IS NOT NULL`,
    keyOf(key),
  );
}

/** In the order of the alphabet, and one more than the limit. */
export async function listNames(
  sql: Sql,
  shopId: string,
  { after, limit }: { after: string; limit: number },
): Promise<string[]> {
  const rows = await sql.query<{ document: string }>(
    `SELECT DISTINCT document FROM document_versions WHERE shop_id = $1 AND document > $2
      ORDER BY document LIMIT $3`,
    [shopId, after, limit + 1],
  );
  return rows.map(({ document }) => document);
}

/** Newest first. */
export function versionsOf(
  sql: Sql,
  shopId: string,
  documents: string[],
  embeddingModel: string | undefined,
): Promise<DocumentVersion[]> {
  return sql.query(
    `SELECT document, version, audience, state, reason, format, size_bytes AS "sizeBytes",
            passages, uploaded,
            (SELECT count(*) FROM passages
              WHERE (shop_id, document, version) = (v.shop_id, v.document, v.version)
                AND embedding_model = $3) AS "embeddedPassages"
       FROM document_versions AS v WHERE shop_id = $1 AND document = ANY ($2)
      ORDER BY version DESC`,
    [shopId, documents, embeddingModel ?? null],
  );
}

export function newestReady(sql: Sql, shopId: string): Promise<KnowledgePin[]> {
  return sql.query(
    `SELECT document, max(version) AS version FROM document_versions
      WHERE shop_id = $1 AND state = 'ready' GROUP BY document`,
    [shopId],
  );
}
