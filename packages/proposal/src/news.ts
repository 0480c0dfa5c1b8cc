import { ledgerReports } from '@makegood/contracts';
import type { MessageName, MessageOf } from '@makegood/messaging';
import {
  onCancelled,
  onResume,
  onReturned,
  onSent,
  onSignatureRefused,
} from './executor-answers.js';
import { onConfirmation, onDeadline } from './gate-answers.js';
import type { Draft } from './proposal.js';
import { onDecided, onOrderLost, onWithdrawn, withdrawThrough } from './requests.js';
import { onQuestionNews } from './reviews.js';

const signsOfASend = ['refund.already_sent', ...ledgerReports] as const;

export type Subscribe = <Name extends MessageName>(
  names: Name | readonly Name[],
  decide: (draft: Draft, message: MessageOf<Name>) => unknown,
) => void;

/** Which step of a proposal each message sets off. */
export function followNews(on: Subscribe): void {
  on('refund.requested', (draft, { data }) => withdrawThrough(draft, data.revision - 1));
  on('request.withdrawn', (draft, { data }) => onWithdrawn(draft, data.revision));
  on('refund.decided', (draft, { data }) => onDecided(draft, data));
  on(['order.not_found', 'order.items_unclear'], (draft, { data }) => onOrderLost(draft, data));

  on('confirmation.answered', (draft, { data, actor }) => onConfirmation(draft, data, actor));
  on('customer.asked', (draft, { data }) => {
    if (!data.sent) onQuestionNews(draft, data.approvalId, null);
  });
  on('customer.answered', (draft, { data }) => onQuestionNews(draft, data.approvalId, 'answered'));
  on('check-deadline', (draft, { data }) => onDeadline(draft, data.correlationKey));

  on('refund.returned', (draft, { data }) => onReturned(draft, data));
  on('refund.cancelled', (draft, { data }) => onCancelled(draft, data));
  on(signsOfASend, (draft, { data, time }) => onSent(draft, data, time));
  on('authorisation.refused', onSignatureRefused);
  on('resume-refund', (draft, { data }) => onResume(draft, data));
}
