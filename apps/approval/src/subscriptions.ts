import { Messaging, type MessageName, type MessageOf } from '@makegood/messaging';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Cases } from './cases.js';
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

const signsOfASend = [
  'refund.already_sent',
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
  ) {}

  onModuleInit(): void {
    this.on('refund.requested', (draft, { data }) => withdrawThrough(draft, data.revision - 1));
    this.on('request.withdrawn', (draft, { data }) => onWithdrawn(draft, data.revision));
    this.on('refund.decided', (draft, { data }) => onDecided(draft, data));
    this.on(['order.not_found', 'order.items_unclear'], (draft, { data }) =>
      onOrderLost(draft, data),
    );

    this.on('confirmation.answered', (draft, { data, actor }) =>
      onConfirmation(draft, data, actor),
    );
    this.on('customer.asked', (draft, { data }) => {
      if (!data.sent) onQuestionNews(draft, data.approvalId, null);
    });
    this.on('customer.answered', (draft, { data }) =>
      onQuestionNews(draft, data.approvalId, 'answered'),
    );
    this.on('check-deadline', (draft, { data }) => onDeadline(draft, data.correlationKey));

    this.on('refund.returned', (draft, { data }) => onReturned(draft, data));
    this.on('refund.cancelled', (draft, { data }) => onCancelled(draft, data));
    this.on(signsOfASend, (draft, { data, time }) => onSent(draft, data, time));
    this.on('authorisation.refused', onSignatureRefused);
    this.on('resume-refund', (draft, { data }) => onResume(draft, data));
  }

  private on<Name extends MessageName>(
    names: Name | readonly Name[],
    decide: (draft: Draft, message: MessageOf<Name>) => unknown,
  ): void {
    this.messaging.on(names, (message) =>
      this.cases.apply(message, (draft) => decide(draft, message)),
    );
  }
}
