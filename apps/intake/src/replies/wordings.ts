import { Shops } from '@makegood/service';
import { Injectable } from '@nestjs/common';
import type { Case } from '../conversation/case.js';
import { OrderLines } from '../order-lines.js';
import type { Pinned } from '../publications.js';
import { render, revisionOfItems } from './render.js';
import type { Wording } from './wording.js';

/** Fills in templates, in each shop's own words and each customer's language. */
@Injectable()
export class Wordings {
  constructor(
    private readonly shops: Shops,
    private readonly orderLines: OrderLines,
  ) {}

  async textOf(state: Case, wording: Wording, { translations }: Pinned): Promise<string> {
    const shop = this.shops.get(state.shopId);
    const revision = revisionOfItems(wording);
    const { lines } = revision ? await this.orderLines.of(state, revision) : { lines: [] };
    return render(wording, {
      shopName: shop.name,
      locales: [state.locale ?? shop.locale, shop.locale],
      translations,
      lines,
    });
  }
}
