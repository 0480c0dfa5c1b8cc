import type { WebhookEndpoint, WebhookEndpointWithSecret, WebhookType } from '@makegood/contracts';
import { useState, type ReactNode } from 'react';
import { refresh } from '../api/cache.js';
import { request } from '../api/request.js';
import { Input, Toggle } from '../ui/fields.js';
import { FormDialog, type Typed } from '../ui/forms.js';
import { endpointsPath, NewSecretDialog, pathOf } from './endpoints.js';

const meanings: Record<WebhookType, string> = {
  'case.received': 'Opened, or reopened',
  'case.needs_information': 'The customer was asked something',
  'case.awaiting_confirmation': "Waits for the customer's yes",
  'case.awaiting_return': 'Waits for the goods',
  'case.awaiting_review': 'Waits for a reviewer',
  'case.refunding': 'Being paid',
  'case.refunded': 'Paid',
  'case.denied': 'Refused',
  'case.answered': 'Closed with nothing to pay',
  'case.escalated': 'Handed to a person',
  'refund.pending': 'The provider has taken it on',
  'refund.succeeded': 'The provider has paid it',
  'refund.failed': 'Failed, or paid in part',
};
const types = Object.keys(meanings) as WebhookType[];

function TypeChoices({ chosen }: { chosen: WebhookType[] }): ReactNode {
  return (
    <div className="webhook-types" role="group" aria-label="Events">
      {types.map((type) => (
        <label key={type}>
          <input type="checkbox" name={type} defaultChecked={chosen.includes(type)} />
          <span className="code">{type}</span>
          <small>{meanings[type]}</small>
        </label>
      ))}
    </div>
  );
}

/** Without an endpoint, it adds one. */
export function EndpointDialog(props: { of?: WebhookEndpoint; onClose: () => void }): ReactNode {
  const { of, onClose } = props;
  const [wantsAll, setWantsAll] = useState(!of?.types.length);
  const [added, setAdded] = useState<WebhookEndpointWithSecret | null>(null);

  const save = async (typed: Typed): Promise<void> => {
    const settings = { url: typed('url'), types: types.filter((type) => typed(type)) };
    if (!wantsAll && settings.types.length === 0) throw new Error('Choose at least one event.');
    if (of) {
      await request('PATCH', pathOf(of.id), settings);
      onClose();
    } else setAdded(await request<WebhookEndpointWithSecret>('POST', endpointsPath, settings));
    refresh('webhooks');
  };

  if (added) return <NewSecretDialog of={added} onClose={onClose} />;
  return (
    <FormDialog
      title={of ? 'Edit the endpoint' : 'Add an endpoint'}
      submit={of ? 'Save' : 'Add'}
      wide
      onClose={onClose}
      onSubmit={save}
    >
      <Input
        label="Address"
        hint="It receives a signed POST for each event."
        name="url"
        type="url"
        placeholder="https://"
        defaultValue={of?.url}
        maxLength={2000}
        required
      />
      <Toggle
        label="Every event"
        hint="Including any that a later release adds."
        checked={wantsAll}
        onChange={setWantsAll}
      />
      {!wantsAll && <TypeChoices chosen={of?.types ?? []} />}
    </FormDialog>
  );
}
