import type { ApprovalView, ProposalView, Review } from '@makegood/contracts';
import { useRef, useState, type ReactNode } from 'react';
import { useSession } from '../access/session.js';
import { isApprovedBy } from '../review-queue/turns.js';
import { money } from '../ui/amounts.js';
import { Button } from '../ui/button.js';
import { TextArea } from '../ui/fields.js';
import { FormDialog } from '../ui/forms.js';
import { useShortcut } from '../ui/shortcuts.js';
import { AmountDialog } from './amount-dialog.js';
import { useSeen } from './seen.js';

/** They say what happened, and claim no check that the reviewer may not have made. */
const defaultReasons: Record<Review['decision'], string> = {
  approved: 'Approved as proposed.',
  rejected: 'Rejected on review.',
  needs_review: 'Passed on for a senior to decide.',
  ask_customer: 'More is needed from the customer.',
};

const presetReasons = [
  'The evidence supports the claim.',
  'Goodwill for a good customer.',
  'The evidence does not support the claim.',
  'The customer has already been compensated.',
  'Suspected abuse.',
];

interface ReviewControlsProps {
  approval: ApprovalView;
  proposal: ProposalView;
  /** Throws what the service refused. */
  decide: (review: Review) => Promise<void>;
  onRefusal: (error: Error) => void;
}

export function ReviewControls(props: ReviewControlsProps): ReactNode {
  const { approval, proposal, decide, onRefusal } = props;
  const { caseId, amountMinor, currency, recommendation } = approval;
  const session = useSession();
  const [reason, setReason] = useState('');
  const [dialog, setDialog] = useState<'less' | 'ask' | null>(null);
  const { isSeen, onceSeen } = useSeen(`${approval.id} ${amountMinor}`);
  const isSending = useRef(false);
  const [sending, setSending] = useState(false);
  const reasonInput = useRef<HTMLInputElement>(null);
  useShortcut('n', () => reasonInput.current?.focus());

  const reasonFor = (decision: Review['decision']): string =>
    reason.trim() || defaultReasons[decision];

  const send = async (decision: Review['decision']): Promise<void> => {
    if (isSending.current) return;
    isSending.current = true;
    setSending(true);
    await decide({ decision, reason: reasonFor(decision) }).catch(onRefusal);
    isSending.current = false;
    setSending(false);
  };

  const atOnce = (decision: Review['decision']): Parameters<typeof Button>[0] => ({
    busy: sending,
    waiting: !isSeen,
    onPress: () => onceSeen(() => void send(decision)),
  });

  const close = (): void => setDialog(null);
  const hasAmount = recommendation.quote !== null;
  const mayDecide = session.senior || !approval.needsSenior;
  return (
    <>
      <span className="grow">
        <input
          ref={reasonInput}
          aria-label="Reason for your decision"
          placeholder="Reason (optional)"
          list="preset-reasons"
          maxLength={4000}
          value={reason}
          onChange={({ target }) => setReason(target.value)}
          onKeyDown={({ key, currentTarget }) => {
            if (key === 'Enter' || key === 'Escape') currentTarget.blur();
          }}
        />
        <datalist id="preset-reasons">
          {presetReasons.map((preset) => (
            <option key={preset} value={preset} />
          ))}
        </datalist>
      </span>
      <Button shortcut="Q" busy={sending} onPress={() => setDialog('ask')}>
        Ask customer
      </Button>
      {!approval.needsSenior && (
        <Button shortcut="S" {...atOnce('needs_review')}>
          Pass to a senior
        </Button>
      )}
      {mayDecide && hasAmount && !isApprovedBy(approval, session) && (
        <Button shortcut="L" busy={sending} onPress={() => setDialog('less')}>
          Approve less
        </Button>
      )}
      <Button look="danger" shortcut="R" disabled={!mayDecide} {...atOnce('rejected')}>
        Reject
      </Button>
      <Button
        look="primary"
        shortcut="A"
        disabled={proposal.obstacle !== null}
        {...atOnce('approved')}
      >
        {hasAmount ? `Approve ${money(amountMinor, currency)}` : 'Approve, to pay by hand'}
      </Button>

      {dialog === 'less' && (
        <AmountDialog
          title="Approve less"
          about="The customer is paid this amount, and the request ends."
          caseId={caseId}
          currency={currency}
          maxMinor={amountMinor}
          stepMinor={proposal.facts.stepMinor}
          initialReason={reason}
          onClose={close}
          onSubmit={(less, why) =>
            decide({ decision: 'approved', amountMinor: less, reason: why }).then(close)
          }
        />
      )}
      {dialog === 'ask' && (
        <FormDialog
          title="Ask the customer"
          about="The request stays in the queue, and is marked when they answer."
          submit="Send the question"
          onClose={close}
          onSubmit={(typed) =>
            decide({
              decision: 'ask_customer',
              question: typed('question'),
              reason: reasonFor('ask_customer'),
            }).then(close)
          }
        >
          <TextArea
            label="Question"
            hint="The customer gets it word for word."
            name="question"
            maxLength={2000}
            required
          />
        </FormDialog>
      )}
    </>
  );
}
