import type { Publication } from '@makegood/contracts';
import { useQuery } from '@tanstack/react-query';
import { useEffect, useRef, type ReactNode } from 'react';
import { Link, useSearchParams } from 'wouter';
import { actsAs, useSession } from '../access/session.js';
import { PolicyTabs } from '../publications/policy-tabs.js';
import { publicationPath, publicationQuery } from '../publications/publications.js';
import { Loaded } from '../ui/loaded.js';
import { Badge, Notice } from '../ui/notices.js';
import { Page } from '../ui/page.js';
import { BacktestPanel } from './backtest-panel.js';
import { ChecksPanel, usePolicyCheck } from './checks-panel.js';
import { EditActions } from './edit-actions.js';
import { edit, useEditing, type Texts } from './edits.js';
import { TrialPanel } from './trial-panel.js';
import { WordingFields } from './wording-fields.js';
import { YamlEditor, type EditorHandle } from './yaml-editor.js';

function Workbench({ current }: { current: Publication }): ReactNode {
  const session = useSession();
  const [search] = useSearchParams();
  const editing = useEditing(current);
  const { policy } = editing.texts;
  const check = usePolicyCheck(policy);
  const editor = useRef<EditorHandle>(null);
  const onEdit = (change: Partial<Texts>): void => edit(session, current, change);

  const linkedLine = Number(search.get('line'));
  useEffect(() => {
    if (Number.isInteger(linkedLine) && linkedLine > 0) editor.current?.goToLine(linkedLine);
  }, [linkedLine]);

  const inForce = <Link href={publicationPath(current.number)}>Publication {current.number}</Link>;
  return (
    <>
      <div className="toolbar">
        <PolicyTabs />
        <p className="grow badges">
          <span className="muted">{inForce} is in force.</span>
          {editing.isChanged && <Badge tone="accent">Unsaved edits</Badge>}
        </p>
        <EditActions editing={editing} />
      </div>
      {editing.isChanged && editing.begunOn !== current.number && (
        <Notice tone="warning">
          <span>
            {inForce} came into force after you began on publication {editing.begunOn}. Your edits
            may undo what it changed, so read the draft’s comparison before you publish.
          </span>
        </Notice>
      )}
      {editing.isChanged && !editing.isKept && (
        <Notice tone="warning">This browser cannot keep your edits. A reload loses them.</Notice>
      )}
      <div className="two-columns">
        <YamlEditor
          ref={editor}
          label="Policy file"
          text={policy}
          mistakes={check.data?.mistakes}
          onChange={(text) => onEdit({ policy: text })}
        />
        <div className="stack">
          <ChecksPanel check={check} goToLine={(line) => editor.current?.goToLine(line)} />
          <TrialPanel key={search.get('case')} policy={policy} />
          <BacktestPanel key={current.number} of={{ policy }} />
          {actsAs(session, 'admin') && <WordingFields editing={editing} onEdit={onEdit} />}
        </div>
      </div>
    </>
  );
}

export function PolicyPage(): ReactNode {
  const query = useQuery(publicationQuery('current'));
  return (
    <Page
      title="Policy"
      about="Edit it, try it and backtest it. Nothing changes until you publish."
    >
      <Loaded query={query}>{(current) => <Workbench current={current} />}</Loaded>
    </Page>
  );
}
