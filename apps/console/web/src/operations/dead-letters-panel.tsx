import type { DeadLetter, ServiceName } from '@makegood/contracts';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { refresh } from '../api/cache.js';
import { useList } from '../api/lists.js';
import { request } from '../api/request.js';
import { Button } from '../ui/button.js';
import { ActionsHeading, ListTable } from '../ui/loaded.js';
import { Badge } from '../ui/notices.js';
import { Panel } from '../ui/page.js';
import { Time } from '../ui/time.js';
import { announce, announceFailure } from '../ui/toasts.js';
import { counted } from '../ui/words.js';

const services: Record<ServiceName, string> = {
  intake: 'Intake',
  'order-reader': 'Order reader',
  'policy-engine': 'Policy engine',
  approval: 'Approval',
  'refund-executor': 'Refund executor',
  audit: 'Audit',
};

const isCaseId = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;

function LetterRow({ letter, path }: { letter: DeadLetter; path: string }): ReactNode {
  const { id, name, subject, attempts, error, failedAt } = letter;
  const redrive = useMutation({
    mutationFn: () => request('POST', `${path}/${encodeURIComponent(id)}/redrive`),
    onSuccess: () => announce(`${name} is queued again.`),
    onError: announceFailure,
    onSettled: () => refresh('dead-letters'),
  });
  return (
    <tr>
      <td className="nowrap">
        {isCaseId.test(subject) ? <Link href={`/cases/${subject}`}>{name}</Link> : name}
      </td>
      <td className="fill prose">{error}</td>
      <td className="nowrap">
        <Time at={failedAt} />, after {counted(attempts, 'attempt')}
      </td>
      <td className="actions">
        <Button busy={redrive.isPending} onPress={redrive.mutate}>
          Redrive
        </Button>
      </td>
    </tr>
  );
}

/** Each service is read by itself, so that one that is down hides no other's letters. */
function ServiceLetters({ service, label }: { service: string; label: string }): ReactNode {
  const path = `/v1/services/${service}/dead-letters`;
  const list = useList<DeadLetter>('dead-letters', path);
  const count = list.data?.length;
  return (
    <li className="stack">
      <div className="entry">
        <span>{label}</span>
        {list.error ? (
          <Badge tone="bad">{list.error.message}</Badge>
        ) : (
          <Badge tone={count ? 'warning' : 'neutral'}>
            {count === undefined ? 'Reading…' : `${count || 'None'}${list.hasNextPage ? '+' : ''}`}
          </Badge>
        )}
      </div>
      {Boolean(count) && (
        <ListTable
          list={list}
          label={`Dead letters of ${label}`}
          empty={null}
          head={
            <>
              <th>Message</th>
              <th>Error</th>
              <th>Failed</th>
              <ActionsHeading />
            </>
          }
        >
          {(letter) => <LetterRow key={letter.id} letter={letter} path={path} />}
        </ListTable>
      )}
    </li>
  );
}

export function DeadLettersPanel(): ReactNode {
  return (
    <Panel title="Dead letters" aside={<small>Messages that kept failing</small>}>
      <ul className="rows">
        {Object.entries(services).map(([service, label]) => (
          <ServiceLetters key={service} service={service} label={label} />
        ))}
      </ul>
    </Panel>
  );
}
