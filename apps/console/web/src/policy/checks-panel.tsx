import type { PolicyCheck } from '@makegood/contracts';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { CircleCheck, CircleX } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { request } from '../api/request.js';
import { Button } from '../ui/button.js';
import { Loaded, type Reading } from '../ui/loaded.js';
import { Badge } from '../ui/notices.js';
import { Panel } from '../ui/page.js';
import { counted } from '../ui/words.js';

const typingPauseMs = 300;

export interface Checking extends Reading<PolicyCheck> {
  /** Until then, `data` is about an earlier text. */
  isCurrent: boolean;
}

export function usePolicyCheck(text: string): Checking {
  const [policy, setPolicy] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setPolicy(text), typingPauseMs);
    return () => clearTimeout(timer);
  }, [text]);
  const { data, error, refetch, isPlaceholderData } = useQuery({
    queryKey: ['policy-check', policy],
    queryFn: () =>
      request<PolicyCheck>('POST', '/v1/policy/check', { policy }, { isCalculation: true }),
    placeholderData: keepPreviousData,
    staleTime: Infinity,
    gcTime: 0,
  });
  return { data, error, refetch, isCurrent: policy === text && !isPlaceholderData };
}

type Examples = PolicyCheck['examples'];

function failing(examples: Examples): Examples {
  return examples.filter(({ differences }) => differences.length > 0);
}

function Summary({ check }: { check: Checking }): ReactNode {
  if (!check.data) return null;
  if (!check.isCurrent) return <Badge>Checking…</Badge>;
  const { mistakes, examples } = check.data;
  const failed = failing(examples).length;
  if (mistakes.length > 0) return <Badge tone="bad">{counted(mistakes.length, 'mistake')}</Badge>;
  if (failed > 0) return <Badge tone="bad">{counted(failed, 'failing example')}</Badge>;
  return <Badge tone="good">No mistakes</Badge>;
}

function ExampleList({ label, examples }: { label: string; examples: Examples }): ReactNode {
  return (
    <ul className="rules" aria-label={label}>
      {examples.map(({ name, differences }, index) => (
        <li key={index}>
          {differences.length > 0 ? (
            <span className="bad" role="img" aria-label="Fails">
              <CircleX />
            </span>
          ) : (
            <span className="good" role="img" aria-label="Passes">
              <CircleCheck />
            </span>
          )}
          <div>
            {name}
            {differences.map((difference) => (
              <p key={difference} className="muted">
                {difference}
              </p>
            ))}
          </div>
        </li>
      ))}
    </ul>
  );
}

function ExampleResults({ examples }: { examples: Examples }): ReactNode {
  const failed = failing(examples);
  const passed = examples.filter((example) => !failed.includes(example));
  if (examples.length === 0) {
    return (
      <p className="muted">
        It has no examples. List cases under <span className="code">examples</span>, and they are
        run as you type.
      </p>
    );
  }
  return (
    <>
      {failed.length > 0 && <ExampleList label="Failing examples" examples={failed} />}
      {passed.length > 0 && (
        <details>
          <summary>
            {passed.length} of {counted(examples.length, 'example')} passed
          </summary>
          <ExampleList label="Passing examples" examples={passed} />
        </details>
      )}
    </>
  );
}

interface ChecksPanelProps {
  check: Checking;
  goToLine: (line: number) => void;
}

export function ChecksPanel({ check, goToLine }: ChecksPanelProps): ReactNode {
  const summary = (
    <span role="status">
      <Summary check={check} />
    </span>
  );
  return (
    <Panel title="Checks" aside={summary}>
      <Loaded query={check}>
        {({ mistakes, examples }) =>
          mistakes.length === 0 ? (
            <ExampleResults examples={examples} />
          ) : (
            <ul className="mistakes" aria-label="Mistakes">
              {mistakes.map(({ line, message }, index) => (
                <li key={index}>
                  <Button look="quiet" onPress={() => goToLine(line ?? 1)}>
                    <strong>{line === null ? 'File' : `Line ${line}`}</strong>{' '}
                    <span className="prose">{message}</span>
                  </Button>
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
    </Panel>
  );
}
