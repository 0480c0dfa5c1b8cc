import type { CaseState, CaseView } from '@makegood/contracts';
import { CircleCheckBig, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, useLocation, useSearchParams } from 'wouter';
import { useList, type List } from '../api/lists.js';
import { withQuery } from '../api/request.js';
import { caseStates, escalationName, StateBadge } from '../case-detail/states.js';
import { money } from '../ui/amounts.js';
import { Button } from '../ui/button.js';
import { ListTable } from '../ui/loaded.js';
import { Badge, Empty } from '../ui/notices.js';
import { Page } from '../ui/page.js';
import { Time } from '../ui/time.js';
import { inWords } from '../ui/words.js';

/** What was sent to be paid, which a reviewer may have reduced; until then, what was proposed. */
function amountOf({ refunds, decision }: CaseView): string | null {
  const source = refunds.at(-1) ?? decision;
  if (!source?.currency || source.amountMinor === 0) return null;
  return money(source.amountMinor, source.currency);
}

function CaseTable({ list, empty }: { list: List<CaseView>; empty: ReactNode }): ReactNode {
  return (
    <ListTable
      list={list}
      label="Cases"
      empty={empty}
      head={
        <>
          <th>Order</th>
          <th className="roomy-only">Ticket</th>
          <th>State</th>
          <th className="roomy-only">Customer says</th>
          <th className="amount">Amount</th>
          <th className="roomy-only">Updated</th>
        </>
      }
    >
      {(view) => (
        <tr key={view.id} className="linked">
          <td>
            <Link href={`/cases/${view.id}`} className="row-link">
              {view.orderRef ?? 'No order'}
            </Link>
          </td>
          <td className="roomy-only muted">
            <bdi className="clipped">{view.ticketId}</bdi>
          </td>
          <td>
            <div className="badges">
              <StateBadge state={view.state} />
              {view.escalation && <Badge>{escalationName(view.escalation)}</Badge>}
            </div>
          </td>
          <td className="roomy-only">
            {view.intent && <span className="claim">{inWords(view.reason ?? view.intent)}</span>}
          </td>
          <td className="amount">{amountOf(view)}</td>
          <td className="roomy-only nowrap">
            <Time at={view.updatedAt} />
          </td>
        </tr>
      )}
    </ListTable>
  );
}

export function SearchPage(): ReactNode {
  const [, navigate] = useLocation();
  const [search] = useSearchParams();
  const [q, state] = [search.get('q') ?? '', search.get('state') ?? ''];
  const publication = search.get('publication') ?? '';
  const list = useList<CaseView>('cases', '/v1/cases', { q, state, publication, order: 'newest' });

  const submit = (form: HTMLFormElement | null): void => {
    const typed = [...new FormData(form ?? undefined)].map(([name, value]) => [
      name,
      typeof value === 'string' ? value.trim() : '',
    ]);
    navigate(withQuery('/cases', Object.fromEntries(typed) as Record<string, string>));
  };

  return (
    <Page
      title="Cases"
      about={`Every request${publication && ` under publication ${publication}`}, newest first.`}
    >
      <form
        key={`${q} ${state} ${publication}`}
        role="search"
        className="toolbar"
        onSubmit={(event) => {
          event.preventDefault();
          submit(event.currentTarget);
        }}
      >
        <input
          type="search"
          name="q"
          aria-label="Search cases"
          placeholder="Order, ticket, customer’s email or id, or refund id"
          defaultValue={q}
          maxLength={255}
          autoFocus
        />
        <select name="state" aria-label="State" defaultValue={state}>
          <option value="">Any state</option>
          {(Object.keys(caseStates) as CaseState[]).map((each) => (
            <option key={each} value={each}>
              {caseStates[each][0]}
            </option>
          ))}
        </select>
        <input
          type="number"
          name="publication"
          className="short"
          aria-label="Publication"
          placeholder="Publication"
          defaultValue={publication}
          min={1}
        />
        <Button type="submit">Search</Button>
      </form>
      <CaseTable
        list={list}
        empty={
          <Empty
            icon={<SearchX />}
            title={q || state || publication ? 'No case matches' : 'No cases yet'}
          >
            {q && <p>Give the whole number, address or id.</p>}
          </Empty>
        }
      />
    </Page>
  );
}

export function EscalationsPage(): ReactNode {
  const list = useList<CaseView>('cases', '/v1/cases', { withPerson: true });
  return (
    <Page
      title="Escalations"
      about="Cases that Makegood has handed to a person, oldest first. Hand one back when it is dealt with."
    >
      <CaseTable
        list={list}
        empty={<Empty icon={<CircleCheckBig />} title="No case needs a person" />}
      />
    </Page>
  );
}
