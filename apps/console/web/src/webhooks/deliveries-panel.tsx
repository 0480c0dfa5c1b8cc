import type {
  Redelivery,
  RedeliveryReceipt,
  WebhookAttempt,
  WebhookDelivery,
  WebhookEndpoint,
} from '@makegood/contracts';
import { useMutation } from '@tanstack/react-query';
import { Send } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Link } from 'wouter';
import { liveMs, refresh } from '../api/cache.js';
import { useList } from '../api/lists.js';
import { request } from '../api/request.js';
import { Button } from '../ui/button.js';
import { Select } from '../ui/fields.js';
import { Dialog, DoneButton } from '../ui/forms.js';
import { ActionsHeading, ListTable, Table } from '../ui/loaded.js';
import { Badge, Empty, type Tone } from '../ui/notices.js';
import { Panel } from '../ui/page.js';
import { Time } from '../ui/time.js';
import { announce, announceFailure } from '../ui/toasts.js';
import { counted, inWords } from '../ui/words.js';
import { pathOf } from './endpoints.js';

const tones: Record<WebhookDelivery['status'], Tone> = {
  pending: 'warning',
  delivered: 'good',
  failed: 'bad',
};
const statuses = Object.keys(tones).map((status) => [status, inWords(status)] as const);

export function describeAttempt(attempt: WebhookAttempt | undefined): string {
  if (!attempt) return 'Not tried yet';
  return attempt.status === null ? inWords(attempt.outcome) : `Answered ${attempt.status}`;
}

function DeliveryDialog({ of, onClose }: { of: WebhookDelivery; onClose: () => void }): ReactNode {
  const head = ['Attempt', 'Outcome', 'Took'].map((title) => <th key={title}>{title}</th>);
  return (
    <Dialog title={of.payload.type} wide onClose={onClose}>
      <pre className="code webhook-payload">{JSON.stringify(of.payload, null, 2)}</pre>
      {of.attempts.length > 0 && (
        <Table label="Attempts" head={head}>
          {of.attempts.map((attempt) => (
            <tr key={attempt.at}>
              <td>
                <Time at={attempt.at} as="exact" />
              </td>
              <td>{describeAttempt(attempt)}</td>
              <td>{attempt.latencyMs.toLocaleString()} ms</td>
            </tr>
          ))}
        </Table>
      )}
      <DoneButton onPress={onClose} />
    </Dialog>
  );
}

function DeliveryCells({ of }: { of: WebhookDelivery }): ReactNode {
  const { payload, status, attempts, nextAttemptAt } = of;
  return (
    <>
      <td className="code">
        {payload.type === 'ping' ? (
          payload.type
        ) : (
          <Link href={`/cases/${payload.data.caseId}`}>{payload.type}</Link>
        )}
      </td>
      <td className="roomy-only">
        <Time at={payload.timestamp} />
      </td>
      <td>
        <Badge tone={tones[status]}>{inWords(status)}</Badge>
      </td>
      <td>
        {describeAttempt(attempts.at(-1))}
        {attempts.length > 1 && <small>{counted(attempts.length, 'attempt')}</small>}
      </td>
      <td className="roomy-only">{nextAttemptAt && <Time at={nextAttemptAt} as="exact" />}</td>
    </>
  );
}

export function DeliveriesPanel({ of }: { of: WebhookEndpoint }): ReactNode {
  const [status, setStatus] = useState('');
  const [shown, setShown] = useState<WebhookDelivery | null>(null);
  const path = pathOf(of.id);
  const list = useList<WebhookDelivery>('webhooks', `${path}/deliveries`, { status }, liveMs);
  const { mutate: redeliver, isPending } = useMutation({
    mutationFn: (which: Redelivery) =>
      request<RedeliveryReceipt>('POST', `${path}/redeliveries`, which),
    onSuccess: ({ queued }) => announce(`${counted(queued, 'event')} queued again.`),
    onError: announceFailure,
    onSettled: () => refresh('webhooks'),
  });
  return (
    <Panel title="Deliveries" aside={<small>Kept for 30 days</small>}>
      <div className="toolbar">
        <Select
          label="Status"
          value={status}
          onChange={setStatus}
          options={[['', 'Any'], ...statuses]}
        />
        {of.failed > 0 && (
          <Button busy={isPending} onPress={() => redeliver({ allFailed: true })}>
            Redeliver {of.failed.toLocaleString()} failed
          </Button>
        )}
      </div>
      <ListTable
        list={list}
        label="Deliveries"
        empty={<Empty icon={<Send />} title={status ? `None ${status}` : 'Nothing sent yet'} />}
        head={
          <>
            <th>Event</th>
            <th className="roomy-only">Happened</th>
            <th>Status</th>
            <th>Last attempt</th>
            <th className="roomy-only">Next attempt</th>
            <ActionsHeading />
          </>
        }
      >
        {(delivery) => {
          const { id: eventId, type } = delivery.payload;
          return (
            <tr key={eventId}>
              <DeliveryCells of={delivery} />
              <td className="actions">
                <Button
                  look="quiet"
                  aria-label={`Show: ${type}`}
                  onPress={() => setShown(delivery)}
                >
                  Show
                </Button>
                <Button
                  look="quiet"
                  aria-label={`Redeliver: ${type}`}
                  busy={isPending}
                  onPress={() => redeliver({ eventId })}
                >
                  Redeliver
                </Button>
              </td>
            </tr>
          );
        }}
      </ListTable>
      {shown && <DeliveryDialog of={shown} onClose={() => setShown(null)} />}
    </Panel>
  );
}
