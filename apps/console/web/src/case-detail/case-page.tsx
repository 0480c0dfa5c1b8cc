import type { ApprovalView } from '@makegood/contracts';
import { useQuery } from '@tanstack/react-query';
import { ChevronDown, ChevronUp } from 'lucide-react';
import { useEffect, useRef, type ReactNode } from 'react';
import { useLocation, useParams } from 'wouter';
import { actsAs, useSession } from '../access/session.js';
import { queryClient } from '../api/cache.js';
import type { List } from '../api/lists.js';
import { queuePath, useFilters, useQueue } from '../review-queue/queue.js';
import { around, nextTurn } from '../review-queue/turns.js';
import { SpotCheckPanel } from '../spot-checks/answering.js';
import { Button } from '../ui/button.js';
import { Loaded, Loading } from '../ui/loaded.js';
import { Details, Page, Panel } from '../ui/page.js';
import { useShortcut } from '../ui/shortcuts.js';
import { Time } from '../ui/time.js';
import { inWords } from '../ui/words.js';
import { caseFileQuery, caseQuery, type CaseFile } from './case-file.js';
import { CaseHead, titleOf } from './case-head.js';
import { ClaimsPanel } from './claims-panel.js';
import { ConversationPanel } from './conversation-panel.js';
import { DecisionBar } from './decision-bar.js';
import {
  decisionOf,
  PolicyPanel,
  RefundsPanel,
  ReplyPanel,
  ReviewsPanel,
} from './decision-panels.js';
import { FactsPanels } from './facts-panels.js';
import { InvestigationPanel, ProviderPanel } from './investigation-panel.js';
import { escalationName, StateBadge } from './states.js';
import { Trail } from './trail.js';

interface CaseScreenProps {
  file: CaseFile;
  steps?: ReactNode;
  moveOn?: () => void;
}

function CaseScreen({ file, steps, moveOn }: CaseScreenProps): ReactNode {
  return (
    <>
      <div className="page">
        <CaseHead file={file} steps={steps} />
        <div className="case-columns">
          <div className="stack">
            <ConversationPanel conversation={file.conversation} />
            <InvestigationPanel file={file} />
            <ClaimsPanel file={file} />
          </div>
          <div className="stack">
            <FactsPanels file={file} />
            <ProviderPanel file={file} />
          </div>
          <div className="stack">
            {file.conversation.case.refunds.length > 0 && (
              <SpotCheckPanel caseId={file.conversation.case.id} />
            )}
            <RefundsPanel refunds={file.conversation.case.refunds} />
            <ReviewsPanel file={file} />
            <PolicyPanel view={file.conversation.case} decision={decisionOf(file)} />
            <ReplyPanel file={file} />
          </div>
        </div>
      </div>
      <DecisionBar file={file} moveOn={moveOn} />
    </>
  );
}

function CaseInQueue({ file, queue }: { file: CaseFile; queue: List<ApprovalView> }): ReactNode {
  const session = useSession();
  const [, navigate] = useLocation();
  const filters = useFilters();
  const approvals = queue.data ?? [];
  const place = file.proposal?.approvals.at(-1);
  const { before, after } = place ? around(approvals, place) : { before: [], after: approvals };
  const next = nextTurn(approvals, session, place);

  const nextCaseId = next?.caseId;
  useEffect(() => {
    if (nextCaseId) void queryClient.prefetchQuery(caseFileQuery(nextCaseId));
  }, [nextCaseId]);

  const { hasNextPage, fetchNextPage } = queue;
  const needsMore = hasNextPage && !nextTurn(after, session);
  useEffect(() => {
    if (needsMore) void fetchNextPage();
  }, [needsMore, fetchNextPage]);

  // A decision is answered later, when the queue has changed or the reviewer has gone elsewhere.
  const onward = useRef<string | null>(null);
  useEffect(() => {
    onward.current = queuePath(filters, next);
    return () => {
      onward.current = null;
    };
  });
  const moveOn = (): void => {
    if (onward.current) navigate(onward.current);
  };

  useShortcut('u', () => navigate(queuePath(filters)));
  const steps = (
    [
      ['Previous case', 'K', before.at(-1), ChevronUp],
      ['Next case', 'J', after[0], ChevronDown],
    ] as const
  ).map(([label, key, to, Icon]) => (
    <Button
      key={key}
      aria-label={label}
      shortcut={key}
      disabled={!to}
      onPress={() => navigate(queuePath(filters, to))}
    >
      <Icon />
    </Button>
  ));
  return <CaseScreen file={file} steps={steps} moveOn={moveOn} />;
}

function useCaseId(): string {
  return useParams<{ caseId: string }>().caseId;
}

/** A case that was opened from the queue. It waits for the queue, to know which case is next. */
export function ReviewPage(): ReactNode {
  const query = useQuery(caseFileQuery(useCaseId()));
  const queue = useQueue(useFilters());
  if (!queue.isFetched) return <Loading />;
  return <Loaded query={query}>{(file) => <CaseInQueue file={file} queue={queue} />}</Loaded>;
}

function WholeCase(): ReactNode {
  const query = useQuery(caseFileQuery(useCaseId()));
  return <Loaded query={query}>{(file) => <CaseScreen file={file} />}</Loaded>;
}

/** For the roles that may not read what the customer wrote. */
function CaseRecord(): ReactNode {
  const session = useSession();
  const query = useQuery(caseQuery(useCaseId()));
  return (
    <Loaded query={query}>
      {(view) => (
        <Page title={titleOf(view)}>
          <div className="two-columns">
            <div className="stack">
              <Panel title="Case" aside={<StateBadge state={view.state} />}>
                <Details
                  of={{
                    Ticket: view.ticketId,
                    'Customer says': view.reason && (
                      <span className="claim">{inWords(view.reason)}</span>
                    ),
                    'With a person': view.escalation && escalationName(view.escalation),
                    'Personal data erased': view.erasedAt && <Time at={view.erasedAt} />,
                    Updated: <Time at={view.updatedAt} />,
                  }}
                />
              </Panel>
              <RefundsPanel refunds={view.refunds} />
            </div>
            <PolicyPanel view={view} decision={view.decision} />
          </div>
          {actsAs(session, 'auditor') && <Trail caseId={view.id} />}
        </Page>
      )}
    </Loaded>
  );
}

export function CasePage(): ReactNode {
  return actsAs(useSession(), 'reviewer') ? <WholeCase /> : <CaseRecord />;
}
