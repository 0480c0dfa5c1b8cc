import type { ApprovalView, BulkOutcome, BulkReview } from '@makegood/contracts';
import { useState, type ReactNode } from 'react';
import { refresh } from '../api/cache.js';
import { request } from '../api/request.js';
import { totalsOf } from '../ui/amounts.js';
import { Button } from '../ui/button.js';
import { ReasonInput } from '../ui/fields.js';
import { Dialog, DoneButton, FormDialog } from '../ui/forms.js';
import { announce } from '../ui/toasts.js';
import { counted } from '../ui/words.js';

export const maxInBulk = 100;

type Decision = BulkReview['decision'];

const wording: Record<Decision, { verb: string; done: string }> = {
  approved: { verb: 'Approve', done: 'Approved' },
  rejected: { verb: 'Reject', done: 'Rejected' },
  needs_review: { verb: 'Pass on', done: 'Passed on' },
};

/** Fixed when the dialog opens, so that what is confirmed is what is sent. */
interface Batch {
  decision: Decision;
  approvals: ApprovalView[];
}

interface BulkBarProps {
  selected: ApprovalView[];
  onClear: () => void;
}

export function BulkBar({ selected, onClear }: BulkBarProps): ReactNode {
  const [batch, setBatch] = useState<Batch | null>(null);
  const [refused, setRefused] = useState<BulkOutcome['results']>([]);

  const close = (): void => {
    setBatch(null);
    setRefused([]);
  };

  const send = async ({ decision, approvals }: Batch, reason: string): Promise<void> => {
    const review: BulkReview = { ids: approvals.map(({ id }) => id), decision, reason };
    const { results } = await request<BulkOutcome>('POST', '/v1/approvals/decisions', review);
    const failures = results.filter(({ status }) => status >= 300);
    const done = results.length - failures.length;
    if (done > 0) announce(`${wording[decision].done} ${counted(done, 'refund')}.`);
    refresh('queue', 'queue-count', 'case');
    onClear();
    if (failures.length > 0) setRefused(failures);
    else close();
  };

  const open = (decision: Decision) => () => setBatch({ decision, approvals: selected });

  return (
    <>
      {selected.length > 0 && (
        <section className="action-bar" aria-label="Selected refunds">
          <strong>{selected.length} selected</strong>
          <span className="grow muted">{totalsOf(selected)}</span>
          <Button look="quiet" onPress={onClear}>
            Clear
          </Button>
          <Button onPress={open('needs_review')}>Pass to a senior</Button>
          <Button look="danger" onPress={open('rejected')}>
            Reject
          </Button>
          <Button look="primary" onPress={open('approved')}>
            Approve
          </Button>
        </section>
      )}
      {batch && refused.length === 0 && (
        <FormDialog
          title={`${wording[batch.decision].verb} ${counted(batch.approvals.length, 'refund')}`}
          about={`The total is ${totalsOf(batch.approvals)}. This cannot be undone.`}
          submit={wording[batch.decision].verb}
          look={batch.decision === 'rejected' ? 'danger' : 'primary'}
          onSubmit={(typed) => send(batch, typed('reason'))}
          onClose={close}
        >
          <small>{batch.approvals.map(({ orderId }) => orderId).join(', ')}</small>
          <ReasonInput />
        </FormDialog>
      )}
      {batch && refused.length > 0 && (
        <Dialog
          title={`${refused.length} of ${batch.approvals.length} not decided`}
          onClose={close}
        >
          <ul className="rows">
            {refused.map(({ id, detail }) => (
              <li key={id}>
                <strong>{batch.approvals.find((each) => each.id === id)?.orderId}</strong>
                <p className="muted">{detail}</p>
              </li>
            ))}
          </ul>
          <DoneButton onPress={close} />
        </Dialog>
      )}
    </>
  );
}
