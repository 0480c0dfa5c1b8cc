// Changes that are not saved as a draft yet. The browser keeps them, for each person of each shop.
import type { Publication, PublicationDraft, SessionView } from '@makegood/contracts';
import { useMemo, useSyncExternalStore } from 'react';
import { useSession } from '../access/session.js';
import { store, stored, survivesReload, watchStorage } from '../ui/storage.js';

const parts = ['policy', 'replies', 'model', 'classify', 'frame', 'investigate'] as const;
export type Texts = Record<(typeof parts)[number], string>;

interface Edits {
  /** The publication that was in force when they were begun. */
  begunOn: number;
  texts: Partial<Texts>;
}

export function textsOf({ content }: Publication): Texts {
  const { policy, replies, model, prompts } = content;
  return { policy, replies, model: model ?? '', ...prompts };
}

function nameFor({ shopId, id }: SessionView): string {
  return `edits.${shopId}.${id}`;
}

function editsIn(json: string | null): Edits | null {
  try {
    return JSON.parse(json ?? 'null') as Edits | null;
  } catch {
    return null;
  }
}

function changesTo(current: Publication, texts: Partial<Texts> = {}): Partial<Texts> {
  const inForce = textsOf(current);
  const changed = parts.filter((part) => (texts[part] ?? inForce[part]) !== inForce[part]);
  return Object.fromEntries(changed.map((part) => [part, texts[part]]));
}

export function editedTexts(session: SessionView, current: Publication): Texts {
  return { ...textsOf(current), ...editsIn(stored(nameFor(session)))?.texts };
}

export function edit(session: SessionView, current: Publication, change: Partial<Texts>): void {
  const before = editsIn(stored(nameFor(session)));
  const texts = changesTo(current, { ...before?.texts, ...change });
  const edits: Edits = { begunOn: before?.begunOn ?? current.number, texts };
  store(nameFor(session), Object.keys(texts).length > 0 ? JSON.stringify(edits) : null);
}

export function discardEdits(session: SessionView): void {
  store(nameFor(session), null);
}

export interface Editing {
  texts: Texts;
  /** Those that differ from the publication in force. */
  changes: Partial<Texts>;
  isChanged: boolean;
  begunOn: number;
  isKept: boolean;
}

export function useEditing(current: Publication): Editing {
  const name = nameFor(useSession());
  const json = useSyncExternalStore(watchStorage, () => stored(name));
  return useMemo(() => {
    const edits = editsIn(json);
    const changes = changesTo(current, edits?.texts);
    return {
      texts: { ...textsOf(current), ...changes },
      changes,
      isChanged: Object.keys(changes).length > 0,
      begunOn: edits?.begunOn ?? current.number,
      isKept: survivesReload(name),
    };
  }, [current, json, name]);
}

export function draftOf(changes: Partial<Texts>, note: string): PublicationDraft {
  const { policy, replies, model, classify, frame, investigate } = changes;
  return {
    note,
    policy,
    replies,
    model: model === undefined ? undefined : model.trim() || null,
    prompts: { classify, frame, investigate },
  };
}
