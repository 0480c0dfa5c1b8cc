import type { Comparison } from '@makegood/contracts';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { request, withQuery } from '../api/request.js';
import { Loaded } from '../ui/loaded.js';
import { Panel } from '../ui/page.js';
import { inWords } from '../ui/words.js';

function DiffLine({ line }: { line: string }): ReactNode {
  if (line.startsWith('+')) return <ins>{line}</ins>;
  if (line.startsWith('-')) return <del>{line}</del>;
  return <span className={line.startsWith('@@') ? 'hunk' : undefined}>{line}</span>;
}

interface ComparisonPanelProps {
  title: string;
  number: number;
  other: number;
}

export function ComparisonPanel({ title, number, other }: ComparisonPanelProps): ReactNode {
  const path = withQuery(`/v1/publications/${number}/comparison`, { with: other });
  const query = useQuery({
    queryKey: ['comparison', path],
    queryFn: () => request<Comparison>('GET', path),
    staleTime: Infinity,
  });
  return (
    <Panel title={title}>
      <Loaded query={query}>
        {({ parts }) =>
          parts.length === 0 ? (
            <p className="muted">Nothing differs.</p>
          ) : (
            parts.map(({ part, lines }) => (
              <figure key={part} className="diff">
                <figcaption>{inWords(part)}</figcaption>
                <pre>
                  {lines.map((line, index) => (
                    <DiffLine key={index} line={line} />
                  ))}
                </pre>
              </figure>
            ))
          )
        }
      </Loaded>
    </Panel>
  );
}
