import type { ReactNode } from 'react';
import { Input, TextArea } from '../ui/fields.js';
import { Badge } from '../ui/notices.js';
import type { Editing, Texts } from './edits.js';

interface WordingFieldsProps {
  editing: Editing;
  onEdit: (change: Partial<Texts>) => void;
}

/** The rest of what a publication pins. */
export function WordingFields({ editing, onEdit }: WordingFieldsProps): ReactNode {
  const field = (
    part: keyof Texts,
  ): { value: string; onChange: (event: { target: { value: string } }) => void } => ({
    value: editing.texts[part],
    onChange: ({ target }) => onEdit({ [part]: target.value }),
  });
  const isEdited = Object.keys(editing.changes).some((part) => part !== 'policy');
  return (
    <details className="panel">
      <summary>
        <strong>Replies, model and prompts</strong>{' '}
        {isEdited && <Badge tone="accent">Edited</Badge>}
      </summary>
      <div className="stack">
        <TextArea
          label="Replies file"
          hint="YAML. Wherever it has no wording, the built-in wording stands."
          className="code"
          rows={8}
          spellCheck={false}
          {...field('replies')}
        />
        <Input
          label="Model"
          hint="Its name at the shop’s model address. Left empty, the built-in classifier works alone."
          maxLength={255}
          {...field('model')}
        />
        <TextArea
          label="Prompt for reading a message"
          rows={6}
          maxLength={20_000}
          {...field('classify')}
        />
        <TextArea
          label="Prompt for framing a reply"
          rows={6}
          maxLength={20_000}
          {...field('frame')}
        />
        <TextArea
          label="Prompt for investigating a case"
          rows={6}
          maxLength={20_000}
          {...field('investigate')}
        />
      </div>
    </details>
  );
}
