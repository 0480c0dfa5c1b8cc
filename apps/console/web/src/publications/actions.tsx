import type {
  Publication,
  PublicationSummary,
  PublishRequest,
  RollbackRequest,
} from '@makegood/contracts';
import { useState, type ReactNode } from 'react';
import { useLocation } from 'wouter';
import { useSession } from '../access/session.js';
import { queryClient } from '../api/cache.js';
import { changeControls, controlsQuery } from '../operations/controls.js';
import { discardEdits, edit, textsOf, useEditing } from '../policy/edits.js';
import { Button } from '../ui/button.js';
import { ConfirmButton } from '../ui/confirm-button.js';
import { FormDialog } from '../ui/forms.js';
import { announce } from '../ui/toasts.js';
import { changePublications } from './publications.js';
import { awaitsSignOff, useIsHeld } from './status.js';

export interface BesideCurrent {
  publication: Publication;
  current: Publication;
}

async function putInForce(path: string, body: PublishRequest | RollbackRequest): Promise<void> {
  const { number } = await changePublications(path, body);
  announce(`Publication ${number} is in force.`);
}

export function isStale({ publication, current }: BesideCurrent): boolean {
  return publication.status === 'draft' && publication.basedOn !== current.number;
}

/** A refusal as stale has the one in force read again, and the dialog then offers to go over it. */
export function PublishButton(props: BesideCurrent): ReactNode {
  const { publication, current } = props;
  const { number, status, basedOn } = publication;
  const [isOpen, setOpen] = useState(false);
  const close = (): void => setOpen(false);
  const label = status === 'draft' ? 'Publish' : 'Publish again';
  const over = isStale(props) ? current.number : undefined;
  const about = over
    ? `It was drafted from publication ${basedOn}, and ${over} has come into force since. Publishing over that one undoes its changes.`
    : `From now on it decides requests, in place of publication ${current.number}. You can roll back.`;
  return (
    <>
      <Button look="primary" disabled={awaitsSignOff(publication)} onPress={() => setOpen(true)}>
        {label}
      </Button>
      {isOpen && (
        <FormDialog
          title={`Put publication ${number} in force`}
          about={about}
          submit={over ? `Publish over ${over}` : label}
          look={over ? 'danger' : 'primary'}
          onSubmit={() => putInForce(`${number}/publish`, { over }).then(close)}
          onClose={close}
        />
      )}
    </>
  );
}

export function SignOffButton({ number }: { number: number }): ReactNode {
  return (
    <ConfirmButton
      label="Sign off"
      title={`Sign off publication ${number}`}
      about="This records, in your name, that you have read its changes and agree with them."
      onConfirm={async () => {
        await changePublications(`${number}/sign-off`);
        announce(`You signed off publication ${number}.`);
      }}
    />
  );
}

export function RollBackButton({ from }: { from: PublicationSummary }): ReactNode {
  return (
    <ConfirmButton
      label="Roll back"
      disabled={from.basedOn === null}
      title={`Roll back publication ${from.number}`}
      about="The one that was in force before it takes its place. To stop the payment of what it has already decided, hold it too."
      onConfirm={() => putInForce('rollback', { from: from.number })}
    />
  );
}

async function setHeld(number: number, isHeld: boolean): Promise<void> {
  // The whole list is replaced, so it must not be one from before another admin's change.
  const { heldPublications } = await queryClient.fetchQuery(controlsQuery);
  const others = heldPublications.filter((held) => held !== number);
  await changeControls({ heldPublications: isHeld ? [...others, number] : others });
}

export function HoldButton({ number }: { number: number }): ReactNode {
  const isHeld = useIsHeld(number);
  const label = isHeld ? 'Release' : 'Hold';
  const about = isHeld
    ? 'The refunds that were held are decided afresh, and paid.'
    : 'Nothing more is paid for requests that were decided under it, until you release it.';
  return (
    <ConfirmButton
      label={label}
      title={`${label} publication ${number}`}
      about={about}
      onConfirm={() => setHeld(number, !isHeld)}
    />
  );
}

/** A publication never changes, so another draft is made from it. */
export function EditCopyButton({ publication, current }: BesideCurrent): ReactNode {
  const session = useSession();
  const [, navigate] = useLocation();
  const { isChanged } = useEditing(current);
  const open = (): void => {
    discardEdits(session);
    edit(session, current, textsOf(publication));
    navigate('/policy');
  };
  if (!isChanged) return <Button onPress={open}>Edit a copy</Button>;
  return (
    <ConfirmButton
      label="Edit a copy"
      title="Replace your unsaved edits"
      about={`The editor holds edits that are in no draft. Publication ${publication.number} takes their place.`}
      submit="Replace"
      onConfirm={open}
    />
  );
}
