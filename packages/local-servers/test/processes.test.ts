import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, describe, expect, it } from '@jest/globals';
import {
  endLeftovers,
  isRunning,
  ManagedProcess,
  recordProcesses,
  requireFreePort,
  tryLock,
} from '../src/index.js';

const folder = mkdtempSync(path.join(tmpdir(), 'makegood-processes-'));
afterAll(() => rmSync(folder, { recursive: true }));

function script(name: string, source: string) {
  return new ManagedProcess({
    name,
    command: process.execPath,
    args: ['-e', source],
    env: { ONLY: 'this' },
    logFile: path.join(folder, `${name}.log`),
    isReady: (child) => child.output().includes('ready'),
  });
}

const idle = 'console.log("ready", JSON.stringify(process.env)); setInterval(() => {}, 1000)';

describe('a managed process', () => {
  it('gets the given environment and nothing else', async () => {
    const child = await script('clean', idle).start();
    await child.stop();
    expect(child.output()).toContain('{"ONLY":"this"');
    expect(child.output()).not.toContain('PATH');
    expect(isRunning(child.pid)).toBe(false);
  });

  it('reports its last words when it ends before it is ready', async () => {
    const child = script('broken', 'console.error("no such setting"); process.exit(78)');
    await expect(child.start()).rejects.toThrow(/broken ended with code 78[^]*no such setting/);
  });
});

describe('leftovers', () => {
  it('are ended when pid and start time both match', async () => {
    const record = path.join(folder, 'match.json');
    const child = await script('leftover', idle).start();
    recordProcesses(record, [child]);

    expect(await endLeftovers(record)).toEqual(['leftover']);
    expect(isRunning(child.pid)).toBe(false);
  });

  it('do not include a stranger who was given the same pid', async () => {
    const record = path.join(folder, 'stranger.json');
    const child = await script('ours', idle).start();
    recordProcesses(record, [child]);
    await child.stop();
    const stranger = spawn(process.execPath, ['-e', idle]);
    await once(stranger.stdout, 'data');
    const [entry] = JSON.parse(readFileSync(record, 'utf8'));
    writeFileSync(record, JSON.stringify([{ ...entry, pid: stranger.pid }]));

    try {
      expect(await endLeftovers(record)).toEqual([]);
      expect(isRunning(stranger.pid!)).toBe(true);
    } finally {
      stranger.kill();
    }
  });
});

it('gives a lock to one holder at a time', async () => {
  const place = path.join(folder, 'lock');
  const first = await tryLock(place);
  expect(await tryLock(place)).toEqual({ heldBy: process.pid });
  if ('release' in first) first.release();
  expect(await tryLock(place)).toHaveProperty('release');
});

it('names a busy port in one sentence', async () => {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await expect(requireFreePort(port, 'pick another')).rejects.toThrow(
    `Port ${port} is in use; pick another.`,
  );
  server.close();
});
