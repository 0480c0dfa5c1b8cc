// Breaks a real stack while it pays refunds, then checks the provider's record. See docs/chaos.md.
import { parseArgs } from 'node:util';
import { installAndBuild } from './checkout.mjs';

const usage =
  'Usage: npm run -s chaos -- [--cases N] [--kills N] [--profile lite|full] [--seed TEXT] [--json]';

function refuse(message) {
  console.error(`${message}\n${usage}`);
  process.exit(2);
}

function readOptions() {
  const options = {
    cases: { type: 'string', default: '1000' },
    kills: { type: 'string', default: '14' },
    profile: { type: 'string', default: 'lite' },
    seed: { type: 'string', default: '1' },
    json: { type: 'boolean', default: false },
  };
  try {
    return parseArgs({ options }).values;
  } catch (error) {
    return refuse(error.message);
  }
}

function wholeNumber(name, text, least, most) {
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  return refuse(`--${name} must be a whole number from ${least} to ${most}.`);
}

const options = readOptions();
const kills = wholeNumber('kills', options.kills, 0, 2000);
const cases = wholeNumber('cases', options.cases, Math.max(1, kills), 100_000);
if (!['lite', 'full'].includes(options.profile)) refuse('--profile must be lite or full.');

installAndBuild();
await import('./typescript.mjs');
const { chaos } = await import('../chaos/main.ts');
process.exit(await chaos({ ...options, cases, kills }));
