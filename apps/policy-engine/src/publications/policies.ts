import type { Sql } from '@makegood/messaging';
import type { Policy } from '@makegood/policy';
import { Refusal } from '@makegood/service';
import { Injectable } from '@nestjs/common';
import { policyIn } from './policy-text.js';
import { findActivation, findPublication } from './publication-table.js';

export interface PublishedPolicy {
  publication: number;
  policy: Policy;
}

@Injectable()
export class Policies {
  private readonly lastInForce = new Map<string, PublishedPolicy>();

  /** Asked of the database each time, since another replica may have published. */
  async inForce(sql: Sql, shopId: string): Promise<PublishedPolicy> {
    const latest = await findActivation(sql, shopId);
    if (!latest) throw new Error(`The shop ${shopId} is not configured`);
    const known = this.lastInForce.get(shopId);
    if (known?.publication === latest.number) return known;

    const fresh = { publication: latest.number, policy: await this.of(sql, shopId, latest.number) };
    this.lastInForce.set(shopId, fresh);
    return fresh;
  }

  /** It keeps the version that it was drafted with, also when a later release adds a default. */
  async of(sql: Sql, shopId: string, number: number): Promise<Policy> {
    const found = await findPublication(sql, shopId, number);
    if (!found) throw new Refusal(404, 'There is no such publication.');
    return { ...policyIn(found.content.policy), version: found.policyVersion };
  }
}
