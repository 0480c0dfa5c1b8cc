import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, expect, it } from '@jest/globals';
import type { FastifyRequest } from 'fastify';
import { Callers } from './callers.js';
import { sha256, Shops } from './shops.js';

const folder = mkdtempSync(path.join(tmpdir(), 'makegood-callers-'));
afterAll(() => rmSync(folder, { recursive: true }));

/** Who the token's holder is, at a real shop whose file lists it. */
function callerWith(token: string) {
  const example = readFileSync(new URL('../../../examples/shops.yaml', import.meta.url), 'utf8');
  const tokens = JSON.stringify([{ name: 'lead', role: 'admin', sha256: sha256(token) }]);
  const file = path.join(folder, 'shops.yaml');
  writeFileSync(file, example.replace('tokens: []', `tokens: ${tokens}`));

  const callers = new Callers(Shops.load('audit', file, {}), () => Promise.resolve(null));
  return callers.of({ headers: { authorization: `Bearer ${token}` } } as FastifyRequest);
}

it("takes a real shop's own token, and no sandbox token even if it is listed", async () => {
  expect(await callerWith('mg_0123abcd')).toMatchObject({ id: 'lead', senior: true });
  await expect(callerWith('mg_sandbox00123abcd')).rejects.toMatchObject({ status: 401 });
});
