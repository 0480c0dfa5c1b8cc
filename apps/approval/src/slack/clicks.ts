// Reads what Slack sends when someone presses a button.
import { createHmac, timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { idSchema } from '@makegood/contracts';
import { z } from 'zod';

const toleranceSeconds = 300;

export function isSignedBySlack(
  request: { headers: IncomingHttpHeaders; rawBody?: Buffer },
  secret: string,
  nowMs: number,
): boolean {
  const sentAt = String(request.headers['x-slack-request-timestamp']);
  const [, given] = /^v0=([\da-f]{64})$/.exec(String(request.headers['x-slack-signature'])) ?? [];
  const isFresh = Math.abs(nowMs / 1000 - Number(sentAt)) <= toleranceSeconds;
  if (!given || !isFresh) return false;
  const expected = createHmac('sha256', secret)
    .update(`v0:${sentAt}:`)
    .update(request.rawBody ?? '')
    .digest();
  return timingSafeEqual(expected, Buffer.from(given, 'hex'));
}

const withId = z.object({ id: idSchema });

const interactionSchema = z.object({
  type: z.string(),
  team: withId.nullish(),
  user: withId,
  channel: withId.nullish(),
  actions: z.array(z.unknown()).default([]),
});
export type Interaction = z.infer<typeof interactionSchema>;

export const interactionFormSchema = z.object({
  payload: z
    .string()
    .transform((text, context): unknown => {
      try {
        return JSON.parse(text);
      } catch {
        context.addIssue('must be JSON');
        return z.NEVER;
      }
    })
    .pipe(interactionSchema),
});

const buttonSchema = z.object({
  action_id: z.enum(['approved', 'rejected']),
  value: z
    .string()
    .transform((value) => value.split('/'))
    .pipe(z.tuple([z.uuid(), z.string().regex(/^\d{1,15}$/)])),
});

export interface Click {
  decision: 'approved' | 'rejected';
  approvalId: string;
  /** What the message said when its button was pressed. */
  shownMinor: number;
}

/** Undefined for whatever is no decision, such as the link to the case, which Slack reports too. */
export function clickIn({ type, actions }: Interaction): Click | undefined {
  const button = type === 'block_actions' ? buttonSchema.safeParse(actions[0]).data : undefined;
  if (!button) return undefined;
  const [approvalId, shown] = button.value;
  return { decision: button.action_id, approvalId, shownMinor: Number(shown) };
}
