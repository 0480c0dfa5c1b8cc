import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { startRedis, type LocalRedis } from '../src/index.js';
import { exchange } from '../src/ports.js';

const dataDir = mkdtempSync(path.join(tmpdir(), 'makegood-redis-'));
let redis: LocalRedis;

beforeAll(async () => {
  redis = await startRedis({ dataDir });
}, 300_000);

afterAll(async () => {
  await redis.stop();
  rmSync(dataDir, { recursive: true });
});

function ask(command: string) {
  return exchange(redis.port, `AUTH ${new URL(redis.url).password}\r\n${command}\r\n`);
}

it('needs its password', async () => {
  expect(await exchange(redis.port, 'PING\r\n')).toContain('NOAUTH');
});

it('evicts nothing, and keeps its keys through a restart', async () => {
  expect(await ask('CONFIG GET maxmemory-policy')).toContain('noeviction');
  await ask('SET job waiting');
  await redis.stop();
  await redis.start();
  expect(await ask('GET job')).toContain('waiting');
});
