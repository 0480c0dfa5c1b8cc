import type { Shop } from '@makegood/contracts';
import { call, joinUrl, type Call } from '@makegood/outbound';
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
export class SlackRefusal extends Error {
  constructor(readonly code: string) {
    super(`Slack refused: ${code}`);
  }
}

/** Every call goes to the shop's configured address, and never to one that a payload names. */
@Injectable()
export class SlackApi {
  constructor(private readonly shops: Shops) {}

  async post(slack: SlackSettings, message: SlackMessage): Promise<Place> {
    const body = { channel: slack.channel, ...message, unfurl_links: false };
    return placeSchema.parse(await this.call(slack, 'chat.postMessage', 'write', body));
  }

  async update(slack: SlackSettings, place: Place, message: SlackMessage): Promise<void> {
    await this.call(slack, 'chat.update', 'idempotent_write', { ...place, ...message });
  }

  /** Only that user sees it, so a second copy does no harm. */
  async tell(
    slack: SlackSettings,
    to: { channel: string; user: string },
    message: SlackMessage,
  ): Promise<void> {
    await this.call(slack, 'chat.postEphemeral', 'idempotent_write', { ...to, ...message });
  }

  private async call(
    slack: SlackSettings,
    method: string,
    effect: Call<unknown>['effect'],
    body: object,
  ): Promise<unknown> {
    const answer = await call({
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
    });
    if (!answer.ok) throw new SlackRefusal(answer.error ?? 'no cause given');
    return answer;
  }
}
