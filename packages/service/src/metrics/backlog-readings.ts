import { readOutboxBacklog, type Database, type Messaging } from '@makegood/messaging';
import type { Readings } from './readings.js';

/** A number for each shop, from a service's own tables. */
export interface ShopGauge {
  name: string;
  help: string;
  /** Selects one number about the shop whose id is `shop`. It runs at each scrape: use an index. */
  query: string;
}

const deadLetters: ShopGauge = {
  name: 'makegood_dead_letters',
  help: 'Messages that wait for an operator to redrive them',
  query: 'SELECT count(*) FROM dead_letters WHERE shop_id = shop',
};

export interface Backlogs {
  database: Database;
  messaging: Messaging;
  shopIds: string[];
  shopGauges: ShopGauge[];
}

function addShopGauges(readings: Readings, { database, shopIds, shopGauges }: Backlogs): void {
  const gauges = [deadLetters, ...shopGauges];
  const columns = gauges.map(({ name, query }) => `coalesce((${query}), 0)::float8 AS ${name}`);
  readings.add({
    name: 'tables',
    read: () =>
      database.query<Record<string, string | number>>(
        `SELECT shop, ${columns.join(', ')} FROM unnest($1::text[]) AS shop`,
        [shopIds],
      ),
    gauges: gauges.map(({ name, help }) => ({
      name,
      help,
      labelNames: ['shop'],
      samplesOf: (rows: Record<string, string | number>[]) =>
        rows.map((row) => ({ labels: { shop: String(row.shop) }, value: Number(row[name]) })),
    })),
  });
}

export function addBacklogReadings(readings: Readings, backlogs: Backlogs): void {
  const { database, messaging } = backlogs;
  addShopGauges(readings, backlogs);
  readings.add({
    name: 'outbox',
    read: () => readOutboxBacklog(database),
    gauges: [
      {
        name: 'makegood_outbox_due',
        help: 'Events that are due and not published, and jobs that are due and not finished',
        labelNames: ['kind'],
        samplesOf: (kinds) => kinds.map(({ kind, rows }) => ({ labels: { kind }, value: rows })),
      },
      {
        name: 'makegood_outbox_age_seconds',
        help: 'How long the oldest of them has been due',
        labelNames: ['kind'],
        samplesOf: (kinds) =>
          kinds.map(({ kind, oldestSeconds }) => ({ labels: { kind }, value: oldestSeconds })),
      },
    ],
  });
  readings.add({
    name: 'queues',
    read: () => messaging.queueDepths(),
    gauges: [
      {
        name: 'makegood_queue_depth',
        help: 'Jobs that wait or run',
        labelNames: ['queue'],
        samplesOf: (queues) =>
          queues.map(({ queue, depth }) => ({ labels: { queue }, value: depth })),
      },
    ],
  });
  readings.add({
    name: 'consumer',
    read: () => messaging.consumerLag(),
    gauges: [
      {
        name: 'makegood_consumer_lag',
        help: 'Events not yet handled. On the lite profile, batches of them',
        labelNames: [],
        samplesOf: (lag) => [{ labels: {}, value: lag }],
      },
    ],
  });
}
