import type { Decision, Trial, TrialRequest } from '@makegood/contracts';
import { useQuery } from '@tanstack/react-query';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { useSearchParams } from 'wouter';
import { request } from '../api/request.js';
import { groundsOf, RulesAndAmount, VerdictBadge } from '../case-detail/decision-panels.js';
import { TicketLink } from '../report/case-cells.js';
import { Button } from '../ui/button.js';
import { Input } from '../ui/fields.js';
import { Failure, Notice } from '../ui/notices.js';
import { Panel } from '../ui/page.js';
import { counted } from '../ui/words.js';

function waitsOf({ needs }: Decision): string[] {
  return [
    needs.confirmation && 'the customer’s yes',
    needs.return && 'the return',
    needs.reviewers > 0 && counted(needs.reviewers, 'reviewer'),
  ].filter((wait) => wait !== false);
}

function Side({ title, decision }: { title: string; decision: Decision }): ReactNode {
  const waits = waitsOf(decision);
  return (
    <section className="stack" aria-label={title}>
      <div className="entry">
        <h3>{title}</h3>
        <VerdictBadge verdict={decision.verdict} />
      </div>
      <RulesAndAmount of={groundsOf(decision)} />
      {waits.length > 0 && <small>Waits for {waits.join(' and ')}.</small>}
    </section>
  );
}

export function TrialPanel({ policy }: { policy: string }): ReactNode {
  const [search] = useSearchParams();
  const linked = search.get('case');
  const [typed, setTyped] = useState(linked ?? '');
  const [asked, setAsked] = useState<TrialRequest | null>(linked ? { policy, case: linked } : null);
  const trial = useQuery({
    queryKey: ['trial', asked],
    queryFn: () => request<Trial>('POST', '/v1/policy/trial', asked, { isCalculation: true }),
    enabled: asked !== null,
    staleTime: Infinity,
    refetchOnWindowFocus: false,
    gcTime: 0,
  });
  // A link in the backtest, far below, can be what asked for it.
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => {
    if (linked) form.current?.scrollIntoView({ block: 'center' });
  }, [linked]);

  const tryIt = (): void => {
    const id = typed.trim();
    if (asked?.case === id && asked.policy === policy) void trial.refetch();
    else setAsked({ policy, case: id });
  };
  return (
    <Panel title="Try it on a case">
      <form
        ref={form}
        className="field-row"
        onSubmit={(event) => {
          event.preventDefault();
          tryIt();
        }}
      >
        <Input
          label="Case id or ticket id"
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
          maxLength={255}
          required
        />
        <Button type="submit" busy={trial.isFetching}>
          Try
        </Button>
      </form>
      <Failure error={trial.error} />
      {trial.data && (
        <>
          {asked?.policy !== policy && (
            <Notice tone="warning">The policy has been edited since. Try it again.</Notice>
          )}
          <p className="muted" role="status">
            Order {trial.data.orderId}, ticket <TicketLink of={trial.data} />, decided twice on the
            same facts.
          </p>
          <div className="sides">
            <Side title="In force" decision={trial.data.inForce} />
            <Side title="In the editor" decision={trial.data.draft} />
          </div>
        </>
      )}
    </Panel>
  );
}
