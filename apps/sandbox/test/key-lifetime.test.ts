import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { expect, it } from '@jest/globals';
import { Ledger } from '../src/provider/ledger.js';

it('honours a key for 24 hours and no longer', async () => {
  const folder = mkdtempSync(path.join(tmpdir(), 'makegood-sandbox-'));
  const ledger = new Ledger(path.join(folder, 'provider.jsonl'));
  await ledger.journal.open();

  for (const [key, ageHours] of Object.entries({ young: 23.9, old: 24 })) {
    const storedAtMs = Date.now() - ageHours * 3_600_000;
    const stored = {
      key,
      orderId: null,
      fingerprint: '',
      answer: { status: 200, body: '{}' },
      storedAtMs,
    };
    ledger.journal.commit([{ type: 'answer_stored', stored }]);
  }
  ledger.journal.close();
  rmSync(folder, { recursive: true });

  expect(ledger.storedAnswer('young')).toBeDefined();
  expect(ledger.storedAnswer('old')).toBeUndefined();
});
