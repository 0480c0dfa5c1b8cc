import type { BundleScope, Checkpoint, LatestCheckpoint } from '@makegood/contracts';
import { useMutation, useQuery } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { refresh, slowMs } from '../api/cache.js';
import { request, requestFile } from '../api/request.js';
import { periodInWords } from '../report/scope.js';
import { Button } from '../ui/button.js';
import { Loaded } from '../ui/loaded.js';
import { Failure } from '../ui/notices.js';
import { Details, Panel } from '../ui/page.js';
import { Time } from '../ui/time.js';
import { saveFile } from './save-file.js';

async function saveCheckpoint(): Promise<void> {
  const checkpoint = await request<Checkpoint>('POST', '/v1/audit/checkpoints');
  const name = `checkpoint-${checkpoint.shopId}-${checkpoint.position}.json`;
  saveFile(name, new Blob([`${JSON.stringify(checkpoint, null, 2)}\n`]));
}

async function saveBundle(scope: BundleScope): Promise<void> {
  const name = scope.caseId ? `case-${scope.caseId}.jsonl` : 'trail.jsonl';
  saveFile(name, await requestFile('/v1/audit/bundles', scope));
}

const onSettled = (): void => refresh('checkpoint');

export function CheckpointPanel(): ReactNode {
  const latest = useQuery({
    queryKey: ['checkpoint'],
    queryFn: () => request<LatestCheckpoint>('GET', '/v1/audit/checkpoints/latest'),
    refetchInterval: slowMs,
  });
  const { mutate, isPending, error } = useMutation({ mutationFn: saveCheckpoint, onSettled });
  return (
    <Panel
      title="Latest checkpoint"
      aside={
        <Button busy={isPending} onPress={() => mutate()}>
          <Download /> Sign and save
        </Button>
      }
    >
      <Loaded query={latest}>
        {({ checkpoint }) =>
          checkpoint ? (
            <Details
              of={{
                Signed: (
                  <>
                    Record {checkpoint.position.toLocaleString()}, <Time at={checkpoint.time} />
                  </>
                ),
                Hash: <pre>{checkpoint.hash}</pre>,
                'Public key': <pre>{checkpoint.publicKey}</pre>,
              }}
            />
          ) : (
            <p className="muted">None yet. One is signed each minute in which the trail grows.</p>
          )
        }
      </Loaded>
      <Failure error={error} />
    </Panel>
  );
}

function contentsInWords(scope: BundleScope): string {
  if (scope.caseId) return 'Every record of this case, and no other.';
  if (scope.from ?? scope.to) return `${periodInWords(scope)}: every record of the shop.`;
  return 'The whole trail. Search for a case or for days to get less.';
}

/** Without a scope, the search has a mistake in it. */
export function BundlePanel({ scope }: { scope?: BundleScope }): ReactNode {
  const { mutate, isPending, error } = useMutation({ mutationFn: saveBundle, onSettled });
  return (
    <Panel
      title="Evidence bundle"
      aside={
        <Button busy={isPending} disabled={!scope} onPress={() => scope && mutate(scope)}>
          <Download /> Download
        </Button>
      }
    >
      {scope && <p>{contentsInWords(scope)}</p>}
      <p className="muted">
        Check it anywhere with <span className="code">makegood audit verify FILE</span>.
      </p>
      <Failure error={error} />
    </Panel>
  );
}
