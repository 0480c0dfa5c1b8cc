import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import {
  freePort,
  provisionDatabase,
  startPostgres,
  type LocalPostgres,
  type PerRole,
} from '@makegood/local-servers';
import pg from 'pg';
import { root } from '../../../test/support/cli.js';
import { eventually } from '../../../test/support/eventually.js';
import { request } from '../../../test/support/http.js';
import { Shops } from '../src/index.js';

const dataDir = mkdtempSync(path.join(tmpdir(), 'makegood-service-'));
const shopsFile = path.join(root, 'examples/shops.yaml');
const children: ChildProcess[] = [];
let postgres: LocalPostgres;
let urls: PerRole;

beforeAll(async () => {
  postgres = await startPostgres({ dataDir });
  urls = await provisionDatabase(postgres.url);
}, 300_000);

afterAll(async () => {
  for (const child of children) child.kill('SIGKILL');
  await postgres.stop();
  rmSync(dataDir, { recursive: true });
});

async function run(changes: Record<string, string> = {}) {
  const port = await freePort();
  const env = {
    MAKEGOOD_CONFIG: shopsFile,
    MAKEGOOD_PORT: String(port),
    MAKEGOOD_DATABASE_URL: urls.audit,
    MAKEGOOD_QUEUE_URL: urls.queue,
    MAKEGOOD_APPROVAL_URL: `http://127.0.0.1:${port}`,
    MAKEGOOD_CHECKPOINT_KEY: Buffer.from('never read here').toString('base64'),
    ...changes,
  };
  const child = spawn(process.execPath, [path.join(import.meta.dirname, 'test-service.mjs')], {
    env,
  });
  children.push(child);
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text));
  return {
    child,
    exitCode: once(child, 'close').then(([code]) => code as number | null),
    output: () => output,
    get: (route: string) => request('GET', `http://127.0.0.1:${port}${route}`),
  };
}

function changed(url: string, changes: Partial<URL>): string {
  return Object.assign(new URL(url), changes).href;
}

it.each<[string[], () => Record<string, string>]>([
  [
    ['MAKEGOOD_PORT', 'MAKEGOOD_DATABASE_URL', 'MAKEGOOD_CONFIG'],
    () => ({ MAKEGOOD_PORT: 'http', MAKEGOOD_DATABASE_URL: 'secret-key', MAKEGOOD_CONFIG: '' }),
  ],
  [['MAKEGOOD_CONFIG'], () => ({ MAKEGOOD_CONFIG: path.join(dataDir, 'none.yaml') })],
  [['MAKEGOOD_QUEUE_URL', 'MAKEGOOD_KAFKA_BROKERS'], () => ({ MAKEGOOD_PROFILE: 'full' })],
  [
    ['MAKEGOOD_DATABASE_URL'],
    () => ({ MAKEGOOD_DATABASE_URL: changed(urls.audit, { password: 'secret-key' }) }),
  ],
  [
    ['MAKEGOOD_QUEUE_URL'],
    () => ({ MAKEGOOD_QUEUE_URL: changed(urls.queue, { pathname: 'none' }) }),
  ],
])('exits with 78, naming %j and no secret', async (settings, changes) => {
  const service = await run(changes());

  expect(await service.exitCode).toBe(78);
  const { level, msg } = JSON.parse(service.output());
  expect(level).toBe('fatal');
  for (const setting of settings) expect(msg).toContain(`${setting}: `);
  expect(msg).not.toContain('secret-key');
});

it("loads a service's own secrets, and names those that are missing", () => {
  expect(() => Shops.load('order-reader', shopsFile, {})).toThrow(/^POTTERY_SHOP_KEY: is not set/);

  const variables = { POTTERY_SHOP_KEY: ' read\n', POTTERY_STRIPE_KEY: 'pay' };
  const shops = Shops.load('order-reader', shopsFile, variables);
  expect(shops.secret({ variable: 'POTTERY_SHOP_KEY' })).toBe('read');
  expect(() => shops.secret({ variable: 'POTTERY_STRIPE_KEY' })).toThrow(/another service/);
});

it("refuses the sandbox's secrets for a real shop", () => {
  const shopKey = 'shop_sandbox0abc';
  expect(() => Shops.load('order-reader', shopsFile, { POTTERY_SHOP_KEY: shopKey })).toThrow(
    'POTTERY_SHOP_KEY: is a sandbox secret',
  );
});

it('waits for its database, guards its routes, and finishes a request before it stops', async () => {
  await postgres.stop();
  const service = await run();
  await eventually(() => service.output().includes('waiting for the database'));
  await postgres.start();
  await eventually(async () => (await service.get('/health/ready')).status === 200);

  expect((await service.get('/forgotten')).status).toBe(403);
  const { status, body } = await service.get('/broken');
  expect(status).toBe(500);
  expect(JSON.stringify(body)).not.toContain('a bug');

  const holder = new pg.Client(postgres.url);
  await holder.connect();
  await holder.query('SELECT pg_advisory_lock(1)');
  const slow = service.get('/slow');
  await eventually(async () => {
    expect((await holder.query('SELECT FROM pg_locks WHERE NOT granted')).rowCount).toBe(1);
  });
  service.child.kill('SIGTERM');
  await eventually(() => service.output().includes('"stopping"'));
  await holder.end();

  expect(await slow).toMatchObject({ status: 200, body: { finished: true } });
  expect(await service.exitCode).toBe(0);
  const lines = service
    .output()
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(lines.at(-1)).toMatchObject({ service: 'audit', msg: 'stopped' });
  expect(lines.map(({ msg }) => msg)).not.toContain('did not stop cleanly');
  const { requestId } = body as { requestId: string };
  expect(lines).toContainEqual(expect.objectContaining({ level: 'error', requestId }));
  expect(service.output()).not.toContain('secret-key');
});

it('loads no tracing unasked, logs no value that Postgres quotes, and is scraped without it', async () => {
  const service = await run();
  const metrics = async () => String((await service.get('/metrics')).body);
  await eventually(async () => (await metrics()).includes('makegood_outbox_age_seconds{'));
  // The metrics library uses the interface, which does nothing by itself.
  expect((await service.get('/loaded')).body).toEqual(['api']);

  expect((await service.get('/quoting')).status).toBe(500);
  await postgres.stop();
  const withoutDatabase = await metrics();
  await postgres.start();

  expect(withoutDatabase).toContain('makegood_reading_ok{reading="outbox",service="audit"} 0');
  expect(withoutDatabase).toContain('route="/quoting",status="500"');
  expect(withoutDatabase).not.toContain('makegood_outbox_age_seconds{');
  await eventually(async () => !/^makegood_reading_ok.* 0$/m.test(await metrics()));
  expect(service.output()).toContain('invalid input syntax for type uuid');
  const postgresLog = readFileSync(path.join(dataDir, 'logs/postgres.log'), 'utf8');
  expect(service.output() + postgresLog).not.toContain('words of a customer');
  service.child.kill('SIGKILL');
});

it('exports protobuf to the standard path, and goes on when the collector refuses it', async () => {
  const received: unknown[] = [];
  const collector = createServer(({ url, headers }, response) => {
    received.push([url, headers['content-type'], headers['x-team']]);
    response.writeHead(400).end();
  });
  const port = await freePort();
  await once(collector.listen(port, '127.0.0.1'), 'listening');
  const service = await run({
    OTEL_EXPORTER_OTLP_ENDPOINT: `http://127.0.0.1:${port}`,
    OTEL_EXPORTER_OTLP_HEADERS: 'x-team=secret-key',
  });

  await eventually(async () => (await service.get('/traced')).status === 200);
  await eventually(() => service.output().includes('spans were dropped'));
  expect(received[0]).toEqual(['/v1/traces', 'application/x-protobuf', 'secret-key']);
  expect((await service.get('/loaded')).body).toContain('sdk-trace');
  service.child.kill('SIGTERM');
  expect(await service.exitCode).toBe(0);
  expect(service.output()).not.toContain('secret-key');
  collector.close();
});
