import type { DocumentAudience, DocumentVersion, KnowledgePin } from '@makegood/contracts';
import type { ReactNode } from 'react';
import { withQuery } from '../api/request.js';
import { Badge, type Tone } from '../ui/notices.js';

export const audiences: Record<DocumentAudience, string> = {
  staff: 'Staff only',
  customers: 'Customers',
};

const states: Record<DocumentVersion['state'], [label: string, tone: Tone]> = {
  indexing: ['Indexing', 'warning'],
  ready: ['Ready', 'good'],
  failed: ['Failed', 'bad'],
};

export function versionPath({ document, version }: KnowledgePin, passage?: string): string {
  return withQuery(`/knowledge/${document}`, { version, passage });
}

export function StateBadge({ of }: { of: DocumentVersion }): ReactNode {
  const [label, tone] = states[of.state];
  return <Badge tone={tone}>{label}</Badge>;
}
