import type { CaseState, RefundStatus } from '@makegood/contracts';
import type { ReactNode } from 'react';
import { Badge, type Tone } from '../ui/notices.js';
import { inWords } from '../ui/words.js';

export const caseStates: Record<CaseState, [label: string, tone: Tone]> = {
  received: ['Received', 'neutral'],
  needs_information: ['Needs information', 'neutral'],
  awaiting_confirmation: ['Awaiting confirmation', 'neutral'],
  awaiting_return: ['Awaiting return', 'neutral'],
  awaiting_review: ['Awaiting review', 'accent'],
  refunding: ['Refunding', 'accent'],
  refunded: ['Refunded', 'good'],
  denied: ['Denied', 'bad'],
  answered: ['Answered', 'good'],
  escalated: ['Escalated', 'warning'],
  shadowed: ['Shadow only', 'neutral'],
};

export function StateBadge({ state }: { state: CaseState }): ReactNode {
  const [label, tone] = caseStates[state];
  return <Badge tone={tone}>{label}</Badge>;
}

const refundTones: Partial<Record<RefundStatus, Tone>> = {
  succeeded: 'good',
  failed: 'bad',
  partly_paid: 'bad',
  unresolved: 'warning',
  in_doubt: 'warning',
};

export function RefundBadge({ status }: { status: RefundStatus }): ReactNode {
  return <Badge tone={refundTones[status]}>{inWords(status)}</Badge>;
}
