import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { expect, it } from '@jest/globals';

const root = path.resolve(import.meta.dirname, '..');

const tree = {
  'apps/audit/src/trail.ts': 'export const trail = 1; export type Trail = number;',
  'apps/audit/src/own.ts': "import { trail } from './trail.js'; export default trail;",
  'apps/refund-executor/src/pay.ts': "import Stripe from 'stripe'; export default Stripe;",
  'apps/sandbox/test/wire.test.ts': "import Stripe from 'stripe'; export default Stripe;",

  'apps/intake/src/by-path.ts': "export { trail } from '../../audit/src/trail.js';",
  'apps/intake/src/by-name.ts': "import '@makegood/audit';",
  'apps/intake/src/by-type.ts': "import type { Trail } from '../../audit/src/trail.js';",
  'apps/intake/src/later.ts': "export const sdk = () => import('stripe');",
  'apps/sandbox/src/wire.ts': "import Stripe from 'stripe'; export default Stripe;",
  'packages/money/src/upward.ts': "export { trail } from '../../../apps/audit/src/trail.js';",
};

it('fails each forbidden import, and no allowed one', () => {
  const folder = mkdtempSync(path.join(tmpdir(), 'makegood-imports-'));
  const files = { ...tree, 'node_modules/stripe/index.js': '', 'apps/audit/dist/main.js': '' };
  for (const [file, source] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, file)), { recursive: true });
    writeFileSync(path.join(folder, file), source);
  }
  writeFileSync(path.join(folder, 'apps/audit/package.json'), '{"main": "./dist/main.js"}');
  mkdirSync(path.join(folder, 'node_modules/@makegood'));
  symlinkSync('../../apps/audit', path.join(folder, 'node_modules/@makegood/audit'));

  const { status, stdout } = spawnSync(
    path.join(root, 'node_modules/.bin/depcruise'),
    ['--config', path.join(root, '.dependency-cruiser.cjs'), 'apps', 'packages'],
    { cwd: folder, encoding: 'utf8', env: { ...process.env, NO_COLOR: '1', FORCE_COLOR: '0' } },
  );
  rmSync(folder, { recursive: true });

  const broken = [...stdout.matchAll(/error (\S+): (\S+)/g)].map(([, rule, file]) => [file, rule]);
  expect(Object.fromEntries(broken)).toEqual({
    'apps/intake/src/by-path.ts': 'no-app-imports-another',
    'apps/intake/src/by-name.ts': 'no-app-imports-another',
    'apps/intake/src/by-type.ts': 'no-app-imports-another',
    'apps/intake/src/later.ts': 'only-the-executor-imports-a-payment-sdk',
    'apps/sandbox/src/wire.ts': 'only-the-executor-imports-a-payment-sdk',
    'packages/money/src/upward.ts': 'no-package-imports-an-app',
  });
  expect(status).not.toBe(0);
});
