import type { ApiKey, CreatedKey, NewKey, Role } from '@makegood/contracts';
import { KeyRound, Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { refresh } from '../api/cache.js';
import { useList } from '../api/lists.js';
import { request } from '../api/request.js';
import { Button } from '../ui/button.js';
import { Input, Select } from '../ui/fields.js';
import { FormDialog } from '../ui/forms.js';
import { ActionsHeading, ListTable } from '../ui/loaded.js';
import { Badge, Empty } from '../ui/notices.js';
import { Page } from '../ui/page.js';
import { Time } from '../ui/time.js';
import { inWords } from '../ui/words.js';
import { rolePowers } from './roles.js';
import { SecretDialog } from './secret-dialog.js';
import { useSession } from './session.js';

function NewKeyDialog({ onClose }: { onClose: () => void }): ReactNode {
  const isAdmin = useSession().role === 'admin';
  const [role, setRole] = useState<Role>(isAdmin ? 'integration' : 'reviewer');
  const [created, setCreated] = useState<CreatedKey | null>(null);
  const roles: Role[] = isAdmin ? ['integration', 'auditor', 'reviewer', 'admin'] : ['reviewer'];
  const actsAsYou = role === 'reviewer' || role === 'admin' ? ' It acts in your name.' : '';
  if (created) {
    return (
      <SecretDialog
        title={created.name}
        about="Copy the key now. It is not shown again."
        label="Key"
        value={created.token}
        onClose={onClose}
      />
    );
  }
  return (
    <FormDialog
      title="Create a key"
      submit="Create"
      onClose={onClose}
      onSubmit={async (typed) => {
        const key: NewKey = { name: typed('name'), role };
        setCreated(await request<CreatedKey>('POST', '/v1/keys', key));
        refresh('keys');
      }}
    >
      <Input label="Name" hint="What will use it." name="name" maxLength={255} required />
      <Select
        label="Role"
        hint={rolePowers[role] + actsAsYou}
        value={role}
        onChange={setRole}
        options={roles.map((each) => [each, inWords(each)])}
      />
    </FormDialog>
  );
}

export function KeysPage(): ReactNode {
  const list = useList<ApiKey>('keys', '/v1/keys');
  const [isCreating, setCreating] = useState(false);
  const [revoking, setRevoking] = useState<ApiKey | null>(null);
  return (
    <Page
      title="API keys"
      about="For helpdesks, scripts and the command line."
      actions={
        <Button look="primary" onPress={() => setCreating(true)}>
          <Plus /> Create a key
        </Button>
      }
    >
      <ListTable
        list={list}
        label="API keys"
        empty={<Empty icon={<KeyRound />} title="No keys yet" />}
        head={
          <>
            <th>Name</th>
            <th>Role</th>
            <th className="roomy-only">Made by</th>
            <th className="roomy-only">Made</th>
            <ActionsHeading />
          </>
        }
      >
        {(key) => (
          <tr key={key.id}>
            <td>
              <strong>{key.name}</strong>
              <small className="code">…{key.hint}</small>
            </td>
            <td>{inWords(key.role)}</td>
            <td className="roomy-only">{key.ownerName}</td>
            <td className="roomy-only">
              <Time at={key.createdAt} as="day" />
            </td>
            <td className="actions">
              {key.revokedAt ? (
                <Badge>Revoked</Badge>
              ) : (
                <Button
                  look="quiet"
                  aria-label={`Revoke: ${key.name}`}
                  onPress={() => setRevoking(key)}
                >
                  Revoke
                </Button>
              )}
            </td>
          </tr>
        )}
      </ListTable>
      {isCreating && <NewKeyDialog onClose={() => setCreating(false)} />}
      {revoking && (
        <FormDialog
          title={`Revoke ${revoking.name}`}
          about="Whatever uses this key stops working. This cannot be undone."
          submit="Revoke"
          look="danger"
          onClose={() => setRevoking(null)}
          onSubmit={async () => {
            await request('DELETE', `/v1/keys/${revoking.id}`);
            refresh('keys');
            setRevoking(null);
          }}
        />
      )}
    </Page>
  );
}
