// The words that people and their tools write for each of a fixed set of meanings.
import type { Channel, Identity, Intent, Reason } from '@makegood/contracts';

/** Without case, accents, spaces and punctuation. */
export function keyOf(text: string): string {
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
}

export type Vocabulary<Meaning> = Map<string, Meaning>;

function vocabulary<Meaning extends string>(
  synonyms: Record<Meaning, string>,
): Vocabulary<Meaning> {
  const entries = Object.entries(synonyms) as [Meaning, string][];
  return new Map(
    entries.flatMap(([meaning, others]) =>
      [meaning, ...others.split(',').filter(Boolean)].map((word) => [keyOf(word), meaning]),
    ),
  );
}

const yes = 'y, true, 1, ja, oui, si, wahr, vrai';
const no = 'n, false, 0, nein, non, falsch, faux';

export const answers = vocabulary({ yes, no });

export const verdicts = vocabulary({
  approved: `yes, ${yes}, approve, auto approved, accepted, accept, granted, paid, refund, refunded, full refund, partial refund, partially refunded, refund issued`,
  denied: `no, ${no}, deny, rejected, reject, declined, decline, refused, no refund, not refunded, not approved`,
  undecided: 'pending, open, new, on hold, in review, in progress',
});

export const channels = vocabulary<Channel>({
  email: 'mail, web, web form, form, contact form, web service, api, portal, closed ticket',
  chat: 'live chat, messaging, web widget, messenger, whatsapp, sms, facebook, instagram, twitter',
  phone: 'telephone, voice, voicemail, call, phone call, phone call incoming, phone call outgoing',
});

export const identities = vocabulary<Identity>({
  unverified: 'anonymous',
  email_match: 'email',
  authenticated: 'logged in, signed in',
});

export const intents = vocabulary<Intent>({
  refund_request: 'refund, request refund, get refund, return, return request',
  refund_status: '',
  refund_policy: '',
  invoice_question: 'invoice',
  replacement: 'exchange',
  human_agent: '',
  other: '',
});

/** Codes, which the classifier is not trained on. It reads whatever else is written. */
export const reasons = vocabulary<Reason>({
  damaged: '',
  defective: '',
  wrong_item: '',
  not_as_described: 'product unacceptable',
  not_received: 'product not received',
  changed_mind: 'change of mind, unwanted, size too small, size too large',
  cancelled: 'canceled, subscription canceled',
  duplicate_charge: 'duplicate',
  other: 'requested by customer, fraudulent, general',
});

export const refundKinds = vocabulary({
  refund: 'refunded, partial refund, full refund, partial, full, return',
  dispute: 'chargeback, disputed',
});

export const refundStatuses = vocabulary({
  succeeded:
    'success, successful, completed, complete, processed, paid, refunded, partially refunded, pending, requires action, lost, accepted',
  failed: 'failure, error, canceled, cancelled, declined, voided, reversed, won, warning closed',
  open: 'needs response, under review, warning needs response, warning under review',
});
