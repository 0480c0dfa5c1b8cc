import type { Shop } from '@makegood/contracts';
import { callLogOf, Committer, Database, Messaging, type MessageOf } from '@makegood/messaging';
import { OutboundError, type CallLog } from '@makegood/outbound';
import { LOG, Shops, type Logger } from '@makegood/service';
import { Inject, Injectable, type OnModuleInit } from '@nestjs/common';
import { ReviewDesk } from '../review-desk.js';
import { messageAbout, showInSlack } from './review-message.js';
import { SlackApi, SlackRefusal, type Place, type SlackSettings } from './slack-api.js';

/** So a Slack that hangs leaves the workers to deadlines and refunds. */
const callsAtOnce = 4;
const maxDelayMs = 300_000;
/** About a day. */
const maxTries = 300;
const leaseMarginMs = 30_000;

/**
 * Keeps a review's message in Slack up to date. It retries by itself and never fails its job,
 * since a dead letter would put the case before a person for no fault of its own.
 */
@Injectable()
export class ShowReviews implements OnModuleInit {
  private calling = 0;

  constructor(
    private readonly messaging: Messaging,
    private readonly committer: Committer,
    private readonly database: Database,
    private readonly shops: Shops,
    private readonly desk: ReviewDesk,
    private readonly api: SlackApi,
    @Inject(LOG) private readonly log: Logger,
  ) {}

  onModuleInit(): void {
    this.messaging.on('show-in-slack', (message) => this.handle(message));
  }

  private async handle(message: MessageOf<'show-in-slack'>): Promise<void> {
    const shop = this.shops.find(message.shopId);
    if (!shop?.slack) return;
    const { approvalId, tries } = message.data;
    const about = { shopId: shop.id, approvalId, tries };

    let retryAfterMs = 0;
    try {
      if (await this.showIfFree(shop, shop.slack, approvalId, callLogOf(message))) return;
    } catch (error) {
      this.log.warn({ ...about, err: error }, 'a review was not shown in Slack');
      if (error instanceof OutboundError) retryAfterMs = error.retryAfterMs ?? 0;
    }
    if (tries + 1 >= maxTries) return this.log.error(about, 'gave up showing a review in Slack');

    const backoffMs = Math.min(500 * 2 ** tries, maxDelayMs) * (0.5 + Math.random());
    const at = new Date(Date.now() + Math.min(retryAfterMs, maxDelayMs) + backoffMs).toISOString();
    await this.committer.send(message, showInSlack(approvalId, { tries: tries + 1, at }));
  }

  /** False when it has to wait its turn. */
  private async showIfFree(
    shop: Shop,
    slack: SlackSettings,
    id: string,
    calls: CallLog,
  ): Promise<boolean> {
    if (this.calling >= callsAtOnce) return false;
    this.calling += 1;
    try {
      const lease = await this.takeLease(shop.id, id, slack.timeoutMs + leaseMarginMs);
      if (!lease) return false;
      let { place } = lease;
      try {
        place = await this.show(shop, slack, id, place, calls);
      } finally {
        await this.database.query(
          'UPDATE slack_messages SET place = $2, leased_until = now() WHERE approval_id = $1',
          [id, place && JSON.stringify(place)],
        );
      }
      return true;
    } finally {
      this.calling -= 1;
    }
  }

  /** One writer at a time, or a review could be posted twice, or an older state land last. */
  private async takeLease(
    shopId: string,
    approvalId: string,
    forMs: number,
  ): Promise<{ place: Place | null } | undefined> {
    const [lease] = await this.database.query<{ place: Place | null }>(
      `INSERT INTO slack_messages (approval_id, shop_id, leased_until)
       VALUES ($1, $2, now() + $3 * interval '1 millisecond')
           ON CONFLICT (approval_id) DO UPDATE SET leased_until = excluded.leased_until
        WHERE slack_messages.leased_until <= now()
       RETURNING place`,
      [approvalId, shopId, forMs],
    );
    return lease;
  }

  /** A review that was settled before Slack had it is not posted. */
  private async show(
    shop: Shop,
    slack: SlackSettings,
    approvalId: string,
    place: Place | null,
    calls: CallLog,
  ): Promise<Place | null> {
    const approval = await this.desk.show(shop.id, approvalId);
    const message = messageAbout(approval, shop);
    if (place) {
      try {
        await this.api.update(slack, place, message, calls);
        return place;
      } catch (error) {
        const wasDeleted = error instanceof SlackRefusal && error.code === 'message_not_found';
        if (!wasDeleted) throw error;
      }
    }
    return approval.status === 'pending' ? this.api.post(slack, message, calls) : null;
  }
}
