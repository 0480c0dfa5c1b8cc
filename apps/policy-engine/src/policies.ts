import { Database } from '@makegood/messaging';
import { parsePolicy, type Policy } from '@makegood/policy';
import { readConfigFile, Shops } from '@makegood/service';
import { Injectable, type OnModuleInit } from '@nestjs/common';

/** Each shop's policy, read from its file at start. Every version that was in force is kept. */
@Injectable()
export class Policies implements OnModuleInit {
  private readonly byShop = new Map<string, Policy>();

  constructor(
    shops: Shops,
    private readonly database: Database,
  ) {
    for (const shop of shops.all) {
      const file = shops.resolvePath(shop.policy);
      const bytes = readConfigFile(`the policy of ${shop.id}`, file);
      this.byShop.set(shop.id, parsePolicy(file, bytes));
    }
  }

  async onModuleInit(): Promise<void> {
    for (const [shopId, policy] of this.byShop) {
      await this.database.query(
        'INSERT INTO policies (shop_id, version, policy) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING',
        [shopId, policy.version, JSON.stringify(policy)],
      );
    }
  }

  of(shopId: string): Policy {
    const policy = this.byShop.get(shopId);
    if (!policy) throw new Error(`The shop ${shopId} is not configured`);
    return policy;
  }
}
