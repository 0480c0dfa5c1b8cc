import type {
  ApprovalView,
  CaseView,
  ConversationView,
  OrderNames,
  ProposalView,
} from '@makegood/contracts';
import type { UseQueryOptions } from '@tanstack/react-query';
import { liveMs } from '../api/cache.js';
import { nullOn, request, withQuery } from '../api/request.js';

/** What three services know of a case. It is shown whole, so nobody decides on half of it. */
export interface CaseFile {
  conversation: ConversationView;
  proposal: ProposalView | null;
  pending: ApprovalView | undefined;
  lineNames: Map<string, string>;
}

export function casePath(caseId: string): string {
  return `/v1/cases/${encodeURIComponent(caseId)}`;
}

export function readConversation(caseId: string, amountMinor?: number): Promise<ConversationView> {
  return request('GET', withQuery(`${casePath(caseId)}/conversation`, { amountMinor }));
}

async function readCaseFile(caseId: string): Promise<CaseFile> {
  const [conversation, proposal, names] = await Promise.all([
    readConversation(caseId),
    nullOn(404, request<ProposalView>('GET', `${casePath(caseId)}/proposal`)),
    // Without their names, lines go by their ids.
    request<OrderNames>('GET', `${casePath(caseId)}/order`).catch(() => null),
  ]);
  const pending = proposal?.approvals.find(({ status }) => status === 'pending');
  const isReduced = pending && pending.amountMinor < (conversation.case.decision?.amountMinor ?? 0);
  const lines = names && names.orderId === proposal?.facts.order.id ? names.lines : [];
  return {
    conversation: isReduced ? await readConversation(caseId, pending.amountMinor) : conversation,
    proposal,
    pending,
    lineNames: new Map(lines.map(({ id, name }) => [id, name])),
  };
}

export function caseFileQuery(caseId: string): UseQueryOptions<CaseFile> {
  return {
    queryKey: ['case', caseId, 'file'],
    queryFn: () => readCaseFile(caseId),
    refetchInterval: liveMs,
  };
}

export function caseQuery(caseId: string): UseQueryOptions<CaseView> {
  return {
    queryKey: ['case', caseId],
    queryFn: () => request<CaseView>('GET', casePath(caseId)),
    refetchInterval: liveMs,
  };
}

export function lineName({ lineNames }: CaseFile, lineId: string): string {
  return lineNames.get(lineId) ?? `Line ${lineId}`;
}
