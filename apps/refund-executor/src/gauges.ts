import type { ShopGauge } from '@makegood/service';

const legsInDoubt = "legs.shop_id = shop AND legs.status = 'in_doubt'";

export const gauges: ShopGauge[] = [
  {
    name: 'makegood_refunds_in_doubt',
    help: 'Refunds that were sent to the provider and have no outcome yet',
    query: `SELECT count(DISTINCT refund_id) FROM legs WHERE ${legsInDoubt}`,
  },
  {
    // Every refund is in doubt for a moment, so only the age tells of trouble.
    name: 'makegood_refund_in_doubt_age_seconds',
    help: 'How long ago the oldest of them was first sent',
    query: `SELECT max(extract(epoch FROM now() - (
                     SELECT committed_at FROM refunds WHERE refunds.id = legs.refund_id)))
              FROM legs WHERE ${legsInDoubt}`,
  },
  {
    name: 'makegood_uncertain_actions',
    help: 'Payments whose outcome a person has to settle',
    query: `SELECT count(*) FROM legs
             WHERE shop_id = shop AND uncertainty IS NOT NULL AND status = 'unresolved'`,
  },
];
