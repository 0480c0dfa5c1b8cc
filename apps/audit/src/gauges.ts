import type { ShopGauge } from '@makegood/service';

/** What waits at an endpoint that is switched off is its admin's choice, and no trouble. */
const pendingDeliveries = `
  webhook_endpoints JOIN webhook_deliveries ON endpoint_id = webhook_endpoints.id
  WHERE webhook_endpoints.shop_id = shop AND enabled AND status = 'pending'`;

export const gauges: ShopGauge[] = [
  {
    name: 'makegood_webhooks_pending',
    help: 'Outgoing webhooks that their endpoint has not taken yet',
    query: `SELECT count(*) FROM ${pendingDeliveries}`,
  },
  {
    name: 'makegood_webhook_pending_age_seconds',
    help: 'How long ago the oldest of them was queued',
    query: `SELECT max(extract(epoch FROM now() - queued_at)) FROM ${pendingDeliveries}`,
  },
];
