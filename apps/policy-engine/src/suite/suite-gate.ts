import { scenarioShopOf, type Shop } from '@makegood/contracts';
import { Database } from '@makegood/messaging';
import { Refusal, Shops } from '@makegood/service';
import { Injectable } from '@nestjs/common';
import { findPublication } from '../publications/publication-table.js';
import { objectionTo } from './objection.js';
import { findSuite } from './suite-table.js';
import { SuiteThread } from './suite-thread.js';

@Injectable()
export class SuiteGate {
  constructor(
    private readonly database: Database,
    private readonly shops: Shops,
    private readonly thread: SuiteThread,
  ) {}

  /**
   * Throws a Refusal if the shop requires a green suite, and this publication has none. A
   * publication never changes, so this runs before the transaction that publishes it.
   */
  async check(shop: Shop, number: number): Promise<void> {
    if (!shop.goLive.requireSuite) return;
    const publication = await findPublication(this.database, shop.id, number);
    if (!publication) throw new Refusal(404, 'There is no such publication.');
    if (publication.status === 'in_force') return;
    const suite = await findSuite(this.database, shop.id);
    if (!suite) {
      throw new Refusal(
        409,
        'This shop requires a green suite, and has none. Upload one with "makegood suite upload".',
      );
    }

    const { classifier } = shop.conversation;
    const against = {
      content: publication.content,
      shop: scenarioShopOf(shop),
      classifierFile: classifier && this.shops.resolvePath(classifier),
    };
    const objection = objectionTo(number, await this.thread.run({ files: suite.files, against }));
    if (objection) throw new Refusal(409, objection);
  }
}
