import type { WebhookEndpoint } from '@makegood/contracts';
import { Plus, Webhook } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Link } from 'wouter';
import { useList } from '../api/lists.js';
import { Button } from '../ui/button.js';
import { ListTable } from '../ui/loaded.js';
import { Badge, Empty } from '../ui/notices.js';
import { Page } from '../ui/page.js';
import { counted } from '../ui/words.js';
import { EndpointDialog } from './endpoint-dialog.js';
import { endpointsPath, StateBadge } from './endpoints.js';

export function WebhooksPage(): ReactNode {
  const list = useList<WebhookEndpoint>('webhooks', endpointsPath);
  const [isAdding, setAdding] = useState(false);
  return (
    <Page
      title="Webhooks"
      about="Tell your own systems when a case moves, or a refund is paid."
      actions={
        <Button look="primary" onPress={() => setAdding(true)}>
          <Plus /> Add an endpoint
        </Button>
      }
    >
      <ListTable
        list={list}
        label="Endpoints"
        empty={<Empty icon={<Webhook />} title="No endpoints yet" />}
        head={
          <>
            <th>Address</th>
            <th className="roomy-only">Events</th>
            <th>State</th>
            <th>Pending</th>
            <th>Failed</th>
          </>
        }
      >
        {(endpoint) => (
          <tr key={endpoint.id}>
            <td className="webhook-address">
              <Link href={`/webhooks/${endpoint.id}`}>{endpoint.url}</Link>
            </td>
            <td className="roomy-only">
              {endpoint.types.length > 0 ? counted(endpoint.types.length, 'type') : 'All'}
            </td>
            <td>
              <StateBadge of={endpoint} />
            </td>
            <td>{endpoint.pending.toLocaleString()}</td>
            <td>
              {endpoint.failed > 0 ? (
                <Badge tone="bad">{endpoint.failed.toLocaleString()}</Badge>
              ) : (
                0
              )}
            </td>
          </tr>
        )}
      </ListTable>
      {isAdding && <EndpointDialog onClose={() => setAdding(false)} />}
    </Page>
  );
}
