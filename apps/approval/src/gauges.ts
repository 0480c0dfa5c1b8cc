import type { ShopGauge } from '@makegood/service';

const pendingReviews = `SELECT count(*) FROM gates
                         WHERE shop_id = shop AND kind = 'review' AND status = 'pending'`;

export const gauges: ShopGauge[] = [
  {
    name: 'makegood_reviews_pending',
    help: 'Refunds that wait for a reviewer',
    query: pendingReviews,
  },
  {
    name: 'makegood_reviews_overdue',
    help: 'Those of them that are past their deadline',
    query: `${pendingReviews} AND deadline < now()`,
  },
  {
    name: 'makegood_refunds_held',
    help: 'Approved refunds that a pause, a cap or an unreachable provider holds back',
    query: "SELECT count(*) FROM cases WHERE shop_id = shop AND phase = 'held'",
  },
];
