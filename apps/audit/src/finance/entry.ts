/** One payment's part of a refund. */
export interface Share {
  paymentId: string;
  amountMinor: number;
  /** Null where the trail lacks the order, as for a refund that was adopted after a restore. */
  taxMinor: number | null;
}

/** What the trail says of a refund, apart from its money. */
export interface Particulars {
  /** Null until the refund is signed. */
  refundId: string | null;
  ticketId: string | null;
  orderId: string;
  currency: string;
  /** Empty for an automatic approval, and null where the trail lacks the approval. */
  approvers: string[] | null;
  policyVersion: string | null;
  notes: string[];
}

/** In the order in which a month-end file lists them. */
export const entryKinds = ['refund', 'reversal', 'unpaid', 'failed'] as const;
export type EntryKind = (typeof entryKinds)[number];

/** A `refund` or a `reversal` happens at an instant. The other kinds last until `until`. */
export interface Entry extends Share, Particulars {
  kind: EntryKind;
  status: string;
  /** The event that began it. */
  eventId: string;
  caseId: string;
  at: string;
  until: string | null;
  providerRefundId: string | null;
}

/** The services' clocks may differ a little, and no step may be dated before the one that led to it. */
export function notBefore(time: string, earliest: string | undefined): string {
  return earliest !== undefined && Date.parse(time) < Date.parse(earliest) ? earliest : time;
}
