import {
  scenarioShopOf,
  suiteSchema,
  suiteUploadSchema,
  type Shop,
  type Suite,
  type SuiteUpload,
} from '@makegood/contracts';
import { Committer, Database, event, shopSubject } from '@makegood/messaging';
import { Allow, Answers, Refusal, sha256, Visitor, type Visit } from '@makegood/service';
import { Body, Controller, Get, Put } from '@nestjs/common';
import { firstOf } from './objection.js';
import { findSuite, saveSuite, type StoredSuite } from './suite-table.js';
import { SuiteThread } from './suite-thread.js';

const noSuite: StoredSuite = { files: [], scenarios: 0, uploaded: null };

function viewOf(shop: Shop, suite = noSuite): Suite {
  return { ...suite, isRequired: shop.goLive.requireSuite, shop: scenarioShopOf(shop) };
}

@Controller('v1/suite')
export class SuiteController {
  constructor(
    private readonly committer: Committer,
    private readonly database: Database,
    private readonly thread: SuiteThread,
  ) {}

  @Get()
  @Allow('staff')
  @Answers(suiteSchema)
  async show(@Visitor() { shop }: Visit): Promise<Suite> {
    return viewOf(shop, await findSuite(this.database, shop.id));
  }

  /** It need not pass yet: a suite may be written for the next publication. */
  @Put()
  @Allow('admin')
  @Answers(suiteSchema)
  async replace(
    @Visitor() visit: Visit,
    @Body({ schema: suiteUploadSchema }) { files }: SuiteUpload,
  ): Promise<Suite> {
    const { mistakes, scenarios } = await this.thread.run({ files });
    if (mistakes !== null) throw new Refusal(400, firstOf(mistakes.split('\n')));

    const uploaded = { id: visit.id, name: visit.name, at: new Date().toISOString() };
    const suite = { files, scenarios, uploaded };
    await this.committer.transaction(async (tx) => {
      await saveSuite(tx, visit.shop.id, suite);
      const change = { scenarios, sha256: sha256(JSON.stringify(files)) };
      tx.send(visit.about(shopSubject), event('suite.changed', change));
    });
    return viewOf(visit.shop, suite);
  }
}
