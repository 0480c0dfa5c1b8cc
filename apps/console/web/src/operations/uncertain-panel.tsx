import type { Settlement, UncertainAction, Uncertainty } from '@makegood/contracts';
import { useState, type ReactNode } from 'react';
import { Link } from 'wouter';
import { refresh } from '../api/cache.js';
import { useList } from '../api/lists.js';
import { request } from '../api/request.js';
import { money } from '../ui/amounts.js';
import { Button } from '../ui/button.js';
import { Input, ReasonInput, Select } from '../ui/fields.js';
import { FormDialog, type Typed } from '../ui/forms.js';
import { ActionsHeading, ListTable, Table } from '../ui/loaded.js';
import { Details, Panel } from '../ui/page.js';
import { Time } from '../ui/time.js';
import { announce } from '../ui/toasts.js';
import { inWords } from '../ui/words.js';

const causes: Record<Uncertainty, string> = {
  sends_exhausted: 'Sent without a receipt, and the provider lists no refund',
  key_expired: 'Not found, and too old to send again safely',
  no_idempotency: 'Not found, and this provider cannot take it twice safely',
  changed_outside: 'A refund by hand or a dispute came meanwhile',
  provider_unreachable: 'The provider could not be asked',
  receipt_differs: 'The provider made another refund than was asked for',
  paid_twice: 'The provider has it more than once',
  paid_after_settlement: 'Turned up after it was settled as not paid',
  missing_at_provider: 'In the ledger, and not at the provider',
};

function Attempts({ attempts }: Pick<UncertainAction, 'attempts'>): ReactNode {
  return (
    <Table
      label="Calls to the provider"
      head={
        <>
          <th>When</th>
          <th>Call</th>
          <th>Answer</th>
        </>
      }
    >
      {attempts.map(({ at, call, answer, detail }, index) => (
        <tr key={index}>
          <td className="nowrap">
            <Time at={at} as="exact" />
          </td>
          <td>{inWords(call)}</td>
          <td>
            {inWords(answer)} {detail && <span className="muted">({detail})</span>}
          </td>
        </tr>
      ))}
    </Table>
  );
}

function SettleDialog(props: { action: UncertainAction; onClose: () => void }): ReactNode {
  const { action, onClose } = props;
  const { providerRefundId, providerMinor, currency } = action;
  const [outcome, setOutcome] = useState<Settlement['outcome']>('ask_again');
  const settle = async (typed: Typed): Promise<void> => {
    const reason = typed('reason');
    const settlement: Settlement =
      outcome === 'paid'
        ? { outcome, reason, providerRefundId: typed('refundId').trim() || undefined }
        : { outcome, reason };
    await request('POST', `/v1/uncertain-actions/${action.id}/settlement`, settlement);
    announce(`Recorded for ${action.orderId}.`);
    refresh('uncertain');
    onClose();
  };
  return (
    <FormDialog
      wide
      title={`Settle ${money(action.amountMinor, currency)} for ${action.orderId}`}
      about={`${causes[action.cause]}. The provider is asked once more before anything is settled.`}
      submit="Settle"
      onSubmit={settle}
      onClose={onClose}
    >
      <Details
        of={{
          Payment: action.paymentId,
          Key: action.idempotencyKey,
          'At provider': providerRefundId
            ? `${providerRefundId}, ${money(providerMinor ?? 0, currency)}`
            : 'No refund found',
          'Quiet until': !providerRefundId && <Time at={action.notPaidAllowedAt} as="exact" />,
          Earlier: action.settlements
            .map((each) => `${inWords(each.outcome)}, by ${each.operator}: ${each.reason}`)
            .join(' · '),
        }}
      />
      <Attempts attempts={action.attempts} />
      <Select
        label="Outcome"
        value={outcome}
        onChange={setOutcome}
        options={[
          ['ask_again', 'Ask the provider again'],
          ['paid', 'It was paid'],
          ['not_paid', 'It was not paid'],
        ]}
      />
      {outcome === 'paid' && (
        <Input
          label="The provider’s refund id"
          hint="Only for a refund that does not bear Makegood’s id."
          name="refundId"
        />
      )}
      <ReasonInput />
    </FormDialog>
  );
}

export function UncertainPanel(): ReactNode {
  const list = useList<UncertainAction>('uncertain', '/v1/uncertain-actions');
  const [settling, setSettling] = useState<UncertainAction | null>(null);
  return (
    <Panel title="Uncertain actions" aside={<small>Payments whose outcome is not known</small>}>
      <ListTable
        list={list}
        label="Uncertain actions"
        empty={<p className="muted">Every payment’s outcome is known.</p>}
        head={
          <>
            <th>Order</th>
            <th className="amount">Amount</th>
            <th className="roomy-only">What happened</th>
            <ActionsHeading />
          </>
        }
      >
        {(action) => (
          <tr key={action.id}>
            <td className="nowrap">
              <Link href={`/cases/${action.caseId}`}>{action.orderId}</Link>
            </td>
            <td className="amount">{money(action.amountMinor, action.currency)}</td>
            <td className="roomy-only">{causes[action.cause]}</td>
            <td className="actions">
              <Button onPress={() => setSettling(action)}>Settle</Button>
            </td>
          </tr>
        )}
      </ListTable>
      {settling && <SettleDialog action={settling} onClose={() => setSettling(null)} />}
    </Panel>
  );
}
