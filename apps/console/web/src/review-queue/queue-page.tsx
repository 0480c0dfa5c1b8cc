import type { ApprovalView } from '@makegood/contracts';
import { useQuery } from '@tanstack/react-query';
import { CircleCheckBig } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Link } from 'wouter';
import { useSession } from '../access/session.js';
import { liveMs } from '../api/cache.js';
import { request } from '../api/request.js';
import { money } from '../ui/amounts.js';
import { ListTable } from '../ui/loaded.js';
import { Empty } from '../ui/notices.js';
import { Page } from '../ui/page.js';
import { useShortcut } from '../ui/shortcuts.js';
import { inWords } from '../ui/words.js';
import { BulkBar, maxInBulk } from './bulk-bar.js';
import { FilterBar } from './filter-bar.js';
import { queuePath, useFilters, useQueue } from './queue.js';
import { ruleName } from './rule-names.js';
import { Deadline, Standing } from './standing.js';
import { nextTurn } from './turns.js';

const countedUpTo = 1000;

export function QueueCount(): ReactNode {
  const { data } = useQuery({
    queryKey: ['queue-count'],
    queryFn: () => request<{ pending: number }>('GET', '/v1/approvals/count'),
    refetchInterval: liveMs,
  });
  if (!data?.pending) return null;
  return <span className="count">{data.pending < countedUpTo ? data.pending : '999+'}</span>;
}

function causesOf({ recommendation }: ApprovalView): string[] {
  const strict = recommendation.rules.filter(({ verdict }) => verdict !== 'auto_approve');
  return [...new Set(strict.map(({ id }) => id))];
}

function useRowShortcuts(): void {
  const focusedRow = (): Element | null | undefined => document.activeElement?.closest('tbody tr');
  const move = (to: 'nextElementSibling' | 'previousElementSibling'): void => {
    const from = focusedRow();
    (from ? from[to] : document.querySelector('tbody tr'))?.querySelector('a')?.focus();
  };
  useShortcut('j', () => move('nextElementSibling'), { repeats: true });
  useShortcut('k', () => move('previousElementSibling'), { repeats: true });
  useShortcut('x', () => focusedRow()?.querySelector('input')?.click());
}

interface RowProps {
  approval: ApprovalView;
  href: string;
  isSelected: boolean;
  /** Missing once no more can be selected. */
  onSelect?: (selected: boolean) => void;
}

function QueueRow({ approval, href, isSelected, onSelect }: RowProps): ReactNode {
  const { orderId, amountMinor, currency, reason, recommendation } = approval;
  return (
    <tr className={isSelected ? 'linked selected' : 'linked'}>
      <td className="tick">
        <label>
          <input
            type="checkbox"
            aria-label={`Select ${orderId}`}
            checked={isSelected}
            disabled={!onSelect}
            onChange={({ target }) => onSelect?.(target.checked)}
          />
        </label>
      </td>
      <td>
        <Link href={href} className="row-link">
          {orderId}
        </Link>
      </td>
      <td className="amount">
        {recommendation.quote ? money(amountMinor, currency) : 'No amount'}
      </td>
      <td className="roomy-only">
        <span className="claim">{reason ? inWords(reason) : 'None given'}</span>
      </td>
      <td className="roomy-only">{causesOf(approval).map(ruleName).join(' · ')}</td>
      <td className="roomy-only">
        <div className="badges">
          <Standing approval={approval} />
        </div>
      </td>
      <td className="nowrap">
        <Deadline at={approval.deadline} />
      </td>
    </tr>
  );
}

export function QueuePage(): ReactNode {
  const session = useSession();
  const filters = useFilters();
  const queue = useQueue(filters);
  const [ticked, setTicked] = useState<string[]>([]);
  useRowShortcuts();

  const approvals = queue.data ?? [];
  const selected = approvals.filter(({ id }) => ticked.includes(id));
  const all = approvals.slice(0, maxInBulk).map(({ id }) => id);
  const first = nextTurn(approvals, session);
  const isFiltered = Object.keys(filters).length > 0;
  const selectionOf = (id: string): RowProps['onSelect'] => {
    const others = selected.map((each) => each.id).filter((each) => each !== id);
    if (others.length >= maxInBulk) return undefined;
    return (isOn) => setTicked(isOn ? [...others, id] : others);
  };

  return (
    <>
      <Page
        title="Queue"
        about="Refunds that wait for a person, earliest deadline first."
        actions={
          first && (
            <Link href={queuePath(filters, first)} className="button primary">
              Start reviewing
            </Link>
          )
        }
      >
        <FilterBar filters={filters} ruleIds={approvals.flatMap(causesOf)} />
        <ListTable
          list={queue}
          label="Pending refunds"
          empty={
            <Empty
              icon={<CircleCheckBig />}
              title={isFiltered ? 'Nothing matches this view' : 'Nothing is waiting'}
            >
              <p>New requests appear here by themselves.</p>
            </Empty>
          }
          head={
            <>
              <th className="tick">
                <label>
                  <span className="unseen">Select all</span>
                  <input
                    type="checkbox"
                    checked={all.every((id) => ticked.includes(id))}
                    onChange={({ target }) => setTicked(target.checked ? all : [])}
                  />
                </label>
              </th>
              <th>Order</th>
              <th className="amount">Amount</th>
              <th className="roomy-only">Customer says</th>
              <th className="roomy-only">Why it needs a person</th>
              <th className="roomy-only">Status</th>
              <th>Due</th>
            </>
          }
        >
          {(approval) => (
            <QueueRow
              key={approval.id}
              approval={approval}
              href={queuePath(filters, approval)}
              isSelected={ticked.includes(approval.id)}
              onSelect={selectionOf(approval.id)}
            />
          )}
        </ListTable>
      </Page>
      <BulkBar selected={selected} onClear={() => setTicked([])} />
    </>
  );
}
