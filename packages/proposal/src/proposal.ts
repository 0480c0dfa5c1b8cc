import type {
  ApprovalStatus,
  ApprovalView,
  Authorisation,
  Controls,
  Decision,
  EventData,
  GateKind,
  Item,
  Reason,
  RecordedReview,
  Shop,
  SignedAuthorisation,
} from '@makegood/contracts';
import type { Outgoing } from '@makegood/messaging';
import { reduceQuote } from '@makegood/money';

export type Judgement = EventData<'refund.decided'>;

export interface StoredReview extends RecordedReview {
  /** Tells when two tokens or accounts are one person's. */
  emailKey: string | null;
}

/** Something that a proposal waits for. It is a row of its own, found by its correlation key. */
export interface Gate {
  id: string;
  kind: GateKind;
  correlationKey: string;
  revision: number;
  /** `approved` is open. `void` no longer counts, whatever it was before. */
  status: ApprovalStatus;
  deadline: string;
  escalated: boolean;
  orderId: string;
  currency: string;
  /** What the gate was set up for, which is what its people saw. */
  decision: Decision;
  reason: Reason | null;
  reviews: StoredReview[];
  needsSenior: boolean;
  question: ApprovalView['question'];
  /** It counts only until its time is up. */
  claim: ApprovalView['claim'];
  createdAt: string;
}

export type Phase =
  /** The order is being read again, for the current round. */
  | 'deciding'
  | 'waiting'
  /** A brake is on. */
  | 'held'
  | 'signed'
  | 'cancelling'
  /** The executor has sent it, and nothing here can change it. */
  | 'sent'
  | 'closed';

/** The refund proposed for one revision of a request. */
export interface Proposal {
  revision: number;
  round: number;
  phase: Phase;
  /** The latest. Its decision includes what approval itself has added. */
  judgement: Judgement;
  /** Those under which it has been decided. A hold on any of them holds it. */
  publications: number[];
  /** Set once signed, for the current round. */
  refundId: string | null;
  /** Why it needs a reviewer although the policy may not ask for one. */
  beforeAPerson: 'earlier_refund_sent' | 'rollout' | 'reduced' | null;
  cancelledBecause: 'superseded' | 'refused' | null;
  /** What the reviewers approved, for as long as their approvals stand. */
  approvedMinor: number | null;
  returnsForFacts: number;
  holds: number;
}

export interface Receipt {
  id: string | null;
  orderId: string;
  lines: Item[];
}

export interface ApprovalCase {
  shopId: string;
  id: string;
  /** This revision and all before it are withdrawn. */
  withdrawnThrough: number;
  proposal: Proposal | null;
  /** A newer revision that waits for the executor's answer to a cancellation. */
  next: Judgement | null;
  gates: Gate[];
  receipts: Receipt[];
  /** Goods that came back for a refund that has gone out. A receipt is used once. */
  usedReceipts: Receipt[];
  sentOrderIds: string[];
  /** A request made up to this time may have been meant to replace a refund that has gone out. */
  sendUnknownUntil?: string;
  /** The shop's staff dealt with the case themselves, so no later revision may pay. */
  wasShadowed?: boolean;
  /** It keeps no reviewer's words, and its customer can no longer be asked anything. */
  isErased?: boolean;
  /** A reviewer overruled a denial. It waits for the request to be put again. */
  exception?: { review: StoredReview; judgement: Judgement; forRevision?: number } | null;
}

export function newCase(shopId: string, id: string): ApprovalCase {
  return {
    shopId,
    id,
    withdrawnThrough: 0,
    proposal: null,
    next: null,
    gates: [],
    receipts: [],
    usedReceipts: [],
    sentOrderIds: [],
  };
}

export interface Circumstances {
  now: string;
  shop: Pick<Shop, 'waiting' | 'conversation'>;
  controls: Controls;
  sign: (authorisation: Authorisation) => SignedAuthorisation;
}

/** A decision in the making: a private copy of the case to change, and what to send. */
export interface Draft extends Circumstances {
  state: ApprovalCase;
  send: Outgoing[];
}

export function draftOf(state: ApprovalCase, circumstances: Circumstances): Draft {
  return { ...circumstances, state: structuredClone(state), send: [] };
}

export function secondsFromNow({ now }: Draft, seconds: number): string {
  return new Date(Date.parse(now) + seconds * 1000).toISOString();
}

/** The policy's decision, with the amount that its reviewers left. */
export function decisionOf({ judgement: { decision }, approvedMinor }: Proposal): Decision {
  const { quote } = decision;
  if (!quote || approvedMinor === null || approvedMinor >= quote.amountMinor) return decision;
  return { ...decision, quote: reduceQuote(quote, approvedMinor) };
}

/** What each of approval's events says of the proposal. */
export function newsOf(proposal: Proposal): {
  revision: number;
  round: number;
  decision: Decision;
  policyVersion: string;
  publication: number;
} {
  const { revision, round, judgement } = proposal;
  return {
    revision,
    round,
    decision: decisionOf(proposal),
    policyVersion: judgement.policyVersion,
    publication: judgement.publication,
  };
}
