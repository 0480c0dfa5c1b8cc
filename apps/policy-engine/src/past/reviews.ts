import type { EventName, PeoplesAnswer } from '@makegood/contracts';
import type { MessageOf } from '@makegood/messaging';

const approved: PeoplesAnswer = { verdict: 'approved', amountMinor: null, knownFrom: 'reviewer' };
const denied: PeoplesAnswer = { ...approved, verdict: 'denied' };

/** What a reviewer made of the request, where an event tells. */
export function reviewIn(news: MessageOf<EventName>): PeoplesAnswer | undefined {
  switch (news.name) {
    case 'refund.authorised': {
      const { approvers, amountMinor } = news.data.authorisation;
      return approvers.length > 0 ? { ...approved, amountMinor } : undefined;
    }
    case 'refund.rejected':
      return denied;
    case 'exception.granted':
      return approved;
    case 'spot_check.answered':
      return news.data.agreed ? approved : denied;
    default:
      return undefined;
  }
}
