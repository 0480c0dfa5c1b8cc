import type { PublicationSummary, Signature } from '@makegood/contracts';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { controlsQuery } from '../operations/controls.js';
import { Badge, type Tone } from '../ui/notices.js';
import { Time } from '../ui/time.js';

const statuses: Record<PublicationSummary['status'], [label: string, tone: Tone]> = {
  draft: ['Draft', 'accent'],
  in_force: ['In force', 'good'],
  retired: ['Retired', 'neutral'],
};

export function useIsHeld(number: number): boolean {
  return useQuery(controlsQuery).data?.heldPublications.includes(number) ?? false;
}

export function awaitsSignOff({ needsSignOff, signedOff }: PublicationSummary): boolean {
  return needsSignOff && !signedOff;
}

export function StatusBadges({ of }: { of: PublicationSummary }): ReactNode {
  const [label, tone] = statuses[of.status];
  const isHeld = useIsHeld(of.number);
  return (
    <span className="badges nowrap">
      <Badge tone={tone}>{label}</Badge>
      {awaitsSignOff(of) && <Badge tone="warning">Needs a sign-off</Badge>}
      {of.status === 'draft' && of.signedOff && <Badge tone="good">Signed off</Badge>}
      {isHeld && <Badge tone="warning">On hold</Badge>}
    </span>
  );
}

export function Signed({ by }: { by: Signature }): ReactNode {
  return (
    <>
      <bdi>{by.name}</bdi>{' '}
      <span className="muted nowrap">
        <Time at={by.at} />
      </span>
    </>
  );
}
