import {
  documentNameSchema,
  knowledgeDocumentSchema,
  knowledgeQuerySchema,
  knowledgeResultsSchema,
  maxDocumentBytes,
  pageQuerySchema,
  pageSchemaOf,
  passageSchema,
  uploadQuerySchema,
  uploadSchema,
  versionInTextSchema,
  type DocumentVersion,
  type KnowledgeDocument,
  type KnowledgeQuery,
  type KnowledgeResults,
  type Page,
  type PageQuery,
  type Passage,
  type Upload,
  type UploadQuery,
} from '@makegood/contracts';
import { Committer, Database, pageOf } from '@makegood/messaging';
import {
  Allow,
  Answers,
  fileIn,
  positionOf,
  Refusal,
  TakesFile,
  validated,
  Visitor,
  type Request,
  type Visit,
} from '@makegood/service';
import { Controller, Get, Param, Put, Query, Req } from '@nestjs/common';
import { z } from 'zod';
import { Publications } from '../publications.js';
import { findContradictions } from './contradictions.js';
import { Embedders } from './embedders.js';
import { Knowledge } from './knowledge.js';
import { listPassages } from './passage-table.js';
import { receiveDocument } from './receive-document.js';
import { listNames, newestReady, versionsOf } from './version-table.js';

const namedSchema = z.object({ name: documentNameSchema });
const cursorSchema = z.object({ cursor: documentNameSchema.optional() });

@Controller('v1/knowledge')
export class KnowledgeController {
  constructor(
    private readonly committer: Committer,
    private readonly database: Database,
    private readonly publications: Publications,
    private readonly embedders: Embedders,
    private readonly knowledge: Knowledge,
  ) {}

  @Get()
  @Allow('staff')
  @Answers(pageSchemaOf(knowledgeDocumentSchema))
  async list(
    @Visitor() { shop }: Visit,
    @Query({ schema: pageQuerySchema }) query: PageQuery,
  ): Promise<Page<KnowledgeDocument>> {
    const { cursor: after = '' } = validated(cursorSchema, query);
    const names = await listNames(this.database, shop.id, { after, limit: query.limit });
    return pageOf(await this.documentsNamed(shop.id, names), query, ({ name }) => name);
  }

  @Get('search')
  @Allow('staff')
  @Answers(knowledgeResultsSchema)
  async search(
    @Visitor() { shop }: Visit,
    @Query({ schema: knowledgeQuerySchema }) { q, audience, versions, limit }: KnowledgeQuery,
  ): Promise<KnowledgeResults> {
    const pins =
      versions === 'pinned'
        ? (await this.publications.inForce(shop.id)).knowledge
        : await newestReady(this.database, shop.id);
    const { hits, usedEmbeddings } = await this.knowledge.find(
      { shopId: shop.id, pins, audience },
      q,
    );
    const passages = hits.slice(0, limit).map(({ passage }) => passage);
    return { passages, usedEmbeddings, contradictions: findContradictions(passages) };
  }

  @Get(':name')
  @Allow('staff')
  @Answers(knowledgeDocumentSchema)
  async show(
    @Visitor() { shop }: Visit,
    @Param('name', { schema: documentNameSchema }) name: string,
  ): Promise<KnowledgeDocument> {
    const [document] = await this.documentsNamed(shop.id, [name]);
    if (!document) throw new Refusal(404, 'There is no such document.');
    return document;
  }

  @Get(':name/versions/:version/passages')
  @Allow('staff')
  @Answers(pageSchemaOf(passageSchema))
  async passages(
    @Visitor() { shop }: Visit,
    @Param('name', { schema: documentNameSchema }) document: string,
    @Param('version', { schema: versionInTextSchema }) version: number,
    @Query({ schema: pageQuerySchema }) query: PageQuery,
  ): Promise<Page<Passage>> {
    const { passages } = await this.versionOf(shop.id, document, version);
    const key = { shopId: shop.id, document, version };
    const range = { after: positionOf(query), limit: query.limit };
    const rows = passages === null ? [] : await listPassages(this.database, key, range);
    const page = pageOf(rows, query, ({ position }) => String(position));
    return { ...page, items: page.items.map(({ position: _position, ...passage }) => passage) };
  }

  @Put(':name')
  @Allow('admin')
  @TakesFile()
  @Answers(uploadSchema)
  async upload(
    @Visitor() visit: Visit,
    @Param('name') name: string,
    @Query({ schema: uploadQuerySchema }) { audience }: UploadQuery,
    @Req() request: Request,
  ): Promise<Upload> {
    const { name: document } = validated(namedSchema, { name });
    const submission = { document, audience, ...(await fileIn(request, maxDocumentBytes)) };
    const { version, isNew } = await receiveDocument(this.committer, visit, submission);
    return { ...(await this.versionOf(visit.shop.id, document, version)), isNew };
  }

  private async versionOf(shopId: string, name: string, number: number): Promise<DocumentVersion> {
    const [document] = await this.documentsNamed(shopId, [name]);
    const found = document?.versions.find(({ version }) => version === number);
    if (!found) throw new Refusal(404, 'There is no such version.');
    return found;
  }

  private async documentsNamed(shopId: string, names: string[]): Promise<KnowledgeDocument[]> {
    const model = this.embedders.byShop.get(shopId)?.model;
    const all = await versionsOf(this.database, shopId, names, model);
    const { knowledge: pins } = await this.publications.inForce(shopId);
    return names.flatMap((name) => {
      const versions = all.filter(({ document }) => document === name);
      const pinnedVersion = pins.find(({ document }) => document === name)?.version ?? null;
      return versions[0] ? { name, audience: versions[0].audience, pinnedVersion, versions } : [];
    });
  }
}
