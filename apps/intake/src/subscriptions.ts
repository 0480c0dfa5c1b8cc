import { isAboutCase, Messaging, type MessageName, type MessageOf } from '@makegood/messaging';
import { ControlsCopy } from '@makegood/service';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Cases } from './cases.js';
import { approvalEvents, onApprovalNews } from './conversation/approval-news.js';
import type { Draft } from './conversation/draft.js';
import {
  onEligibility,
  onItemsUnclear,
  onOrderNotFound,
  onOrderRead,
  onReplacementChecked,
} from './conversation/order-news.js';
import { onDelay, onPaymentNews } from './conversation/payment-news.js';
import { onExceptionGranted, onReviewerQuestion } from './conversation/reviewer-news.js';
import { onDeadLetter, onLapse, onSlowTurn } from './conversation/upkeep.js';

const paymentEvents = [
  'refund.in_doubt',
  'refund.pending',
  'refund.succeeded',
  'refund.failed',
  'refund.unresolved',
] as const;

@Injectable()
export class Subscriptions implements OnModuleInit {
  constructor(
    private readonly messaging: Messaging,
    private readonly cases: Cases,
    private readonly controls: ControlsCopy,
  ) {}

  onModuleInit(): void {
    this.controls.follow();

    this.on('order.read', (draft, { data }) => onOrderRead(draft, data));
    this.on('order.not_found', (draft, { data }) => onOrderNotFound(draft, data));
    this.on('order.items_unclear', (draft, { data }) => onItemsUnclear(draft, data));
    this.on('replacement.checked', (draft, { data }) => onReplacementChecked(draft, data));
    this.on('eligibility.judged', (draft, { data }) => onEligibility(draft, data));

    this.on(approvalEvents, (draft, news) => onApprovalNews(draft, news));
    this.on('ask-customer', (draft, { data }) => onReviewerQuestion(draft, data));
    this.on('exception.granted', (draft, { data }) => onExceptionGranted(draft, data));
    this.on(paymentEvents, (draft, { data }) => onPaymentNews(draft, data));

    this.on('tell-of-delay', (draft, { data }) => onDelay(draft, data.refundId));
    this.on('tell-of-slow-turn', onSlowTurn);
    this.on('lapse-question', onLapse);
    this.on('message.dead_lettered', (draft, { data }) => onDeadLetter(draft, data.name));
  }

  private on<Name extends MessageName>(
    names: Name | readonly Name[],
    decide: (draft: Draft, message: MessageOf<Name>) => void,
  ): void {
    this.messaging.on(names, async (message) => {
      if (isAboutCase(message)) await this.cases.apply(message, (draft) => decide(draft, message));
    });
  }
}
