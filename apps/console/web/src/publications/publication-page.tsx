import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link, useParams } from 'wouter';
import { actsAs, useSession } from '../access/session.js';
import { withQuery } from '../api/request.js';
import { versionPath } from '../knowledge/documents.js';
import { BacktestPanel } from '../policy/backtest-panel.js';
import { Loaded } from '../ui/loaded.js';
import { Notice } from '../ui/notices.js';
import { Details, Page, Panel } from '../ui/page.js';
import {
  EditCopyButton,
  HoldButton,
  isStale,
  PublishButton,
  RollBackButton,
  SignOffButton,
  type BesideCurrent,
} from './actions.js';
import { ComparisonPanel } from './comparison-panel.js';
import { PolicyTabs } from './policy-tabs.js';
import { publicationPath, publicationQuery } from './publications.js';
import { awaitsSignOff, Signed, StatusBadges } from './status.js';

function Actions(props: BesideCurrent): ReactNode {
  const session = useSession();
  const { publication } = props;
  const { number, status, signedOff, drafted } = publication;
  const isAdmin = actsAs(session, 'admin');
  const maySignOff = session.senior && session.id !== drafted.id && !signedOff;
  return (
    <div className="toolbar pushed">
      {status !== 'in_force' && <EditCopyButton {...props} />}
      {status === 'draft' && maySignOff && <SignOffButton number={number} />}
      {isAdmin && status !== 'draft' && <HoldButton number={number} />}
      {isAdmin && status === 'in_force' && <RollBackButton from={publication} />}
      {isAdmin && status !== 'in_force' && <PublishButton {...props} />}
    </div>
  );
}

function Record({ publication }: Pick<BesideCurrent, 'publication'>): ReactNode {
  const { number, note, basedOn, drafted, signedOff, published, policyVersion } = publication;
  return (
    <Panel title="Record" aside={<StatusBadges of={publication} />}>
      <p className="prose" dir="auto">
        {note}
      </p>
      <Details
        of={{
          Drafted: <Signed by={drafted} />,
          From: basedOn && <Link href={publicationPath(basedOn)}>Publication {basedOn}</Link>,
          'Signed off': signedOff && <Signed by={signedOff} />,
          Published: published && <Signed by={published} />,
          Model: publication.content.model ?? 'The built-in classifier',
          Knowledge: publication.content.knowledge.length > 0 && (
            <ul>
              {publication.content.knowledge.map((pin) => (
                <li key={pin.document}>
                  <Link href={versionPath(pin)}>
                    {pin.document}, version {pin.version}
                  </Link>
                </li>
              ))}
            </ul>
          ),
          'Policy version': <span title={policyVersion}>{policyVersion.slice(0, 12)}</span>,
          Cases: published && (
            <Link href={withQuery('/cases', { publication: number })}>Those that ran under it</Link>
          ),
        }}
      />
    </Panel>
  );
}

function PublicationScreen(props: BesideCurrent): ReactNode {
  const { publication, current } = props;
  const { number, basedOn } = publication;
  const isInForce = number === current.number;
  const other = isInForce ? basedOn : current.number;
  return (
    <>
      <div className="toolbar">
        <PolicyTabs />
        <Actions {...props} />
      </div>
      {awaitsSignOff(publication) && (
        <Notice tone="accent">
          Before it can be published, a senior reviewer or an admin other than its author has to
          sign it off.
        </Notice>
      )}
      {isStale(props) && !isInForce && (
        <Notice tone="warning">
          Publication {current.number} came into force after this was drafted. The comparison shows
          all that publishing would change, and undo.
        </Notice>
      )}
      <div className="two-columns">
        <div className="stack">
          {other !== null && (
            <ComparisonPanel
              title={`Changes from publication ${other}${isInForce ? '' : ', which is in force'}`}
              number={number}
              other={other}
            />
          )}
          <details className="panel" open={other === null}>
            <summary>
              <strong>Its whole policy</strong>
            </summary>
            <pre>{publication.content.policy}</pre>
          </details>
        </div>
        <div className="stack">
          <Record publication={publication} />
          {!isInForce && <BacktestPanel key={current.number} of={{ publication: number }} />}
        </div>
      </div>
    </>
  );
}

export function PublicationPage(): ReactNode {
  const { number } = useParams<{ number: string }>();
  const query = useQuery(publicationQuery(number));
  const currentQuery = useQuery(publicationQuery('current'));
  return (
    <Page
      title={`Publication ${number}`}
      about="A policy, its replies, documents, a model and its prompts, pinned together."
    >
      <Loaded query={query}>
        {(publication) => (
          <Loaded query={currentQuery}>
            {(current) => <PublicationScreen publication={publication} current={current} />}
          </Loaded>
        )}
      </Loaded>
    </Page>
  );
}
