import type { Trace } from '@makegood/contracts';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { request } from '../api/request.js';
import { Loaded, Table } from '../ui/loaded.js';
import { Time } from '../ui/time.js';
import { casePath } from './case-file.js';

export function Trail({ caseId }: { caseId: string }): ReactNode {
  const trace = useQuery({
    queryKey: ['case', caseId, 'trace'],
    queryFn: () => request<Trace>('GET', `${casePath(caseId)}/trace`),
  });
  return (
    <Loaded query={trace}>
      {({ events }) => (
        <Table
          label="Audit trail"
          head={
            <>
              <th>When</th>
              <th>Event</th>
              <th>By</th>
            </>
          }
        >
          {events.map(({ id, time, type, actor, data }) => (
            <tr key={id} className="top">
              <td className="nowrap">
                <Time at={time} as="exact" />
              </td>
              <td className="fill">
                <details>
                  <summary title={type}>{type.replace(/^makegood\.|\.v\d+$/g, '')}</summary>
                  <pre>{JSON.stringify(data, null, 2)}</pre>
                </details>
              </td>
              <td className="nowrap">{actor.kind === 'customer' ? 'the customer' : actor.id}</td>
            </tr>
          ))}
        </Table>
      )}
    </Loaded>
  );
}
