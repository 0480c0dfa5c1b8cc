import type {
  WebhookDelivery,
  WebhookEndpoint,
  WebhookEndpointWithSecret,
} from '@makegood/contracts';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { Link, useLocation, useParams } from 'wouter';
import { liveMs, refresh } from '../api/cache.js';
import { request } from '../api/request.js';
import { Button } from '../ui/button.js';
import { ConfirmButton } from '../ui/confirm-button.js';
import { Input } from '../ui/fields.js';
import { FormDialog } from '../ui/forms.js';
import { Loaded } from '../ui/loaded.js';
import { Details, Page, Panel } from '../ui/page.js';
import { Time } from '../ui/time.js';
import { announce, announceFailure } from '../ui/toasts.js';
import { DeliveriesPanel, describeAttempt } from './deliveries-panel.js';
import { EndpointDialog } from './endpoint-dialog.js';
import { NewSecretDialog, pathOf, StateBadge } from './endpoints.js';

function RotateDialog({ path, onClose }: { path: string; onClose: () => void }): ReactNode {
  const [rotated, setRotated] = useState<WebhookEndpointWithSecret | null>(null);
  if (rotated) return <NewSecretDialog of={rotated} onClose={onClose} />;
  return (
    <FormDialog
      title="Rotate the secret"
      about="For a while both secrets sign each webhook, so the receiver can change over."
      submit="Rotate"
      onClose={onClose}
      onSubmit={async (typed) => {
        const body = { overlapHours: Number(typed('hours')) };
        setRotated(await request<WebhookEndpointWithSecret>('POST', `${path}/rotation`, body));
        refresh('webhooks');
      }}
    >
      <Input
        label="Hours of overlap"
        hint="With 0, the old secret ends now."
        name="hours"
        type="number"
        min={0}
        max={168}
        defaultValue={24}
        required
      />
    </FormDialog>
  );
}

function Actions({ of }: { of: WebhookEndpoint }): ReactNode {
  const path = pathOf(of.id);
  const [, navigate] = useLocation();
  const [dialog, setDialog] = useState<'edit' | 'rotate' | null>(null);
  const ping = useMutation({
    mutationFn: async () => {
      const { status, attempts } = await request<WebhookDelivery>('POST', `${path}/ping`);
      if (status === 'failed') throw new Error(`The ping failed. ${describeAttempt(attempts[0])}.`);
    },
    onSuccess: () => announce('The ping was delivered.'),
    onError: announceFailure,
    onSettled: () => refresh('webhooks'),
  });
  const switchOver = async (): Promise<void> => {
    await request('PATCH', path, { enabled: !of.enabled });
    refresh('webhooks');
  };
  const remove = async (): Promise<void> => {
    await request('DELETE', path);
    navigate('/webhooks');
  };
  return (
    <div className="toolbar">
      <Button onPress={() => setDialog('edit')}>Edit</Button>
      <Button onPress={() => setDialog('rotate')}>Rotate the secret</Button>
      <ConfirmButton
        label={of.enabled ? 'Switch off' : 'Switch on'}
        title={`Switch the endpoint ${of.enabled ? 'off' : 'on'}`}
        about="Pending deliveries wait while it is off. What happens in that time is never sent to it."
        onConfirm={switchOver}
      />
      <ConfirmButton
        label="Delete"
        title="Delete the endpoint"
        about="Its secret, its log and its pending deliveries go too. This cannot be undone."
        onConfirm={remove}
      />
      <Button look="primary" busy={ping.isPending} onPress={ping.mutate}>
        Send a ping
      </Button>
      {dialog === 'edit' && <EndpointDialog of={of} onClose={() => setDialog(null)} />}
      {dialog === 'rotate' && <RotateDialog path={path} onClose={() => setDialog(null)} />}
    </div>
  );
}

export function EndpointPage(): ReactNode {
  const { id } = useParams<{ id: string }>();
  const query = useQuery({
    queryKey: ['webhooks', id],
    queryFn: () => request<WebhookEndpoint>('GET', pathOf(id)),
    refetchInterval: liveMs,
  });
  return (
    <Page
      title="Endpoint"
      about={
        <>
          A receiver of <Link href="/webhooks">webhooks</Link>, and what was sent to it.
        </>
      }
      actions={query.data && <Actions of={query.data} />}
    >
      <Loaded query={query}>
        {(endpoint) => (
          <>
            <Panel title="Settings" aside={<StateBadge of={endpoint} />}>
              <Details
                of={{
                  Address: <span className="webhook-address">{endpoint.url}</span>,
                  Events: endpoint.types.join(', ') || 'All',
                  Added: <Time at={endpoint.createdAt} as="day" />,
                  'Old secret ends': endpoint.oldSecretExpiresAt && (
                    <Time at={endpoint.oldSecretExpiresAt} as="exact" />
                  ),
                }}
              />
            </Panel>
            <DeliveriesPanel of={endpoint} />
          </>
        )}
      </Loaded>
    </Page>
  );
}
