import { readConfigFile, Shops } from '@makegood/service';
import { Injectable } from '@nestjs/common';
import type { Case } from '../conversation/case.js';
import { OrderLines } from '../order-lines.js';
import { render, revisionOfItems } from './render.js';
import { parseRepliesFile, type Translations } from './replies-file.js';
import type { Wording } from './templates.js';

/** Fills in templates, in each shop's own words and each customer's language. */
@Injectable()
export class Wordings {
  private readonly translations = new Map<string, Translations>();

  constructor(
    private readonly shops: Shops,
    private readonly orderLines: OrderLines,
  ) {
    for (const { id, conversation } of shops.all) {
      if (!conversation.replies) continue;
      const file = shops.resolvePath(conversation.replies);
      const bytes = readConfigFile(`the replies of ${id}`, file);
      this.translations.set(id, parseRepliesFile(file, bytes));
    }
  }

  async textOf(state: Case, wording: Wording): Promise<string> {
    const shop = this.shops.get(state.shopId);
    const revision = revisionOfItems(wording);
    const { lines } = revision ? await this.orderLines.of(state, revision) : { lines: [] };
    return render(wording, {
      shopName: shop.name,
      locales: [state.locale ?? shop.locale, shop.locale],
      translations: this.translations.get(shop.id) ?? new Map(),
      lines,
    });
  }
}
