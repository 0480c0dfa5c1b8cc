import { MessageSquareQuote } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge } from '../ui/notices.js';
import { Details, Panel } from '../ui/page.js';
import { inWords } from '../ui/words.js';
import { lineName, type CaseFile } from './case-file.js';

function itemsAskedFor(file: CaseFile): string | undefined {
  const items = file.proposal?.claims.items;
  if (items === 'all') return 'The whole order';
  return items?.map(({ lineId, quantity }) => `${quantity} × ${lineName(file, lineId)}`).join(', ');
}

export function ClaimsPanel({ file }: { file: CaseFile }): ReactNode {
  const { reading, case: view } = file.conversation;
  if (!reading) return null;
  const claims = file.proposal?.claims;
  const { reason, confidence } = claims ?? reading;
  const reader = reading.model ?? 'The built-in classifier';
  return (
    <Panel
      title="The customer’s claims"
      look="claimed"
      aside={
        <Badge tone="warning">
          <MessageSquareQuote /> Not verified
        </Badge>
      }
    >
      <Details
        of={{
          Wants: inWords(reading.intent),
          Reason: reason ? inWords(reason) : 'None given',
          Order: !file.proposal && view.orderRef,
          Items: itemsAskedFor(file),
          Objects: claims?.disputed && 'Disputes a denial, or changed the reason',
          'Read by': `${reader}, ${Math.round(confidence * 100)}% sure`,
        }}
      />
    </Panel>
  );
}
