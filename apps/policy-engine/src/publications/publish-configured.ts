import type { PublicationContent, Shop } from '@makegood/contracts';
import { Committer, newOrigin, shopSubject } from '@makegood/messaging';
import { parsePolicy } from '@makegood/policy';
import { configuredContent } from '@makegood/publication';
import { LOG, Shops, type Logger } from '@makegood/service';
import { Inject, Injectable, type OnModuleInit } from '@nestjs/common';
import { withConfiguredChanges } from './content.js';
import { swapConfigured } from './publication-table.js';
import { Shelf } from './shelf.js';

const author = { id: 'configuration', name: 'The configuration', email: null };

/** At start, a shop's files become its first publication, and a change to them its next. */
@Injectable()
export class PublishConfigured implements OnModuleInit {
  constructor(
    private readonly shops: Shops,
    private readonly committer: Committer,
    @Inject(LOG) private readonly log: Logger,
  ) {}

  async onModuleInit(): Promise<void> {
    for (const shop of this.shops.all) {
      const content = configuredContent(shop, this.shops.readFile);
      // Here, so that a mistake is reported under the file's own name.
      parsePolicy(this.shops.resolvePath(shop.policy), Buffer.from(content.policy));
      await this.publishChanges(shop, content);
    }
  }

  private publishChanges(shop: Shop, now: PublicationContent): Promise<void> {
    return this.committer.transaction(async (tx) => {
      const shelf = await Shelf.open(tx, newOrigin(shop.id, shopSubject), author);
      const before = await swapConfigured(tx, shop.id, now);
      if (!before) return shelf.publish(await shelf.draft(now, 'From the configuration'));

      const content = withConfiguredChanges((await shelf.inForce()).content, { before, now });
      if (!content) return;
      const publication = await shelf.draft(content, 'The configuration changed');
      if (!shop.goLive.signOff && !shop.goLive.requireSuite) return shelf.publish(publication);
      this.log.warn(
        { shopId: shop.id, publication },
        'a changed file is a draft until it is published, since goLive asks for a check',
      );
    });
  }
}
