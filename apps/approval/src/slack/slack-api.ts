import type { Shop } from '@makegood/contracts';
import { call, joinUrl, OutboundError, type Call, type CallLog } from '@makegood/outbound';
import { Shops } from '@makegood/service';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import type { SlackMessage } from './review-message.js';

export type SlackSettings = NonNullable<Shop['slack']>;

/** Slack knows a message by its channel and its time. */
const placeSchema = z.object({ channel: z.string().max(100), ts: z.string().max(100) });
export type Place = z.infer<typeof placeSchema>;

const answerSchema = z.looseObject({ ok: z.boolean(), error: z.string().max(200).optional() });

/** Slack refuses with a 200, whose body names the cause. */
export class SlackRefusal extends OutboundError {
  constructor(readonly code: string) {
    super(`Slack refused: ${code}`, 'status', { status: 200 });
  }
}

const methods = {
  'chat.postMessage': { effect: 'write', recordedAs: 'slack_post' },
  'chat.update': { effect: 'idempotent_write', recordedAs: 'slack_update' },
  /** Only one user sees it, so a second copy does no harm. */
  'chat.postEphemeral': { effect: 'idempotent_write', recordedAs: 'slack_tell' },
} satisfies Record<string, { effect: Call<unknown>['effect']; recordedAs: string }>;

/** Every call goes to the shop's configured address, and never to one that a payload names. */
@Injectable()
export class SlackApi {
  constructor(private readonly shops: Shops) {}

  async post(slack: SlackSettings, message: SlackMessage, calls: CallLog): Promise<Place> {
    const body = { channel: slack.channel, ...message, unfurl_links: false };
    return placeSchema.parse(await this.call(slack, 'chat.postMessage', body, calls));
  }

  async update(
    slack: SlackSettings,
    place: Place,
    message: SlackMessage,
    calls: CallLog,
  ): Promise<void> {
    await this.call(slack, 'chat.update', { ...place, ...message }, calls);
  }

  async tell(
    slack: SlackSettings,
    to: { channel: string; user: string },
    message: SlackMessage,
    calls: CallLog,
  ): Promise<void> {
    await this.call(slack, 'chat.postEphemeral', { ...to, ...message }, calls);
  }

  private call(
    slack: SlackSettings,
    method: keyof typeof methods,
    body: object,
    calls: CallLog,
  ): Promise<unknown> {
    const { effect, recordedAs } = methods[method];
    return call({
      name: `Slack's ${method}`,
      effect,
      url: joinUrl(slack.apiUrl, `/${method}`),
      headers: {
        authorization: `Bearer ${this.shops.secret(slack.botToken)}`,
        'content-type': 'application/json; charset=utf-8',
      },
      body: JSON.stringify(body),
      answer: answerSchema,
      timeoutMs: slack.timeoutMs,
      check: ({ ok, error }) => {
        if (!ok) throw new SlackRefusal(error ?? 'no cause given');
      },
      record: { as: recordedAs, in: calls },
    });
  }
}
