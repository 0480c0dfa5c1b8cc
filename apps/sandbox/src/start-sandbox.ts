import path from 'node:path';
import type { Logger } from 'pino';
import type { Config } from './config.js';
import { startProvider, type RunningProvider } from './provider/start-provider.js';
import { linkInProcess, linkOverHttp, type ProviderLink } from './shop/provider-link.js';
import { startShop, type RunningShop } from './shop/start-shop.js';

export interface Sandbox {
  /** Of the listeners that this process opened. */
  urls: { sandbox?: string; provider?: string; providerSteering?: string };
  stop(): Promise<void>;
}

function linkTo(provider: RunningProvider | undefined, steeringUrl: string | null): ProviderLink {
  if (provider) return linkInProcess(provider.steering);
  if (steeringUrl) return linkOverHttp(steeringUrl);
  throw new Error('The shop needs a provider in this process, or its steering URL.');
}

/** The provider starts first, so that a ready shop means that the whole process is ready. */
export async function startSandbox(config: Config, log: Logger): Promise<Sandbox> {
  let provider: RunningProvider | undefined;
  let shop: RunningShop | undefined;

  if (config.provider) {
    const journalFile = path.join(config.dataDir, 'provider.jsonl');
    provider = await startProvider(config.provider, journalFile, log);
  }
  if (config.shop) {
    const journalFile = path.join(config.dataDir, 'shop.jsonl');
    const link = linkTo(provider, config.shop.providerSteeringUrl);
    shop = await startShop(config.shop, journalFile, link, log);
  }

  return {
    urls: { sandbox: shop?.url, provider: provider?.url, providerSteering: provider?.steeringUrl },
    async stop() {
      await Promise.all([shop?.stop(), provider?.stop()]);
    },
  };
}
