import type { AgreementReport, Autonomy, Pattern, Share } from '@makegood/contracts';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { actsAs, useSession } from '../access/session.js';
import { queryClient } from '../api/cache.js';
import { withQuery } from '../api/request.js';
import { edit, editedTexts } from '../policy/edits.js';
import type { ProposedRule } from '../policy/with-rule.js';
import { publicationQuery } from '../publications/publications.js';
import { Button } from '../ui/button.js';
import { countOf, percent, percentOf, shareInPercent } from '../ui/figures.js';
import { Failure } from '../ui/notices.js';
import { Details, Panel } from '../ui/page.js';
import { announce } from '../ui/toasts.js';
import { StandingBadge } from './standing.js';

function AddRuleButton({ rule }: { rule: ProposedRule }): ReactNode {
  const session = useSession();
  const [, navigate] = useLocation();
  const { mutate, isPending, error } = useMutation({
    mutationFn: async () => {
      const [{ withRule }, current] = await Promise.all([
        import('../policy/with-rule.js'),
        queryClient.fetchQuery(publicationQuery('current')),
      ]);
      const { policy, line } = withRule(editedTexts(session, current).policy, rule);
      edit(session, current, { policy });
      announce(`The rule is on line ${line}. Nothing is published yet.`);
      navigate(withQuery('/policy', { line }));
    },
  });
  return (
    <>
      <Failure error={error} />
      <div>
        <Button look="primary" busy={isPending} onPress={mutate}>
          Add this rule in the editor
        </Button>
      </div>
    </>
  );
}

function Evidence({ label, share }: { label: string; share: Share }): ReactNode {
  return (
    <div className="evidence bad">
      <p className="entry">
        <span>{label}</span>
        <span className="amount">
          <strong>{shareInPercent(share)}</strong> <span className="muted">{countOf(share)}</span>
        </span>
      </p>
      <svg className="chart" height={8} aria-hidden>
        <rect className="track" width="100%" height={8} rx={3} />
        <rect className="filled" width={`${percentOf(share)}%`} height={8} rx={3} />
      </svg>
    </div>
  );
}

function RuleBacktest({ before, after }: { before: Autonomy; after: Autonomy }): ReactNode {
  const { falseApprovals } = after;
  return (
    <Details
      of={{
        'False approvals': (
          <span className="badges">
            <span>
              From {shareInPercent(before.falseApprovals)} to {shareInPercent(falseApprovals)}, at
              most {percent(falseApprovals.upperPercent)}
            </span>
            <StandingBadge of={falseApprovals} />
          </span>
        ),
        Coverage: `From ${shareInPercent(before.coverage)} to ${shareInPercent(after.coverage)}`,
      }}
    />
  );
}

function PatternRow({ pattern, report }: { pattern: Pattern; report: AgreementReport }): ReactNode {
  const mayEdit = actsAs(useSession(), 'reviewer');
  const { about, description, inside, outside, rule, withRule } = pattern;
  const isFirstRule = report.patterns.find((each) => each.rule) === pattern;
  const verb = about === 'false_approvals' ? 'approves' : 'denies';
  return (
    <li className="two-columns pattern">
      <div className="stack">
        <div>
          <h3>People disagree when {description}</h3>
          <small>Disagreement among the cases that the policy {verb} by itself</small>
        </div>
        <Evidence label="Where this holds" share={inside} />
        <Evidence label="Elsewhere" share={outside} />
      </div>
      {rule ? (
        <div className="stack">
          <div className="field">
            <span>Proposed rule: send it to a reviewer when</span>
            <pre className="arithmetic">{rule.when}</pre>
            {!isFirstRule && <small>Backtested together with the rules above.</small>}
          </div>
          {withRule && <RuleBacktest before={report} after={withRule} />}
          {mayEdit && <AddRuleButton rule={rule} />}
        </div>
      ) : (
        <p className="muted">
          A rule can only make the policy stricter, so none is proposed. To pay these, loosen the
          setting that denies them.
        </p>
      )}
    </li>
  );
}

export function PatternsPanel({ report }: { report: AgreementReport }): ReactNode {
  if (report.disagreements.count === 0) return null;
  return (
    <Panel title="What the disagreements have in common">
      {report.patterns.length === 0 ? (
        <p className="muted">No pattern stands out from chance.</p>
      ) : (
        <ul className="rows">
          {report.patterns.map((pattern, index) => (
            <PatternRow key={index} pattern={pattern} report={report} />
          ))}
        </ul>
      )}
    </Panel>
  );
}
