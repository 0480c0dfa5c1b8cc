import { webcrypto } from 'node:crypto';
import { maxDocuments, type DocumentAudience } from '@makegood/contracts';
import { event, job, shopSubject, type Committer, type Sql } from '@makegood/messaging';
import { Refusal, type Visit } from '@makegood/service';
import type { UploadedFile } from './extraction/extract.js';
import { countHeld, findNewest, saveUpload, type VersionKey } from './version-table.js';

export interface Submission extends UploadedFile {
  document: string;
  audience: DocumentAudience | undefined;
}

const maxVersions = 500;
const maxUnread = 20;

async function checkRoomFor(
  sql: Sql,
  { shopId, version }: VersionKey,
  isNew: boolean,
): Promise<void> {
  const { documents, unread } = await countHeld(sql, shopId);
  if (isNew && version === 1 && documents >= maxDocuments) {
    throw new Refusal(409, `A shop may have ${maxDocuments} documents. Use the name of one.`);
  }
  if (version > maxVersions) {
    throw new Refusal(409, `A document may have ${maxVersions} versions. Use another name.`);
  }
  if (unread >= maxUnread) {
    throw new Refusal(429, `${maxUnread} uploads wait to be indexed. Send it again shortly.`, 5);
  }
}

/** The same bytes for the same audience make no version, though one that failed is tried again. */
export async function receiveDocument(
  committer: Committer,
  visit: Visit,
  submission: Submission,
): Promise<{ version: number; isNew: boolean }> {
  const { document, bytes } = submission;
  const shopId = visit.shop.id;
  if (bytes.length === 0) throw new Refusal(400, "The body is empty. Send the file's bytes.");
  const sha256 = Buffer.from(await webcrypto.subtle.digest('SHA-256', bytes)).toString('hex');

  return committer.transaction(async (tx) => {
    await tx.lock([`documents/${shopId}`]);
    const newest = await findNewest(tx, shopId, document);
    const audience = submission.audience ?? newest?.audience ?? 'staff';
    const isNew = newest?.sha256 !== sha256 || newest.audience !== audience;
    const version = (newest?.version ?? 0) + (isNew ? 1 : 0);
    if (!isNew && newest.state !== 'failed') return { version, isNew };

    const key = { shopId, document, version };
    await checkRoomFor(tx, key, isNew);
    const uploaded = { id: visit.id, name: visit.name, at: new Date().toISOString() };
    await saveUpload(tx, key, { ...submission, audience, sha256, uploaded });
    tx.send(
      visit.about(shopSubject),
      event('document.uploaded', { document, version, audience, sha256 }),
      job('index-document', { document, version }),
    );
    return { version, isNew };
  });
}
