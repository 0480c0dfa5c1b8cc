import type { AddedPerson, Person, PersonChange, SignInLink } from '@makegood/contracts';
import { Plus, Users } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { refresh } from '../api/cache.js';
import { useList } from '../api/lists.js';
import { request } from '../api/request.js';
import { Button } from '../ui/button.js';
import { FormDialog } from '../ui/forms.js';
import { ActionsHeading, ListTable } from '../ui/loaded.js';
import { Badge, Empty } from '../ui/notices.js';
import { Page } from '../ui/page.js';
import { Time } from '../ui/time.js';
import { announceFailure } from '../ui/toasts.js';
import { inWords } from '../ui/words.js';
import { PersonDialog } from './person-dialog.js';
import { describeLimits } from './roles.js';
import { SecretDialog } from './secret-dialog.js';
import { useSession } from './session.js';

type Open =
  | { dialog: 'add' }
  | { dialog: 'edit' | 'disable'; person: Person }
  | { dialog: 'link'; person: Person; link: SignInLink };

async function changePerson({ id }: Person, change: PersonChange): Promise<void> {
  await request('PATCH', `/v1/people/${id}`, change);
  refresh('people', 'session');
}

function PersonRow({ person, open }: { person: Person; open: (next: Open) => void }): ReactNode {
  const session = useSession();
  const { id, name, email, role, senior, limits, disabled, hasPassword } = person;
  const makeLink = async (): Promise<void> => {
    const link = await request<SignInLink>('POST', `/v1/people/${id}/links`);
    open({ dialog: 'link', person, link });
  };
  const action = (label: string, onPress: () => void): ReactNode => (
    <Button look="quiet" aria-label={`${label}: ${name}`} onPress={onPress}>
      {label}
    </Button>
  );
  return (
    <tr>
      <td>
        <strong>{name}</strong>
        <small>{email}</small>
      </td>
      <td>
        <div className="badges">
          {inWords(role)}
          {senior && role === 'reviewer' && <Badge tone="accent">Senior</Badge>}
          {disabled && <Badge tone="bad">Disabled</Badge>}
        </div>
      </td>
      <td className="roomy-only">{role !== 'auditor' && describeLimits(limits)}</td>
      <td className="roomy-only muted">{hasPassword ? 'Set' : 'Not set'}</td>
      <td className="actions">
        {action('Edit', () => open({ dialog: 'edit', person }))}
        {!disabled && action('Sign-in link', () => void makeLink().catch(announceFailure))}
        {!disabled &&
          id !== session.id &&
          action('Disable', () => open({ dialog: 'disable', person }))}
        {disabled &&
          action('Enable', () => {
            changePerson(person, { disabled: false }).catch(announceFailure);
          })}
      </td>
    </tr>
  );
}

export function PeoplePage(): ReactNode {
  const list = useList<Person>('people', '/v1/people');
  const [open, setOpen] = useState<Open | null>(null);
  const close = (): void => setOpen(null);
  return (
    <Page
      title="People"
      about="Who can sign in to this shop, and what they may approve."
      actions={
        <Button look="primary" onPress={() => setOpen({ dialog: 'add' })}>
          <Plus /> Add a person
        </Button>
      }
    >
      <ListTable
        list={list}
        label="People"
        empty={
          <Empty icon={<Users />} title="Nobody has been added yet">
            <p>Give each reviewer an account, so that every decision bears a name.</p>
          </Empty>
        }
        head={
          <>
            <th>Name</th>
            <th>Role</th>
            <th className="roomy-only">Limits</th>
            <th className="roomy-only">Password</th>
            <ActionsHeading />
          </>
        }
      >
        {(person) => <PersonRow key={person.id} person={person} open={setOpen} />}
      </ListTable>
      {open?.dialog === 'add' && (
        <PersonDialog
          onClose={close}
          onSubmit={async (settings, email) => {
            const added = await request<AddedPerson>('POST', '/v1/people', { ...settings, email });
            refresh('people');
            setOpen({ dialog: 'link', person: added, link: added.signInLink });
          }}
        />
      )}
      {open?.dialog === 'edit' && (
        <PersonDialog
          person={open.person}
          onClose={close}
          onSubmit={(settings) => changePerson(open.person, settings).then(close)}
        />
      )}
      {open?.dialog === 'disable' && (
        <FormDialog
          title={`Disable ${open.person.name}`}
          about="They can no longer sign in or decide. Their decisions stay in the trail."
          submit="Disable"
          look="danger"
          onClose={close}
          onSubmit={() => changePerson(open.person, { disabled: true }).then(close)}
        />
      )}
      {open?.dialog === 'link' && (
        <SecretDialog
          title={`Sign-in link for ${open.person.name}`}
          about={
            <>
              Send it to them yourself. It works once, expires <Time at={open.link.expiresAt} />,
              and is not shown again.
            </>
          }
          label="Link"
          value={location.origin + open.link.path}
          onClose={close}
        />
      )}
    </Page>
  );
}
