// A refund's money, from the executor's reports on it.
import { ledgerReports, type RefundSummary } from '@makegood/contracts';
import type { MessageOf } from '@makegood/messaging';
import { taxOfPart } from '@makegood/money';
import {
  authorisedBy,
  eventsNamed,
  judgementIn,
  sharesOf,
  type Approved,
  type CaseEvent,
} from './approved.js';
import { notBefore, type Entry, type Share } from './entry.js';

export type Report = MessageOf<(typeof ledgerReports)[number]>;
type Leg = RefundSummary['legs'][number];

/** Of an adopted refund, only what came before counts, so that later events change no closed month. */
function approvalOf({ data: refund }: Report, request: CaseEvent[]): Approved {
  const { refundId, orderId, currency } = refund;
  const adoption = eventsNamed(request, 'refund.adopted').find(
    ({ data }) => data.refundId === refundId,
  );
  const known = request.filter(
    ({ time }) => !adoption || Date.parse(time) <= Date.parse(adoption.time),
  );
  const signing = eventsNamed(known, 'refund.authorised').find(
    ({ data }) => data.authorisation.refundId === refundId,
  );
  const judgement = judgementIn(known, refund.round);
  const quote = judgement?.decision.quote;
  const approved = (signing && authorisedBy(signing, known)) ?? {
    ...{ refundId, orderId, currency },
    ticketId: judgement?.ticketId ?? null,
    approvers: null,
    policyVersion: judgement?.policyVersion ?? null,
    notes: [],
    shares: quote ? sharesOf(quote, judgement) : [],
  };
  return adoption ? { ...approved, notes: ['adopted', ...approved.notes] } : approved;
}

function partOf(share: Share, amountMinor: number): Share {
  const { taxMinor } = share;
  const tax = taxMinor === null ? null : taxOfPart({ ...share, taxMinor }, amountMinor);
  return { paymentId: share.paymentId, amountMinor, taxMinor: tax };
}

function less(share: Share, paid: Share | undefined): Share {
  return {
    paymentId: share.paymentId,
    amountMinor: share.amountMinor - (paid?.amountMinor ?? 0),
    taxMinor: share.taxMinor === null ? null : share.taxMinor - (paid?.taxMinor ?? 0),
  };
}

function reversalOf({ amountMinor, taxMinor, providerRefundId }: Entry): Partial<Entry> {
  const reversed = { amountMinor: -amountMinor, taxMinor: taxMinor && -taxMinor };
  return { ...reversed, kind: 'reversal', providerRefundId };
}

/** What is still owed on a leg. Money that the provider has not confirmed is not paid. */
function owedOn(leg: Leg, due: Share, paid: Entry | undefined): Partial<Entry> | undefined {
  const rest = less(due, paid);
  if (rest.amountMinor <= 0) return undefined;
  if (leg.status === 'succeeded') return { ...rest, kind: 'failed', status: 'partly_paid' };
  return { ...rest, kind: leg.status === 'failed' ? 'failed' : 'unpaid', status: leg.status };
}

function legEntries(paymentId: string, reports: Report[], approved: Approved): Entry[] {
  const { shares, ...particulars } = approved;
  const entries: Entry[] = [];
  let due: Share | undefined;
  let paid: Entry | undefined;
  let owed: Entry | undefined;
  let at: string | undefined;

  for (const report of reports) {
    const leg = report.data.legs.find((each) => each.paymentId === paymentId);
    if (!leg) continue;
    const { status, amountMinor, providerRefundId } = leg;
    at = notBefore(report.time, at);
    const quoted = shares.find((share) => share.paymentId === paymentId);
    const asSent = quoted
      ? partOf(quoted, amountMinor)
      : { paymentId, amountMinor, taxMinor: null };
    due ??= (approved.approvers && quoted) ?? asSent;
    const entry: Entry = {
      ...particulars,
      ...asSent,
      ...{ kind: 'refund', status, at, until: null, providerRefundId },
      eventId: report.id,
      caseId: report.subject,
    };

    // Doubt about a paid leg reverses nothing until a person has settled it.
    const isAsBooked =
      paid?.amountMinor === amountMinor && paid.providerRefundId === providerRefundId;
    if (paid && status !== 'unresolved' && !(status === 'succeeded' && isAsBooked)) {
      entries.push({ ...entry, ...reversalOf(paid) });
      paid = undefined;
    }
    if (!paid && status === 'succeeded') {
      paid = entry;
      entries.push(paid);
    }

    const rest = owedOn(leg, due, paid);
    const next = rest && { ...entry, ...rest };
    if (owed?.status === next?.status && owed?.providerRefundId === next?.providerRefundId)
      continue;
    if (owed) owed.until = at;
    owed = next;
    if (owed) entries.push(owed);
  }
  return entries;
}

/** `reports` are all about one refund, oldest version first. */
export function sentEntries(reports: Report[], request: CaseEvent[]): Entry[] {
  const [first] = reports;
  if (!first) return [];
  const approved = approvalOf(first, request);
  const paymentIds = reports.flatMap(({ data }) => data.legs.map((leg) => leg.paymentId));
  return [...new Set(paymentIds)].flatMap((paymentId) => legEntries(paymentId, reports, approved));
}
