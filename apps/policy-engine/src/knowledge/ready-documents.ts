import type { KnowledgePin } from '@makegood/contracts';
import { Committer, event, Messaging, type Sql } from '@makegood/messaging';
import { Refusal } from '@makegood/service';
import { Injectable, type OnModuleInit } from '@nestjs/common';

/** Intake shows a version as ready only after our answer, so whatever shows so can be pinned. */
@Injectable()
export class ReadyDocuments implements OnModuleInit {
  constructor(
    private readonly messaging: Messaging,
    private readonly committer: Committer,
  ) {}

  onModuleInit(): void {
    this.messaging.on('register-document', (job) =>
      this.committer.commit(job, [], async (tx) => {
        const { document, version } = job.data;
        await tx.query('INSERT INTO ready_documents VALUES ($1, $2, $3) ON CONFLICT DO NOTHING', [
          job.shopId,
          document,
          version,
        ]);
        tx.send(job, event('document.registered', { document, version }));
      }),
    );
  }
}

/** A version that is ready stays so, which is why a draft need not be checked again later. */
export async function checkReady(sql: Sql, shopId: string, pins: KnowledgePin[]): Promise<void> {
  const [unready] = await sql.query<KnowledgePin>(
    `SELECT document, version FROM jsonb_to_recordset($2) AS pin (document text, version integer)
     EXCEPT SELECT document, version FROM ready_documents WHERE shop_id = $1
      ORDER BY document LIMIT 1`,
    [shopId, JSON.stringify(pins)],
  );
  if (!unready) return;
  throw new Refusal(
    400,
    `knowledge: version ${unready.version} of ${unready.document} is not ready. It is still indexing, has failed, or does not exist.`,
  );
}
