import type { ApprovalView } from '@makegood/contracts';
import type { ReactNode } from 'react';
import { useSession } from '../access/session.js';
import { Badge } from '../ui/notices.js';
import { Time, useNow } from '../ui/time.js';
import { approvalsGiven } from './turns.js';

const soonMs = 4 * 60 * 60 * 1000;

export function Deadline({ at }: { at: string }): ReactNode {
  const leftMs = Date.parse(at) - useNow();
  if (leftMs > soonMs) return <Time at={at} />;
  return (
    <Badge tone={leftMs < 0 ? 'bad' : 'warning'}>
      <Time at={at} />
    </Badge>
  );
}

/** What sets a pending approval apart from one that simply waits. */
export function Standing({ approval }: { approval: ApprovalView }): ReactNode {
  const { id } = useSession();
  const { claim, question, needsSenior, escalated, reviewersNeeded } = approval;
  return (
    <>
      {needsSenior && <Badge tone="warning">Needs a senior</Badge>}
      {escalated && !needsSenior && <Badge tone="bad">Escalated</Badge>}
      {reviewersNeeded > 1 && (
        <Badge>
          {approvalsGiven(approval)} of {reviewersNeeded} approvals
        </Badge>
      )}
      {question === 'asked' && <Badge>Customer asked</Badge>}
      {question === 'answered' && <Badge tone="good">Customer answered</Badge>}
      {claim && (
        <Badge tone="accent">Claimed by {claim.reviewer === id ? 'you' : claim.reviewerName}</Badge>
      )}
    </>
  );
}
