import { ConfigError, type Checkpoint, type EnvironmentOf } from '@makegood/contracts';
import { Database } from '@makegood/messaging';
import { ENVIRONMENT, LOG, Shops, type Logger } from '@makegood/service';
import { publicKeyFrom, signCheckpoint, Signer } from '@makegood/trail';
import { Inject, Injectable, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import { headOf, latestCheckpoint, storeCheckpoint } from './trail-tables.js';

const everyMs = 60_000;

function refuse(mistake: string): never {
  throw new ConfigError(mistake);
}

/** Holds audit's key, and signs the end of each shop's chain once a minute and on demand. */
@Injectable()
export class Checkpoints implements OnModuleInit, OnModuleDestroy {
  readonly signer: Signer;
  /** The one in use comes first. */
  readonly publicKeys: string[];
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly database: Database,
    private readonly shops: Shops,
    @Inject(ENVIRONMENT) environment: EnvironmentOf<'audit'>,
    @Inject(LOG) private readonly log: Logger,
  ) {
    this.signer =
      Signer.from(environment.MAKEGOOD_CHECKPOINT_KEY) ??
      refuse('MAKEGOOD_CHECKPOINT_KEY: must be an Ed25519 private key: PKCS #8, DER, base64');
    const retired = (environment.MAKEGOOD_CHECKPOINT_RETIRED_KEYS ?? []).map(
      (key) =>
        publicKeyFrom(key) ??
        refuse('MAKEGOOD_CHECKPOINT_RETIRED_KEYS: must be Ed25519 public keys: SPKI, DER, base64'),
    );
    this.publicKeys = [...new Set([this.signer.publicKey, ...retired])];
  }

  onModuleInit(): void {
    this.timer = setInterval(() => {
      this.takeAll().catch((err: unknown) => this.log.warn({ err }, 'no checkpoint was made'));
    }, everyMs);
  }

  onModuleDestroy(): void {
    clearInterval(this.timer);
  }

  /** One that covers every record so far. Only a chain that has grown gets a new one. */
  async take(shopId: string): Promise<Checkpoint> {
    const latest = await latestCheckpoint(this.database, shopId);
    const head = await headOf(this.database, shopId);
    if (latest && latest.position >= head.position) return latest;

    const checkpoint = signCheckpoint(this.signer, shopId, head, new Date());
    if (head.position > 0) {
      await storeCheckpoint(this.database, checkpoint);
      // Logs that are shipped elsewhere are a witness that the database's owner cannot change.
      this.log.info({ checkpoint }, 'signed a checkpoint');
    }
    return checkpoint;
  }

  private async takeAll(): Promise<void> {
    for (const { id } of this.shops.all) await this.take(id);
  }
}
