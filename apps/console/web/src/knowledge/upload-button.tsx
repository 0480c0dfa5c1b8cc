import type { DocumentAudience, KnowledgeDocument, Upload } from '@makegood/contracts';
import { Upload as UploadIcon } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useLocation } from 'wouter';
import { actsAs, useSession } from '../access/session.js';
import { refresh } from '../api/cache.js';
import { request, withQuery } from '../api/request.js';
import { Button } from '../ui/button.js';
import { Input, Select } from '../ui/fields.js';
import { FormDialog } from '../ui/forms.js';
import { announce } from '../ui/toasts.js';
import { audiences, versionPath } from './documents.js';

const maxBytes = 20 * 1024 * 1024;

const audienceHints: Record<DocumentAudience, string> = {
  staff: 'It is never quoted to a customer.',
  customers: 'Once it is pinned, any passage of it may be quoted to a customer, word for word.',
};

/** "Return Policy.pdf" becomes "return-policy". */
function nameFor({ name }: File): string {
  const plain = name
    .replace(/\.\w+$/, '')
    .normalize('NFKD')
    .replace(/\p{M}/gu, '');
  return (plain.toLowerCase().match(/[a-z0-9]+/g) ?? []).join('-').slice(0, 63);
}

interface UploadProps {
  /** The document of which it is a new version. */
  to?: KnowledgeDocument;
}

function UploadDialog({ to, onClose }: UploadProps & { onClose: () => void }): ReactNode {
  const [, navigate] = useLocation();
  const [file, setFile] = useState<File>();
  const [typedName, setTypedName] = useState(to?.name);
  const [audience, setAudience] = useState(to?.audience ?? 'staff');
  const name = typedName ?? (file ? nameFor(file) : '');

  const send = async (): Promise<void> => {
    if (file && file.size > maxBytes) throw new Error('The file is larger than 20 MB.');
    const path = withQuery(`/v1/knowledge/${encodeURIComponent(name)}`, { audience });
    const upload = await request<Upload>('PUT', path, file);
    if (!upload.isNew) announce(`Version ${upload.version} holds this file already`);
    refresh('knowledge');
    onClose();
    navigate(versionPath(upload));
  };

  return (
    <FormDialog
      title={to ? `Upload a new version of ${to.name}` : 'Upload a document'}
      about="It changes no answer until a publication pins it."
      submit="Upload"
      onSubmit={send}
      onClose={onClose}
    >
      <Input
        label="File"
        hint="Markdown, text, HTML or PDF, up to 20 MB."
        type="file"
        accept=".md,.markdown,.txt,.html,.htm,.pdf"
        onChange={({ target }) => setFile(target.files?.[0])}
        required
      />
      {!to && (
        <Input
          label="Name"
          hint="Replies cite it. The name of an existing document makes a new version of that."
          value={name}
          onChange={({ target }) => setTypedName(target.value)}
          maxLength={63}
          required
        />
      )}
      <Select
        label="Audience"
        hint={audienceHints[audience]}
        value={audience}
        onChange={setAudience}
        options={[
          ['staff', audiences.staff],
          ['customers', audiences.customers],
        ]}
      />
    </FormDialog>
  );
}

export function UploadButton({ to }: UploadProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  if (!actsAs(useSession(), 'admin')) return null;
  return (
    <>
      <Button look={to ? 'plain' : 'primary'} onPress={() => setOpen(true)}>
        <UploadIcon /> {to ? 'Upload a new version' : 'Upload a document'}
      </Button>
      {isOpen && <UploadDialog to={to} onClose={() => setOpen(false)} />}
    </>
  );
}
