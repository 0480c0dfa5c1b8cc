import {
  comparisonQuerySchema,
  comparisonSchema,
  draftSchema,
  pageQuerySchema,
  pageSchemaOf,
  publicationInTextSchema,
  publicationSchema,
  publicationSummarySchema,
  publishRequestSchema,
  rollbackRequestSchema,
  type Comparison,
  type ComparisonQuery,
  type Page,
  type PageQuery,
  type Publication,
  type PublicationDraft,
  type PublicationSummary,
  type PublishRequest,
  type RollbackRequest,
  type Shop,
} from '@makegood/contracts';
import { Committer, Database, Messaging, pageOf, shopSubject } from '@makegood/messaging';
import {
  Allow,
  Answers,
  awaitFollowers,
  positionOf,
  Refusal,
  Visitor,
  type Visit,
} from '@makegood/service';
import {
  Body,
  Controller,
  Get,
  HttpCode,
  Param,
  Post,
  Query,
  type OnModuleInit,
} from '@nestjs/common';
import { SuiteGate } from '../suite/suite-gate.js';
import { compareContents } from './comparison.js';
import { draftedContent } from './content.js';
import { checkPublish, checkSignOff, needsSignOff } from './permissions.js';
import {
  findActivation,
  findPublication,
  listPublications,
  markAdopted,
} from './publication-table.js';
import { Shelf } from './shelf.js';

@Controller('v1/publications')
export class PublicationsController implements OnModuleInit {
  constructor(
    private readonly messaging: Messaging,
    private readonly committer: Committer,
    private readonly database: Database,
    private readonly suiteGate: SuiteGate,
  ) {}

  onModuleInit(): void {
    this.messaging.on('publication.adopted', (adopted) =>
      this.committer.commit(adopted, [], (tx) =>
        markAdopted(tx, adopted.shopId, adopted.data.activation),
      ),
    );
  }

  @Get()
  @Allow('staff')
  @Answers(pageSchemaOf(publicationSummarySchema))
  async list(
    @Visitor() { shop }: Visit,
    @Query({ schema: pageQuerySchema }) query: PageQuery,
  ): Promise<Page<PublicationSummary>> {
    const rows = await listPublications(this.database, shop.id, {
      ...query,
      after: positionOf(query),
    });
    const summaries = rows.map((row) => ({ ...row, needsSignOff: needsSignOff(shop, row) }));
    return pageOf(summaries, query, ({ number }) => String(number));
  }

  @Get('current')
  @Allow('staff')
  @Answers(publicationSchema)
  current(@Visitor() { shop }: Visit): Promise<Publication> {
    return this.viewOf(shop);
  }

  @Get(':number')
  @Allow('staff')
  @Answers(publicationSchema)
  show(
    @Visitor() { shop }: Visit,
    @Param('number', { schema: publicationInTextSchema }) number: number,
  ): Promise<Publication> {
    return this.viewOf(shop, number);
  }

  @Get(':number/comparison')
  @Allow('staff')
  @Answers(comparisonSchema)
  async compare(
    @Visitor() { shop }: Visit,
    @Param('number', { schema: publicationInTextSchema }) number: number,
    @Query({ schema: comparisonQuerySchema }) query: ComparisonQuery,
  ): Promise<Comparison> {
    const from = await this.viewOf(shop, query.with);
    const to = await this.viewOf(shop, number);
    return { from: from.number, to: to.number, parts: compareContents(from.content, to.content) };
  }

  @Post()
  @Allow('admin')
  @Answers(publicationSchema)
  async draft(
    @Visitor() visit: Visit,
    @Body({ schema: draftSchema }) draft: PublicationDraft,
  ): Promise<Publication> {
    const number = await this.change(visit, async (shelf) => {
      const { content } = await shelf.inForce();
      return shelf.draft(draftedContent(visit.shop, content, draft), draft.note);
    });
    return this.viewOf(visit.shop, number);
  }

  @Post(':number/sign-off')
  @HttpCode(200)
  @Allow('reviewer')
  @Answers(publicationSchema)
  async signOff(
    @Visitor() visit: Visit,
    @Param('number', { schema: publicationInTextSchema }) number: number,
  ): Promise<Publication> {
    await this.change(visit, async (shelf) => {
      const publication = await shelf.get(number);
      checkSignOff(publication, visit);
      await shelf.signOff(publication);
    });
    return this.viewOf(visit.shop, number);
  }

  @Post(':number/publish')
  @HttpCode(200)
  @Allow('admin')
  @Answers(publicationSchema)
  async publish(
    @Visitor() visit: Visit,
    @Param('number', { schema: publicationInTextSchema }) number: number,
    @Body({ schema: publishRequestSchema }) request: PublishRequest,
  ): Promise<Publication> {
    await this.suiteGate.check(visit.shop, number);
    await this.change(visit, async (shelf) => {
      const publication = await shelf.get(number);
      if (publication.status === 'in_force') return;
      checkPublish(visit.shop, publication, (await shelf.inForce()).number, request);
      await shelf.publish(number);
    });
    return this.onceAdopted(visit.shop, number);
  }

  @Post('rollback')
  @HttpCode(200)
  @Allow('admin')
  @Answers(publicationSchema)
  async rollBack(
    @Visitor() visit: Visit,
    @Body({ schema: rollbackRequestSchema }) { from }: RollbackRequest,
  ): Promise<Publication> {
    return this.onceAdopted(visit.shop, await this.change(visit, (shelf) => shelf.rollBack(from)));
  }

  private change<T>(visit: Visit, work: (shelf: Shelf) => Promise<T>): Promise<T> {
    return this.committer.transaction(async (tx) =>
      work(await Shelf.open(tx, visit.about(shopSubject), visit)),
    );
  }

  private async onceAdopted(shop: Shop, number: number): Promise<Publication> {
    await awaitFollowers(async () => {
      const latest = await findActivation(this.database, shop.id);
      return latest?.isAdopted ? [] : ['intake'];
    });
    return this.viewOf(shop, number);
  }

  /** By default, the one in force. */
  private async viewOf(shop: Shop, number?: number): Promise<Publication> {
    const wanted = number ?? (await findActivation(this.database, shop.id))?.number ?? 0;
    const found = await findPublication(this.database, shop.id, wanted);
    if (!found) throw new Refusal(404, 'There is no such publication.');
    const { authorEmail: _authorEmail, ...publication } = found;
    return { ...publication, needsSignOff: needsSignOff(shop, found) };
  }
}
