import type { Share } from '@makegood/contracts';
import type { ReactNode } from 'react';
import { countOf, shareInPercent } from '../ui/figures.js';

export interface Figure {
  value: string;
  note?: string;
}

export function shareFigure(share: Share, counts: string): Figure {
  return { value: shareInPercent(share), note: `${countOf(share)} ${counts}` };
}

export function FigureList({ of }: { of: Record<string, Figure> }): ReactNode {
  return (
    <dl className="figures">
      {Object.entries(of).map(([term, { value, note }]) => (
        <div key={term}>
          <dt>{term}</dt>
          <dd>
            <strong>{value}</strong>
            {note && <small>{note}</small>}
          </dd>
        </div>
      ))}
    </dl>
  );
}
