import {
  personDataSchema,
  personScopeSchema,
  recordCountsSchema,
  type PersonData,
  type PersonScope,
  type RecordCounts,
} from '@makegood/contracts';
import { Committer, Database, event, shopSubject } from '@makegood/messaging';
import { Body, Controller, Header, HttpCode, Inject, Post } from '@nestjs/common';
import { Allow, Visitor, type Visit } from '../access.js';
import { Answers } from '../route-marks.js';
import { PERSONAL_DATA, type PersonalData } from './personal-data.js';

/** The console uses `:service` to choose which service answers. */
@Controller('v1/services/:service/person-data')
export class PersonDataController {
  constructor(
    private readonly database: Database,
    private readonly committer: Committer,
    @Inject(PERSONAL_DATA) private readonly data: PersonalData,
  ) {}

  @Post('counts')
  @HttpCode(200)
  @Allow('admin')
  @Answers(recordCountsSchema)
  async count(
    @Visitor() { shop }: Visit,
    @Body({ schema: personScopeSchema }) scope: PersonScope,
  ): Promise<RecordCounts> {
    const held = await this.data.export(this.database, shop.id, scope);
    return Object.fromEntries(Object.entries(held).map(([kind, { length }]) => [kind, length]));
  }

  @Post('export')
  @HttpCode(200)
  @Header('cache-control', 'no-store')
  @Allow('admin')
  @Answers(personDataSchema)
  async export(
    @Visitor() visit: Visit,
    @Body({ schema: personScopeSchema }) scope: PersonScope,
  ): Promise<PersonData> {
    const held = await this.data.export(this.database, visit.shop.id, scope);
    const exported = { cases: scope.caseIds.length, records: Object.values(held).flat().length };
    await this.committer.send(visit.about(shopSubject), event('person.exported', exported));
    return held;
  }
}
