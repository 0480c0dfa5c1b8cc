// Which events become webhooks, and what those say.
import { webhookPayloadSchema, type EventName, type WebhookPayload } from '@makegood/contracts';
import type { Message, MessageOf } from '@makegood/messaging';

function newsOf(event: MessageOf<EventName>): { type: string; data: object } | undefined {
  const { subject: caseId, sequence } = event;
  switch (event.name) {
    case 'message.received': {
      const { opens, shadow, ticketId } = event.data;
      if (!opens || shadow) return undefined;
      const data = { caseId, ticketId, state: 'received', previousState: null, sequence };
      return { type: 'case.received', data };
    }
    case 'case.moved': {
      const { from, to, shadow, ticketId } = event.data;
      if (shadow || to === 'shadowed') return undefined;
      const data = { caseId, ticketId, state: to, previousState: from, sequence };
      return { type: `case.${to}`, data };
    }
    // Told in shadow mode too, where they can only be about a payment sent before the switch.
    case 'refund.pending':
    case 'refund.succeeded':
    case 'refund.failed': {
      const { legs, version, ...refund } = event.data;
      const providerRefundIds = legs.flatMap(({ providerRefundId }) => providerRefundId ?? []);
      return {
        type: event.name,
        data: { ...refund, caseId, providerRefundIds, sequence: version },
      };
    }
    default:
      return undefined;
  }
}

/** Parsing keeps only the public fields. */
export function payloadOf(event: Message): WebhookPayload | undefined {
  const { id, time: timestamp, shopId } = event;
  try {
    const news = newsOf(event as MessageOf<EventName>);
    return news && webhookPayloadSchema.parse({ id, timestamp, shopId, ...news });
  } catch {
    // Audit takes events unparsed, and one of another shape must still reach the trail.
    return undefined;
  }
}
