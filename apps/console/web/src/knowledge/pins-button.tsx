import type { KnowledgeDocument, KnowledgePin, Page, Publication } from '@makegood/contracts';
import { useQuery } from '@tanstack/react-query';
import { Pin } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useLocation } from 'wouter';
import { actsAs, useSession } from '../access/session.js';
import { refresh } from '../api/cache.js';
import { request } from '../api/request.js';
import { publicationPath } from '../publications/publications.js';
import { Button } from '../ui/button.js';
import { Input, Select } from '../ui/fields.js';
import { FormDialog } from '../ui/forms.js';
import { Loaded } from '../ui/loaded.js';
import { audiences } from './documents.js';

interface PinsProps {
  /** Chosen from the start. */
  proposed?: KnowledgePin;
}

function choicesFor({ versions, pinnedVersion }: KnowledgeDocument): [string, string][] {
  const ready = versions.filter(({ state }) => state === 'ready');
  return ready.map(({ version, audience }) => [
    String(version),
    `Version ${version} · ${audiences[audience]}${version === pinnedVersion ? ' · in force' : ''}`,
  ]);
}

function PinsDialog({ proposed, onClose }: PinsProps & { onClose: () => void }): ReactNode {
  const [, navigate] = useLocation();
  // One page holds as many documents as a shop may have.
  const query = useQuery({
    queryKey: ['knowledge', 'all'],
    queryFn: () => request<Page<KnowledgeDocument>>('GET', '/v1/knowledge?limit=200'),
    gcTime: 0,
  });
  /** By document. An empty choice unpins it. */
  const [chosen, setChosen] = useState(
    new Map(proposed && [[proposed.document, String(proposed.version)]]),
  );

  const save = async (note: string): Promise<void> => {
    const { content } = await request<Publication>('GET', '/v1/publications/current');
    const kept = content.knowledge.filter(({ document }) => !chosen.has(document));
    const changed = [...chosen].flatMap(([document, version]) =>
      version === '' ? [] : { document, version: Number(version) },
    );
    const draft = { note, knowledge: [...kept, ...changed] };
    const { number } = await request<Publication>('POST', '/v1/publications', draft);
    refresh('publications');
    navigate(publicationPath(number));
  };

  return (
    <FormDialog
      title="Pin in a draft"
      about="Only ready versions can be pinned. Nothing changes until the draft is published."
      submit="Save as a draft"
      onSubmit={(typed) => save(typed('note'))}
      onClose={onClose}
    >
      <Loaded query={query}>
        {({ items }) =>
          items
            .filter((document) => choicesFor(document).length > 0)
            .filter(({ name }) => !proposed || name === proposed.document)
            .map((document) => (
              <Select
                key={document.name}
                label={document.name}
                value={chosen.get(document.name) ?? String(document.pinnedVersion ?? '')}
                options={[['', 'Not pinned'], ...choicesFor(document)]}
                onChange={(version) => setChosen(new Map(chosen).set(document.name, version))}
              />
            ))
        }
      </Loaded>
      <Input label="Note" hint="What changes, and why." name="note" maxLength={1000} required />
    </FormDialog>
  );
}

export function PinsButton({ proposed }: PinsProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  if (!actsAs(useSession(), 'admin')) return null;
  return (
    <>
      <Button look={proposed ? 'primary' : 'plain'} onPress={() => setOpen(true)}>
        <Pin /> Pin in a draft
      </Button>
      {isOpen && <PinsDialog proposed={proposed} onClose={() => setOpen(false)} />}
    </>
  );
}
