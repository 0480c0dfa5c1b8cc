import { randomUUID } from 'node:crypto';
import {
  erasureSchema,
  pageQuerySchema,
  pageSchemaOf,
  personFoundSchema,
  personQuerySchema,
  type Erasure,
  type Page,
  type PageQuery,
  type PersonQuery,
  type PersonFound,
} from '@makegood/contracts';
import { Committer, Database, Messaging, pageOf, shopSubject } from '@makegood/messaging';
import {
  Allow,
  Answers,
  pathIdSchema,
  positionOf,
  Refusal,
  Visitor,
  type Visit,
} from '@makegood/service';
import {
  Body,
  Controller,
  Get,
  Header,
  HttpCode,
  Param,
  Post,
  Query,
  type OnModuleInit,
} from '@nestjs/common';
import {
  beginErasure,
  findErasure,
  noteConfirmation,
  unfinishedErasures,
} from './erasure-table.js';
import { FindPerson } from './find-person.js';

@Controller('v1/privacy')
export class ErasuresController implements OnModuleInit {
  constructor(
    private readonly messaging: Messaging,
    private readonly committer: Committer,
    private readonly database: Database,
    private readonly people: FindPerson,
  ) {}

  onModuleInit(): void {
    this.messaging.on('erasure.confirmed', (confirmed) =>
      this.committer.commit(confirmed, [], (tx) => noteConfirmation(tx, confirmed)),
    );
  }

  @Post('lookups')
  @HttpCode(200)
  @Header('cache-control', 'no-store')
  @Allow('admin')
  @Answers(personFoundSchema)
  lookUp(
    @Visitor() { shop }: Visit,
    @Body({ schema: personQuerySchema }) person: PersonQuery,
  ): Promise<PersonFound> {
    return this.people.find(shop.id, person);
  }

  @Post('erasures')
  @HttpCode(202)
  @Allow('admin')
  @Answers(erasureSchema)
  async erase(
    @Visitor() visit: Visit,
    @Body({ schema: personQuerySchema }) person: PersonQuery,
  ): Promise<Erasure> {
    const { scope } = await this.people.find(visit.shop.id, person);
    const erasureId = randomUUID();
    await this.committer.transaction((tx) =>
      beginErasure(tx, visit.about(shopSubject), 'request', { erasureId, scope }),
    );
    return this.show(visit, erasureId);
  }

  /** The finished ones are on the trail. */
  @Get('erasures')
  @Allow('admin')
  @Answers(pageSchemaOf(erasureSchema))
  async listUnfinished(
    @Visitor() { shop }: Visit,
    @Query({ schema: pageQuerySchema }) query: PageQuery,
  ): Promise<Page<Erasure>> {
    const range = { after: positionOf(query), limit: query.limit };
    const rows = await unfinishedErasures(this.database, shop.id, range);
    const page = pageOf(rows, query, ({ position }) => String(position));
    return { ...page, items: page.items.map((row) => erasureSchema.parse(row)) };
  }

  @Get('erasures/:id')
  @Allow('admin')
  @Answers(erasureSchema)
  async show(
    @Visitor() { shop }: Visit,
    @Param('id', { schema: pathIdSchema }) id: string,
  ): Promise<Erasure> {
    const erasure = await findErasure(this.database, shop.id, id);
    if (!erasure) throw new Refusal(404, 'There is no such erasure.');
    return erasureSchema.parse(erasure);
  }
}
