import { ledgerReports } from '@makegood/contracts';
import type { MessageName, MessageOf } from '@makegood/messaging';
import { approvalEvents, onApprovalNews } from './approval-news.js';
import type { Draft } from './draft.js';
import {
  onEligibility,
  onItemsUnclear,
  onOrderNotFound,
  onOrderRead,
  onReplacementChecked,
} from './order-news.js';
import { onDelay, onPaymentNews } from './payment-news.js';
import { onExceptionGranted, onReviewerQuestion } from './reviewer-news.js';
import { onDeadLetter, onLapse, onSlowTurn } from './upkeep.js';

export type Subscribe = <Name extends MessageName>(
  names: Name | readonly Name[],
  decide: (draft: Draft, message: MessageOf<Name>) => void,
) => void;

/** Which step of a conversation each message sets off. */
export function followNews(on: Subscribe): void {
  on('order.read', (draft, { data }) => onOrderRead(draft, data));
  on('order.not_found', (draft, { data }) => onOrderNotFound(draft, data));
  on('order.items_unclear', (draft, { data }) => onItemsUnclear(draft, data));
  on('replacement.checked', (draft, { data }) => onReplacementChecked(draft, data));
  on('eligibility.judged', (draft, { data }) => onEligibility(draft, data));

  on(approvalEvents, (draft, news) => onApprovalNews(draft, news));
  on('ask-customer', (draft, { data }) => onReviewerQuestion(draft, data));
  on('exception.granted', (draft, { data }) => onExceptionGranted(draft, data));
  on(ledgerReports, (draft, { data }) => onPaymentNews(draft, data));

  on('tell-of-delay', (draft, { data }) => onDelay(draft, data.refundId));
  on('tell-of-slow-turn', onSlowTurn);
  on('lapse-question', onLapse);
  on('message.dead_lettered', (draft, { data }) => onDeadLetter(draft, data.name));
}
