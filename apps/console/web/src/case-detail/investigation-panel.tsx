import type { Evidence, Investigation, PaymentCheck, Recommendation } from '@makegood/contracts';
import { useQuery } from '@tanstack/react-query';
import type { MouseEvent, ReactNode } from 'react';
import { Link } from 'wouter';
import { liveMs } from '../api/cache.js';
import { nullOn, request, withQuery } from '../api/request.js';
import { ruleName } from '../review-queue/rule-names.js';
import { money } from '../ui/amounts.js';
import { Badge, Notice, type Tone } from '../ui/notices.js';
import { Panel } from '../ui/page.js';
import { withLocalTimes } from '../ui/time.js';
import { inWords } from '../ui/words.js';
import { casePath, type CaseFile } from './case-file.js';
import { Preview } from './decision-panels.js';
import { Entry } from './facts-panels.js';

const phases: Record<Investigation['phase'], string> = {
  investigating: 'Investigating',
  verifying_transaction: 'Verifying the transaction',
  drafting: 'Drafting',
  awaiting_approval: 'Awaiting approval',
};

const actions: Record<Recommendation['action'], { label: string; tone: Tone }> = {
  approve_refund: { label: 'Approve', tone: 'good' },
  deny_refund: { label: 'Deny', tone: 'bad' },
  needs_more_info: { label: 'Needs more information', tone: 'warning' },
};

const stops: Record<NonNullable<Investigation['stopped']>, string> = {
  turns: 'The model used up its turns',
  budget: 'The model used up its budget',
  deadline: 'The model ran out of time',
  model_failed: 'The model gave no usable answer',
  interrupted: 'The model was interrupted',
};

const panels = {
  order: { id: 'order', label: 'The order' },
  history: { id: 'history', label: 'The customer’s history' },
  policy: { id: 'policy', label: 'The policy’s result' },
};

/** The address keeps its place in the queue, so the link only moves the focus. */
function jumpTo(event: MouseEvent<HTMLAnchorElement>): void {
  event.preventDefault();
  document.getElementById(event.currentTarget.hash.slice(1))?.focus();
}

function EvidenceLink({ evidence }: { evidence: Evidence }): ReactNode {
  if (evidence.kind === 'passage') {
    const { document: name, version, passageId, heading } = evidence;
    const href = withQuery(`/knowledge/${encodeURIComponent(name)}`, {
      version,
      passage: passageId,
    });
    return (
      <Link href={href}>
        {name}, version {version}
        {heading && `: ${heading}`}
      </Link>
    );
  }
  const { id, label } =
    evidence.kind === 'payment'
      ? { id: 'payment-check', label: evidence.transactionId }
      : panels[evidence.kind];
  return (
    <a href={`#${id}`} onClick={jumpTo}>
      {label}
    </a>
  );
}

function Sentences({ label, of }: { label: string; of: string[] }): ReactNode {
  if (of.length === 0) return null;
  return (
    <div>
      <small>{label}</small>
      <ul className="sentences" aria-label={label}>
        {of.map((sentence, index) => (
          <li key={index} dir="auto">
            {withLocalTimes(sentence)}
          </li>
        ))}
      </ul>
    </div>
  );
}

function Advice({ recommendation }: { recommendation: Recommendation }): ReactNode {
  const { action, amountMinor, currency, failedChecks, evidence, model, rule } = recommendation;
  const hasFailed = failedChecks.length > 0;
  return (
    <>
      <p className="badges">
        <Badge tone={hasFailed ? 'neutral' : actions[action].tone}>
          {actions[action].label} {amountMinor !== null && money(amountMinor, currency)}
        </Badge>
        {hasFailed && <Badge tone="bad">Failed its checks</Badge>}
        <small>{model ? `By the model ${model}` : 'Rule-made'}</small>
      </p>
      <Sentences label="Do not rely on it" of={failedChecks} />
      <Sentences label="Reasons" of={recommendation.reasons} />
      <Sentences label="It lacks" of={recommendation.lacks} />
      <p>
        <small>Relies on the rule</small> <strong title={rule}>{ruleName(rule)}</strong>
      </p>
      <ul className="evidence" aria-label="Evidence">
        {evidence.map((item) => (
          <li key={item.id}>
            <EvidenceLink evidence={item} />
          </li>
        ))}
      </ul>
      <details>
        <summary>Draft reply</summary>
        <Preview label="Only a draft. It is not sent" text={recommendation.draftReply} />
      </details>
    </>
  );
}

function PaymentCheckPanel({ payments }: PaymentCheck): ReactNode {
  const day = (time: string): string =>
    new Date(time).toLocaleDateString(undefined, { dateStyle: 'medium' });
  return (
    <Panel title="At the provider" look="verified" anchor="payment-check">
      {!payments && <p className="muted">The payment provider could not be asked.</p>}
      <ul className="rows">
        {payments?.map(
          ({
            transactionId,
            status,
            method,
            chargedAt,
            settlementDate,
            currency,
            refundableMinor,
          }) => {
            const dates = [
              chargedAt && `charged ${day(chargedAt)}`,
              settlementDate &&
                `${status === 'settled' ? 'settled' : 'settles'} ${day(settlementDate)}`,
            ];
            return (
              <Entry
                key={transactionId}
                amount={currency ? `${money(refundableMinor, currency)} refundable` : ''}
                note={[method, ...dates].filter(Boolean).join(' · ')}
              >
                {transactionId}{' '}
                <Badge tone={status === 'settled' ? 'good' : 'warning'}>{inWords(status)}</Badge>
              </Entry>
            );
          },
        )}
      </ul>
    </Panel>
  );
}

/** Read apart from the case, which never waits for it. Advice on an earlier review is not shown. */
function useInvestigation({ conversation, proposal }: CaseFile): Investigation | undefined {
  const caseId = conversation.case.id;
  const approvalId = proposal?.approvals.at(-1)?.id;
  const { data } = useQuery({
    queryKey: ['case', caseId, 'investigation', approvalId],
    queryFn: () => nullOn(404, request<Investigation>('GET', `${casePath(caseId)}/investigation`)),
    enabled: approvalId !== undefined,
    refetchInterval: ({ state }) =>
      state.data?.approvalId === approvalId && state.data?.recommendation ? false : liveMs / 3,
  });
  return data && data.approvalId === approvalId ? data : undefined;
}

export function InvestigationPanel({ file }: { file: CaseFile }): ReactNode {
  const investigation = useInvestigation(file);
  if (!investigation) return null;
  const { phase, stopped, recommendation } = investigation;
  const isCurrent = file.pending !== undefined || !recommendation;
  return (
    <Panel title="Recommendation" aside={isCurrent && <Badge>{phases[phase]}</Badge>}>
      {stopped && <Notice tone="warning">{stops[stopped]}, so the rules made this.</Notice>}
      {recommendation ? (
        <Advice recommendation={recommendation} />
      ) : (
        <p className="muted">You can decide without waiting for it.</p>
      )}
    </Panel>
  );
}

export function ProviderPanel({ file }: { file: CaseFile }): ReactNode {
  const paymentCheck = useInvestigation(file)?.recommendation?.paymentCheck;
  return paymentCheck && <PaymentCheckPanel {...paymentCheck} />;
}
