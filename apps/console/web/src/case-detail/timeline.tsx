import type { TimelineEntry, Trace, TracedCall } from '@makegood/contracts';
import type { ReactNode } from 'react';
import { duration } from '../ui/figures.js';
import { Table } from '../ui/loaded.js';
import { Badge } from '../ui/notices.js';
import { Time } from '../ui/time.js';
import { counted, inWords } from '../ui/words.js';
import { StateBadge } from './states.js';

function CallOutcome({ call }: { call: TracedCall }): ReactNode {
  const { outcome, failed, latencyMs, attempts, isRetry } = call;
  const notes = [
    latencyMs !== null && duration(latencyMs),
    counted(attempts, 'attempt'),
    isRetry && 'a retry',
  ];
  return (
    <>
      <Badge tone={failed ? 'bad' : 'neutral'}>
        {inWords(outcome).replace(/^(Http|Api)\b/, (initials) => initials.toUpperCase())}
      </Badge>{' '}
      <small>{notes.filter(Boolean).join(', ')}</small>
    </>
  );
}

interface RowProps {
  entry: TimelineEntry;
  event: Trace['events'][number] | undefined;
  /** The time of the entry before it. */
  after: string | undefined;
  requestNumber: number;
}

function Row({ entry, event, after, requestNumber }: RowProps): ReactNode {
  const { time, summary, actor, state, call, requestId } = entry;
  const sinceMs =
    after === undefined ? Infinity : Math.max(0, Date.parse(time) - Date.parse(after));
  return (
    <tr className={state ? 'top new-state' : 'top'}>
      <td className="nowrap" title={time}>
        {sinceMs < 60_000 ? <small>+{duration(sinceMs)}</small> : <Time at={time} as="exact" />}
      </td>
      <td className="fill">
        <details>
          <summary>
            {summary} <small>{event?.type.replace(/^makegood\.|\.v\d+$/g, '')}</small>
          </summary>
          <pre>{JSON.stringify(event, null, 2)}</pre>
        </details>
      </td>
      <td className="nowrap">
        {state && <StateBadge state={state} />}
        {call && <CallOutcome call={call} />}
      </td>
      <td className="nowrap">{actor.kind === 'customer' ? 'the customer' : actor.id}</td>
      <td className="number" title={requestId}>
        {requestNumber}
      </td>
    </tr>
  );
}

export function Timeline({ trace }: { trace: Trace }): ReactNode {
  const { timeline, events, requestIds } = trace;
  const byId = new Map(events.map((event) => [event.id, event]));
  return (
    <Table
      label="Timeline"
      head={
        <>
          <th>When</th>
          <th>What</th>
          <th>Outcome</th>
          <th>By</th>
          <th className="number">Request</th>
        </>
      }
    >
      {timeline.map((entry, index) => (
        <Row
          key={entry.eventId}
          entry={entry}
          event={byId.get(entry.eventId)}
          after={timeline[index - 1]?.time}
          requestNumber={requestIds.indexOf(entry.requestId) + 1}
        />
      ))}
    </Table>
  );
}
