// Times `makegood audit verify`, a case's trace and the audit search on a long trail.
//   npm run -s bench:trail -- [--records N] [--requests N] [--json]
import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { availableParallelism, cpus, loadavg } from 'node:os';
import { parseArgs, promisify } from 'node:util';
import { installAndBuild } from './checkout.mjs';

const targets = { verifySeconds: 60, verifyMegabytes: 300, traceMs: 100 };
const casesAtOnce = 50;
const yearMs = 365 * 86_400_000;

const { values } = parseArgs({
  options: {
    records: { type: 'string', default: '1000000' },
    requests: { type: 'string', default: '100' },
    json: { type: 'boolean', default: false },
  },
});
const [records, requests] = [Number(values.records), Number(values.requests)];
if (![records, requests].every(Number.isSafeInteger) || records < 5000 || requests < 1) {
  console.error('--records takes a whole number from 5000, and --requests one from 1.');
  process.exit(2);
}

installAndBuild();
await import('./typescript.mjs');
const { default: pg } = await import('pg');
const { Database, fromCloudEvent, Transaction } = await import('@makegood/messaging');
const { Signer } = await import('@makegood/trail');
const { appendToTrail, chainLock } = await import('../apps/audit/src/trail/append.ts');
const { loadSecrets } = await import('../apps/cli/src/stack/secrets.ts');
const { anOrder, aTicket, bodyOf, eventually, PrivateStack } =
  await import('../test/support/index.ts');
const { cliEnvironment, makegood } = await import('../test/support/cli.ts');

/** The events of three real cases: paid at once, paid after two reviews, and rejected. */
async function realCases({ api, sandbox }, database) {
  const play = async (priceMinor, decisions, state) => {
    const order = await sandbox.addOrder(anOrder({ priceMinor }));
    const caseId = await api.sendTicket(aTicket(order));
    for (const decision of decisions) {
      await api.decide((await api.pendingApproval(caseId)).id, ...decision);
    }
    await api.waitForState(caseId, state);
    const events = await eventually(async () => {
      const rows = await database.query('SELECT event FROM records WHERE subject = $1', [caseId]);
      const found = rows.map(({ event }) => fromCloudEvent(JSON.parse(event)));
      const isFirstOrFollows = ({ source, sequence }) =>
        sequence === 1 || found.some((e) => e.source === source && e.sequence === sequence - 1);
      return found.some(({ data }) => data.to === state) && found.every(isFirstOrFollows) && found;
    });
    return { orderId: order.id, text: JSON.stringify(events) };
  };
  return [
    await play(2500, [], 'refunded'),
    await play(150_000, [['approved'], ['approved', 'admin']], 'refunded'),
    await play(20_000, [['rejected']], 'denied'),
  ];
}

/** With an order, a time and every UUID of its own. */
function copyOf({ orderId, text }, number, startMs) {
  const ids = new Map();
  const fresh = (id) => ids.get(id) ?? ids.set(id, randomUUID()).get(id);
  const copy = text.replace(/[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/g, fresh);
  const events = JSON.parse(copy.replaceAll(orderId, `ORD${1000 + number}`));
  events.forEach((event, index) => (event.time = new Date(startMs + index * 40).toISOString()));
  return events;
}

/** Through audit's own code, with fifty cases under way at a time, spread over a year. */
async function fillTrail(database, signer, originals) {
  const firstMs = Date.now() - yearMs;
  const samples = [];
  for (let [written, number] = [0, 0]; written < records;) {
    const startMs = firstMs + (written / records) * yearMs;
    const cases = Array.from({ length: casesAtOnce }, () => {
      number += 1;
      return copyOf(originals[Math.max(0, (number % 10) - 7)], number, startMs);
    });
    const events = cases.flat().sort((one, other) => one.time.localeCompare(other.time));
    await database.transaction(async (sql) => {
      await new Transaction(sql, 'audit').lock([chainLock('demo')]);
      await appendToTrail(sql, signer, 'demo', events);
    });
    written += events.length;
    const { subject: caseId, requestId, time } = cases.at(-1)[0];
    const size = cases.at(-1).length;
    samples.push({ caseId, requestId, time, size, orderId: `ORD${1000 + number}` });
  }
  return samples;
}

/** What autovacuum does for a trail that grows over months. Gives the mean size of an event. */
async function settle(databaseUrl) {
  const admin = new pg.Client(databaseUrl);
  await admin.connect();
  try {
    await admin.query('VACUUM ANALYZE');
    const { rows } = await admin.query('SELECT avg(octet_length(event)) FROM trail.records');
    return Math.round(rows[0].avg);
  } finally {
    await admin.end();
  }
}

/** Null where there is no /proc. */
function cpuSecondsOf(pid) {
  if (!existsSync(`/proc/${pid}/stat`)) return null;
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ');
  return (Number(fields[11]) + Number(fields[12])) / 100;
}

async function timeVerify(stack, publicKey) {
  const usageAtExit =
    'process.on("exit", () => console.error(JSON.stringify(process.resourceUsage())))';
  const env = { NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(usageAtExit)}` };
  const args = ['--json', '--data-dir', stack.dataDir, '--public-key', publicKey];
  const serving = ['audit', 'console'].map((name) => stack.pidOf(name));
  const before = serving.map(cpuSecondsOf);
  const startedAt = performance.now();
  const {
    code = 0,
    stdout,
    stderr,
  } = await promisify(execFile)(process.execPath, [makegood, 'audit', 'verify', ...args], {
    env: cliEnvironment(env),
  }).catch((failure) => failure);
  const seconds = (performance.now() - startedAt) / 1000;
  const verified = code === 0 ? JSON.parse(stdout).records : 0;
  if (verified < records) throw new Error(`The trail did not verify: ${stdout}${stderr}`);

  const usage = JSON.parse(stderr.trim().split('\n').at(-1));
  const [audit, proxy] = serving.map((pid, at) => before[at] && cpuSecondsOf(pid) - before[at]);
  const command = (usage.userCPUTime + usage.systemCPUTime) / 1e6;
  const megabytes = Math.round(usage.maxRSS / 1024);
  return { records: verified, seconds, megabytes, cpuSeconds: { command, audit, proxy } };
}

/** Each request is about another case, from all over the trail. */
async function timeRequests(api, samples, name, pathOf, isRight) {
  const times = [];
  for (let sent = 0; sent < requests; sent += 1) {
    const sample = samples[(sent * 7919) % samples.length];
    const startedAt = performance.now();
    const body = await bodyOf(api.request('GET', pathOf(sample), { as: 'auditor' }));
    times.push(performance.now() - startedAt);
    if (!isRight(body, sample)) throw new Error(`${pathOf(sample)} gave the wrong records`);
  }
  times.sort((a, b) => a - b);
  const at = (share) => Number(times[Math.ceil(share * times.length) - 1].toFixed(1));
  return { name, p50Ms: at(0.5), p95Ms: at(0.95) };
}

const wholeCase = ({ items, events = items }, { size }) => events.length === size;
const some = ({ items }) => items.length > 0;
const none = ({ items }) => items.length === 0;
const search = (query) => `/v1/audit/search?${query}`;
const reads = [
  ['trace', ({ caseId }) => `/v1/cases/${caseId}/trace`, wholeCase],
  ['search: newest', () => search(''), some],
  ['search: case', ({ caseId }) => search(`caseId=${caseId}`), wholeCase],
  ['search: order', ({ orderId }) => search(`orderId=${orderId}`), wholeCase],
  ['search: request', ({ requestId }) => search(`requestId=${requestId}`), some],
  ['search: type, period', ({ time }) => search(`type=refund.succeeded&from=${time}`), some],
  ['search: people', () => search('actorKind=person'), some],
  ['search: a late page', () => search(`actorId=intake&cursor=${records >> 1}`), some],
  // Each half matches many records, and none matches both.
  ['search: no match', () => search('type=refund.decided&actorId=intake'), none],
];

const stack = new PrivateStack({ profile: 'lite' });
const results = { requests: [] };
try {
  console.error('Starting a stack…');
  await stack.start();
  const { roleUrls, databaseUrl } = stack.connection.servers;
  const { privateKey, publicKey } = loadSecrets(stack.dataDir).checkpoints;
  const database = await Database.open({ url: roleUrls.audit, schema: 'audit', migrations: [] });
  const originals = await realCases(stack, database);
  console.error(`Sealing ${records} records…`);
  const samples = await fillTrail(database, Signer.from(privateKey), originals);
  await database.close();
  results.eventBytes = await settle(databaseUrl);
  console.error('Verifying…');
  results.verify = await timeVerify(stack, publicKey);
  for (const read of reads) results.requests.push(await timeRequests(stack.api, samples, ...read));
} finally {
  await stack.remove();
}

const load = Number(loadavg()[0].toFixed(1));
const machine = { cpu: cpus()[0]?.model, cores: availableParallelism(), load };
const { verify } = results;
if (values.json) console.log(JSON.stringify({ machine, ...results }));
else {
  const cpu = Object.entries(verify.cpuSeconds).map(([who, s]) => `${who} ${s?.toFixed(1) ?? '?'}`);
  console.table(results.requests);
  console.log(`Verified ${verify.records} records, of ${results.eventBytes} bytes on average,`);
  console.log(`in ${verify.seconds.toFixed(1)} s and at most ${verify.megabytes} MB.`);
  console.log(`CPU seconds, without Postgres: ${cpu.join(', ')}.`);
  console.log(`${machine.cores} cores of ${machine.cpu}, load average ${load}.`);
}
const measured = {
  verifySeconds: verify.seconds,
  verifyMegabytes: verify.megabytes,
  traceMs: results.requests[0].p95Ms,
};
const missed = Object.keys(targets).filter((name) => measured[name] >= targets[name]);
for (const name of missed) console.error(`${name} missed its target of ${targets[name]}.`);
process.exit(missed.length > 0 ? 1 : 0);
