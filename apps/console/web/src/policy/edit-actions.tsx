import type { Publication } from '@makegood/contracts';
import { useState, type ReactNode } from 'react';
import { useLocation } from 'wouter';
import { actsAs, useSession } from '../access/session.js';
import { refresh } from '../api/cache.js';
import { request } from '../api/request.js';
import { publicationPath } from '../publications/publications.js';
import { Button } from '../ui/button.js';
import { ConfirmButton } from '../ui/confirm-button.js';
import { Input } from '../ui/fields.js';
import { FormDialog } from '../ui/forms.js';
import { discardEdits, draftOf, type Editing } from './edits.js';

export function EditActions({ editing }: { editing: Editing }): ReactNode {
  const session = useSession();
  const [, navigate] = useLocation();
  const [isSaving, setSaving] = useState(false);

  const save = async (note: string): Promise<void> => {
    const draft = draftOf(editing.changes, note);
    const { number } = await request<Publication>('POST', '/v1/publications', draft);
    discardEdits(session);
    refresh('publications');
    navigate(publicationPath(number));
  };

  return (
    <div className="toolbar">
      <ConfirmButton
        label="Discard edits"
        look="quiet"
        disabled={!editing.isChanged}
        title="Discard your edits"
        about="The editor goes back to the publication in force."
        submit="Discard"
        onConfirm={() => discardEdits(session)}
      />
      {actsAs(session, 'admin') ? (
        <Button look="primary" disabled={!editing.isChanged} onPress={() => setSaving(true)}>
          Save as a draft
        </Button>
      ) : (
        <small>Only an admin can save a draft.</small>
      )}
      {isSaving && (
        <FormDialog
          title="Save as a draft"
          about="A draft decides nothing until it is published."
          submit="Save"
          onSubmit={(typed) => save(typed('note'))}
          onClose={() => setSaving(false)}
        >
          <Input label="Note" hint="What changes, and why." name="note" maxLength={1000} required />
        </FormDialog>
      )}
    </div>
  );
}
