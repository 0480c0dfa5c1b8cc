import type { SpotCheck, SpotCheckAnswer } from '@makegood/contracts';
import { useState, type ReactNode } from 'react';
import { refresh } from '../api/cache.js';
import { useList } from '../api/lists.js';
import { request } from '../api/request.js';
import { money } from '../ui/amounts.js';
import { Button } from '../ui/button.js';
import { ReasonInput } from '../ui/fields.js';
import { FormDialog } from '../ui/forms.js';
import { Panel } from '../ui/page.js';
import { announce } from '../ui/toasts.js';

const answers = {
  agreed: {
    label: 'Agree',
    about: 'You would have paid this too.',
    reason: 'I would have paid it.',
  },
  disagreed: {
    label: 'Disagree',
    about:
      'You would have rejected it, or paid less. It counts as a false approval; no money moves.',
    reason: '',
  },
};

export function AnswerButtons({ check }: { check: SpotCheck }): ReactNode {
  const [decision, setDecision] = useState<SpotCheckAnswer['decision'] | null>(null);
  const { id, orderId, amountMinor, currency } = check;
  const send = async (answer: SpotCheckAnswer): Promise<void> => {
    await request('POST', `/v1/spot-checks/${id}/decision`, answer);
    announce(`You ${answer.decision} with the refund for ${orderId}.`);
    setDecision(null);
    // A disagreement can switch automatic approval off.
    refresh('spot-checks', 'controls');
  };
  return (
    <div className="form-actions">
      <Button
        look="danger"
        aria-label={`Disagree: ${orderId}`}
        onPress={() => setDecision('disagreed')}
      >
        Disagree
      </Button>
      <Button aria-label={`Agree: ${orderId}`} onPress={() => setDecision('agreed')}>
        Agree
      </Button>
      {decision && (
        <FormDialog
          title={`${answers[decision].label} with ${money(amountMinor, currency)} for ${orderId}`}
          about={answers[decision].about}
          submit={answers[decision].label}
          onSubmit={(typed) => send({ decision, reason: typed('reason') })}
          onClose={() => setDecision(null)}
        >
          <ReasonInput initial={answers[decision].reason} />
        </FormDialog>
      )}
    </div>
  );
}

/** Shown on a case for as long as its spot check waits. */
export function SpotCheckPanel({ caseId }: { caseId: string }): ReactNode {
  const { data: checks = [] } = useList<SpotCheck>('spot-checks', '/v1/spot-checks', { caseId });
  return checks.map((check) => (
    <Panel key={check.id} title="Spot check">
      <p>
        Makegood approved {money(check.amountMinor, check.currency)} by itself. Would you have paid
        it?
      </p>
      <AnswerButtons check={check} />
    </Panel>
  ));
}
