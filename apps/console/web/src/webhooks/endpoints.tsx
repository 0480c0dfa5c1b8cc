import type { WebhookEndpoint, WebhookEndpointWithSecret } from '@makegood/contracts';
import type { ReactNode } from 'react';
import { SecretDialog } from '../access/secret-dialog.js';
import { Badge } from '../ui/notices.js';

export const endpointsPath = '/v1/webhook-endpoints';

export function pathOf(id: string): string {
  return `${endpointsPath}/${encodeURIComponent(id)}`;
}

export function StateBadge({ of }: { of: WebhookEndpoint }): ReactNode {
  if (of.gone) return <Badge tone="bad">Off: it answered 410</Badge>;
  return of.enabled ? <Badge tone="good">On</Badge> : <Badge>Off</Badge>;
}

export function NewSecretDialog(props: {
  of: WebhookEndpointWithSecret;
  onClose: () => void;
}): ReactNode {
  return (
    <SecretDialog
      title="Signing secret"
      about="Give it to the receiver, which checks each webhook with it. It is not shown again."
      label="Secret"
      value={props.of.secret}
      onClose={props.onClose}
    />
  );
}
