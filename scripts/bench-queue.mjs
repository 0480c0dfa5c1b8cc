// Times the review queue's first page through the public address, with many approvals pending.
//   npm run -s bench:queue -- [--pending N] [--requests N] [--json]
import { availableParallelism, cpus, loadavg } from 'node:os';
import { parseArgs } from 'node:util';
import { installAndBuild } from './checkout.mjs';

const targetMs = 100;
const warmUpRequests = 10;

const { values } = parseArgs({
  options: {
    pending: { type: 'string', default: '100000' },
    requests: { type: 'string', default: '100' },
    json: { type: 'boolean', default: false },
  },
});
const [pending, requests] = [Number(values.pending), Number(values.requests)];
if (![pending, requests].every(Number.isSafeInteger) || pending < 1000 || requests < 1) {
  console.error('--pending takes a whole number from 1000, and --requests one from 1.');
  process.exit(2);
}

installAndBuild();
await import('./typescript.mjs');
const { default: pg } = await import('pg');
const { anOrder, aTicket, PrivateStack } = await import('../test/support/index.ts');
const { signedInPerson } = await import('../test/support/people.ts');

/** Each with the number of items that its page must have. */
function queriesFor({ recommendation }) {
  const rule = recommendation.rules[0].id;
  return [
    ['', 100],
    ['currency=EUR', 100],
    [`rule=${rule}&claimed=nobody&minAmountMinor=50000`, 100],
    ['orderId=ORD500', 1],
    ['orderId=NONE', 0],
    ['caseId=00000000-0000-4000-8000-000000000000', 0],
    ['currency=CHF', 0],
    ['minAmountMinor=99999999', 0],
    ['maxAmountMinor=1', 0],
    ['rule=no-such-rule', 0],
    ['escalated=true', 0],
    ['claimed=me', 0],
    ['status=rejected', 0],
    // Each half matches many approvals, and none matches both.
    ['currency=EUR&minAmountMinor=60000', 0],
  ];
}

/** Copies of one real approval, each with its own case, order, amount and deadline. */
async function fillQueue(databaseUrl, approval) {
  const client = new pg.Client(databaseUrl);
  await client.connect();
  try {
    await client.query('SET search_path TO approval');
    await client.query(
      `WITH copies AS MATERIALIZED (
         SELECT gen_random_uuid() AS id, gen_random_uuid() AS case_id, 'ORD' || n AS order_id,
                CASE WHEN n % 5 = 0 THEN 'EUR' ELSE 'USD' END AS currency,
                10001 + n * 7919 % CASE WHEN n % 5 = 0 THEN 40000 ELSE 90000 END AS amount_minor,
                date_trunc('second', now()) + (3600 + n * 104729 % 172800) * interval '1 s' AS deadline
           FROM generate_series(2, $2::bigint) AS n
       ), new_cases AS (
         INSERT INTO cases (id, shop_id, phase, state)
         SELECT copies.case_id, shop_id, phase, state || jsonb_build_object('id', copies.case_id)
           FROM copies, cases WHERE cases.id = $3
       )
       INSERT INTO gates (id, shop_id, case_id, kind, correlation_key, status, deadline, gate,
                          order_id, currency, amount_minor, rules, escalated)
       SELECT copies.id, shop_id, copies.case_id, kind, 'review:' || copies.id, status, copies.deadline,
              jsonb_set(gate, '{decision,quote,amountMinor}', to_jsonb(copies.amount_minor))
                || jsonb_build_object('id', copies.id, 'orderId', copies.order_id,
                                      'currency', copies.currency, 'deadline', copies.deadline),
              copies.order_id, copies.currency, copies.amount_minor, rules, escalated
         FROM copies, gates WHERE gates.id = $1`,
      [approval.id, pending, approval.caseId],
    );
    // What autovacuum does for a queue that fills over days.
    await client.query('VACUUM ANALYZE gates');
  } finally {
    await client.end();
  }
}

async function measure(session, query, items) {
  const times = [];
  for (let sent = 0; sent < warmUpRequests + requests; sent += 1) {
    const startedAt = performance.now();
    const { status, body } = await session.request('GET', `/v1/approvals?${query}`);
    if (sent >= warmUpRequests) times.push(performance.now() - startedAt);
    if (status !== 200 || body.items.length !== items) {
      throw new Error(
        `?${query} answered ${status} with ${body.items?.length}, not ${items} items`,
      );
    }
  }
  times.sort((a, b) => a - b);
  const at = (share) => Number(times[Math.ceil(share * times.length) - 1].toFixed(1));
  return { query, items, p50Ms: at(0.5), p95Ms: at(0.95) };
}

const stack = new PrivateStack({ profile: 'lite' });
const results = [];
try {
  console.error('Starting a stack…');
  await stack.start();
  const order = await stack.sandbox.addOrder(anOrder({ priceMinor: 20_000 }));
  const approval = await stack.api.pendingApproval(await stack.api.sendTicket(aTicket(order)));
  console.error(`Filling the queue with ${pending} approvals…`);
  await fillQueue(stack.connection.servers.databaseUrl, approval);
  const session = await signedInPerson(stack);
  for (const [query, items] of queriesFor(approval)) {
    results.push(await measure(session, query, items));
  }
} finally {
  await stack.remove();
}

const load = Number(loadavg()[0].toFixed(1));
const machine = { cpu: cpus()[0]?.model, cores: availableParallelism(), load };
if (values.json) console.log(JSON.stringify({ pending, requests, machine, results }));
else {
  console.table(results);
  console.log(`${pending} pending, ${requests} requests each, one at a time, under a session.`);
  console.log(`${machine.cores} cores of ${machine.cpu}, load average ${load}.`);
}
const slow = results.filter(({ p95Ms }) => p95Ms >= targetMs);
for (const { query } of slow)
  console.error(`?${query} missed ${targetMs} ms at the 95th percentile.`);
process.exit(slow.length > 0 ? 1 : 0);
