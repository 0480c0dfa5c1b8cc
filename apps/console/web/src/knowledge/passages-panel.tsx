import type { DocumentVersion, Page, Passage } from '@makegood/contracts';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { request, withQuery } from '../api/request.js';
import { Button } from '../ui/button.js';
import { Loaded, Loading } from '../ui/loaded.js';
import { Notice } from '../ui/notices.js';
import { Panel } from '../ui/page.js';
import { counted } from '../ui/words.js';

const pageSize = 50;

interface PassagesProps {
  of: DocumentVersion;
  /** The id of the passage that a link has led to. */
  linked: string | null;
}

/** A passage's id ends in its number, and the list's cursor is the number of those before. */
function cursorFor(linked: string | null, passages: number): number {
  const number = Number(linked?.split('.').at(-1));
  return number >= 1 && number <= passages ? Math.floor((number - 1) / pageSize) * pageSize : 0;
}

function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'center' });
}

function Passages({ of, linked }: PassagesProps): ReactNode {
  const total = of.passages ?? 0;
  const [cursor, setCursor] = useState(cursorFor(linked, total));
  const path = withQuery(`/v1/knowledge/${of.document}/versions/${of.version}/passages`, {
    cursor,
    limit: pageSize,
  });
  const query = useQuery({
    queryKey: ['passages', path],
    queryFn: () => request<Page<Passage>>('GET', path),
    staleTime: Infinity,
  });
  return (
    <>
      {total > pageSize && (
        <div className="toolbar">
          <span className="grow muted">
            {cursor + 1} to {Math.min(cursor + pageSize, total)}
          </span>
          <Button disabled={cursor === 0} onPress={() => setCursor(cursor - pageSize)}>
            Earlier
          </Button>
          <Button
            disabled={cursor + pageSize >= total}
            onPress={() => setCursor(cursor + pageSize)}
          >
            Later
          </Button>
        </div>
      )}
      <Loaded query={query}>
        {({ items }) => (
          <ol className="passages">
            {items.map(({ id, heading, text }) => (
              <li key={id} aria-current={id === linked} ref={id === linked ? reveal : undefined}>
                {heading && <h3 dir="auto">{heading}</h3>}
                <p className="prose" dir="auto">
                  {text}
                </p>
              </li>
            ))}
          </ol>
        )}
      </Loaded>
    </>
  );
}

export function PassagesPanel({ of, linked }: PassagesProps): ReactNode {
  const { version, state, reason, passages, embeddedPassages } = of;
  const embedded = embeddedPassages > 0 && `, ${embeddedPassages.toLocaleString()} embedded`;
  const size = passages !== null && (
    <span className="muted">
      {counted(passages, 'passage')}
      {embedded}
    </span>
  );
  return (
    <Panel title={`Version ${version}`} aside={size}>
      {state === 'indexing' && <Loading />}
      {state === 'failed' && <Notice tone="bad">{reason}</Notice>}
      {state === 'ready' && <Passages key={`${version}/${linked}`} of={of} linked={linked} />}
    </Panel>
  );
}
