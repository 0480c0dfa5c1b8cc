import type { ApprovalView, Exception, ProposalView, Review } from '@makegood/contracts';
import { useState, type ReactNode } from 'react';
import { useSession } from '../access/session.js';
import { refresh } from '../api/cache.js';
import { request } from '../api/request.js';
import { showChange } from '../review-queue/queue.js';
import { money } from '../ui/amounts.js';
import { Button } from '../ui/button.js';
import { Failure } from '../ui/notices.js';
import { announce } from '../ui/toasts.js';
import { AmountDialog } from './amount-dialog.js';
import { casePath, type CaseFile } from './case-file.js';
import { pastTense } from './decision-panels.js';
import { ReviewControls } from './review-controls.js';

function outcomeOf({ decision }: Review, after: ApprovalView): string {
  const { orderId, status, amountMinor, currency, recommendation } = after;
  switch (decision) {
    case 'approved': {
      const amount = recommendation.quote ? ` ${money(amountMinor, currency)}` : '';
      const rest = status === 'pending' ? ' It needs a second reviewer.' : '';
      return `Approved${amount} for ${orderId}.${rest}`;
    }
    case 'rejected':
      return `Rejected the refund for ${orderId}.`;
    case 'needs_review':
      return `Passed ${orderId} to a senior.`;
    case 'ask_customer':
      return `Asked the customer about ${orderId}.`;
  }
}

function ExceptionControls(props: { caseId: string; proposal: ProposalView }): ReactNode {
  const { caseId, proposal } = props;
  const [isOpen, setOpen] = useState(false);
  const { quote } = proposal.decision;
  if (!quote) return null;
  return (
    <>
      <p className="grow">The policy denied this request. {proposal.obstacle}</p>
      <Button shortcut="E" onPress={() => setOpen(true)}>
        Make an exception
      </Button>
      {isOpen && (
        <AmountDialog
          title="Make an exception"
          about="This overrules the policy’s denial, in your name."
          caseId={caseId}
          currency={quote.currency}
          maxMinor={quote.amountMinor}
          stepMinor={proposal.facts.stepMinor}
          onClose={() => setOpen(false)}
          onSubmit={async (amountMinor, reason) => {
            const exception: Exception = { amountMinor, reason };
            await request('POST', `${casePath(caseId)}/exception`, exception);
            announce(`Granted an exception for ${proposal.facts.order.id}.`);
            refresh('case', 'queue', 'queue-count');
            setOpen(false);
          }}
        />
      )}
    </>
  );
}

function Settled({ approval }: { approval: ApprovalView }): ReactNode {
  const last = approval.reviews.at(-1);
  if (approval.status === 'void' || !last) return 'This review is no longer needed.';
  return `${last.reviewerName} ${pastTense[last.decision]} this request.`;
}

interface DecisionBarProps {
  file: CaseFile;
  /** Given in the queue, where a decision leads to the next case. */
  moveOn?: () => void;
}

export function DecisionBar({ file, moveOn }: DecisionBarProps): ReactNode {
  const session = useSession();
  const [refusal, setRefusal] = useState<Error | null>(null);
  const { proposal, pending } = file;
  if (!proposal) return null;

  const decide = async (id: string, review: Review): Promise<void> => {
    setRefusal(null);
    try {
      const after = await request<ApprovalView>('POST', `/v1/approvals/${id}/decision`, review);
      await showChange(after);
      announce(outcomeOf(review, after));
      moveOn?.();
    } catch (error) {
      refresh('case', 'queue');
      throw error;
    }
  };

  const controls = (): ReactNode => {
    const latest = proposal.approvals.at(-1);
    if (pending?.claim && pending.claim.reviewer !== session.id) {
      return <p className="grow">{pending.claim.reviewerName} has claimed this request.</p>;
    }
    if (pending) {
      return (
        <>
          {proposal.obstacle && <p className="obstacle">{proposal.obstacle}</p>}
          <ReviewControls
            key={pending.id}
            approval={pending}
            proposal={proposal}
            decide={(review) => decide(pending.id, review)}
            onRefusal={setRefusal}
          />
        </>
      );
    }
    if (proposal.allowsException) {
      return <ExceptionControls caseId={file.conversation.case.id} proposal={proposal} />;
    }
    return (
      latest && (
        <>
          <p className="grow" role="status">
            <Settled approval={latest} />
          </p>
          {moveOn && <Button onPress={moveOn}>Go on</Button>}
        </>
      )
    );
  };

  const content = controls();
  return (
    content && (
      <section className="action-bar" aria-label="Decision">
        <Failure error={refusal} />
        {content}
      </section>
    )
  );
}
