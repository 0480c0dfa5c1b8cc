// What Slack shows of a review. It holds nothing that a customer wrote, and no reviewer's reason.
import { isDeepStrictEqual } from 'node:util';
import type { ApprovalView, Shop } from '@makegood/contracts';
import { job, type Outgoing } from '@makegood/messaging';
import { describeMoney } from '@makegood/money';
import { joinUrl } from '@makegood/outbound';
import type { ApprovalCase, Gate } from '@makegood/proposal';
import { approvalViewOf } from '../review-views.js';

export interface SlackMessage {
  /** For notifications. Slack reads markup in it, so it takes no outside text. */
  text: string;
  blocks: object[];
}

const maxSectionLength = 3000;

/** Slack reads no formatting in plain text. Without `<`, nothing can pass for a mention or a link. */
function plain(text: string): object {
  const inert = text
    .replaceAll('<', '‹')
    .replaceAll('>', '›')
    .replace(/\p{Bidi_Control}/gu, '');
  const cut = `${inert.slice(0, maxSectionLength - 1).replace(/\p{Cs}$/u, '')}…`;
  return { type: 'plain_text', text: inert.length > maxSectionLength ? cut : inert, emoji: false };
}

function section(text: string): object {
  return { type: 'section', text: plain(text) };
}

function namesOf({ reviews }: ApprovalView, decision: 'approved' | 'rejected'): string {
  return reviews
    .filter((review) => review.decision === decision)
    .map(({ reviewerName }) => reviewerName)
    .join(' and ');
}

function standingOf(approval: ApprovalView): string {
  const { status, reviewersNeeded, needsSenior, escalated, question } = approval;
  const approvers = namesOf(approval, 'approved');
  if (status === 'approved') return `Approved by ${approvers}.`;
  if (status === 'rejected') return `Rejected by ${namesOf(approval, 'rejected')}.`;
  if (status === 'void') return 'This no longer counts, because the request or its facts changed.';
  const sentences = [
    approvers && `Approved by ${approvers}. It needs a second person.`,
    !approvers && (reviewersNeeded > 1 ? 'It needs two people.' : 'It needs a reviewer.'),
    needsSenior ? 'It was passed on to a senior reviewer.' : escalated && 'It is overdue.',
    question === 'asked' && 'The customer was asked a question.',
    question === 'answered' && 'The customer has answered a question.',
  ];
  return sentences.filter(Boolean).join(' ');
}

function decisionButtons({ id, amountMinor, currency }: ApprovalView): object[] {
  const amount = describeMoney(amountMinor, currency);
  const button = (action: string, verb: string, label: string, style: string): object => ({
    type: 'button',
    action_id: action,
    value: `${id}/${amountMinor}`,
    text: plain(label),
    style,
    confirm: {
      title: plain(`${verb} this refund?`),
      text: plain(`It is for ${amount}. This cannot be undone.`),
      confirm: plain(verb),
      deny: plain('Cancel'),
      style,
    },
  });
  return [
    // With nothing payable, there is no amount that a button could stand for.
    ...(amountMinor > 0 ? [button('approved', 'Approve', `Approve ${amount}`, 'primary')] : []),
    button('rejected', 'Reject', 'Reject', 'danger'),
  ];
}

export function messageAbout(approval: ApprovalView, shop: Pick<Shop, 'consoleUrl'>): SlackMessage {
  const { status, orderId, reason, recommendation } = approval;
  const amount = describeMoney(approval.amountMinor, approval.currency);
  const grounds = [
    `The customer's reason: ${reason?.replaceAll('_', ' ') ?? 'none given'}`,
    ...recommendation.rules
      .filter(({ verdict }) => verdict !== 'auto_approve')
      .map(({ explanation }) => `• ${explanation}`),
  ];
  const open = {
    type: 'button',
    action_id: 'open',
    text: plain('Open the case'),
    url: joinUrl(shop.consoleUrl ?? '', `/cases/${approval.caseId}`),
  };
  const buttons = status === 'pending' ? decisionButtons(approval) : [];
  return {
    text: `A refund of ${amount} ${status === 'pending' ? 'waits for review' : `is ${status}`}`,
    blocks: [
      section(`Refund of ${amount} on order ${orderId}`),
      section(grounds.join('\n')),
      section(standingOf(approval)),
      { type: 'actions', elements: [...buttons, open] },
    ],
  };
}

export function noticeOf(detail: string): SlackMessage {
  return { text: 'Your decision was not taken', blocks: [section(detail)] };
}

/** A review has one such job at a time, and it shows the review as it is by then. */
export function showInSlack(approvalId: string, retry?: { tries: number; at: string }): Outgoing {
  const data = { approvalId, tries: retry?.tries ?? 0 };
  return job('show-in-slack', data, { key: `slack/${approvalId}`, at: retry?.at });
}

/** A job for each review whose message a change to the case has outdated. */
export function slackJobsFor(
  shop: Pick<Shop, 'consoleUrl' | 'slack'>,
  change: { before: ApprovalCase; after: ApprovalCase; now: string },
): Outgoing[] {
  if (!shop.slack) return [];
  const { before, after, now } = change;
  const shown = (gate?: Gate): SlackMessage | undefined =>
    gate && messageAbout(approvalViewOf(after.id, gate, now), shop);
  return after.gates
    .filter(({ kind }) => kind === 'review')
    .filter((gate) => {
      const earlier = before.gates.find(({ id }) => id === gate.id);
      return !isDeepStrictEqual(shown(earlier), shown(gate));
    })
    .map(({ id }) => showInSlack(id));
}
