// Imports synthetic histories into a new lite stack and backtests them, as a user would.
//   npm run -s bench:backtest -- [--tickets N]... [--json]
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, loadavg, tmpdir } from 'node:os';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { parseArgs } from 'node:util';
import { installAndBuild } from './checkout.mjs';

const backtests = 3;

const { values } = parseArgs({
  options: {
    tickets: { type: 'string', multiple: true, default: ['36000', '360000'] },
    json: { type: 'boolean', default: false },
  },
});
if (!existsSync('/proc/self/status')) {
  console.error('Memory is read from /proc, so this runs on Linux only.');
  process.exit(1);
}

installAndBuild();
await import('./typescript.mjs');
const { cliEnvironment, makegood } = await import('../test/support/cli.ts');
const { startStack } = await import('../test/support/stack.ts');

/** The most that the process has ever held. 0 once it has ended. */
function peakMb(pid) {
  try {
    const [, kilobytes = 0] =
      /^VmHWM:\s+(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, 'utf8')) ?? [];
    return Math.round((Number(kilobytes) * 1024) / 1e6);
  } catch {
    return 0;
  }
}

async function run(...args) {
  const startedAt = performance.now();
  const child = spawn(process.execPath, [makegood, ...args], { env: cliEnvironment() });
  let memoryMb = 0;
  const watch = setInterval(() => (memoryMb = Math.max(memoryMb, peakMb(child.pid))), 100);
  const [stdout, stderr, [code]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'exit'),
  ]);
  clearInterval(watch);
  if (code !== 0) throw new Error(`makegood ${args[0]} failed: ${stderr}`);
  return { stdout, memoryMb, seconds: Math.round((performance.now() - startedAt) / 100) / 10 };
}

async function measure(tickets, folder, stack) {
  const onStack = (...args) => run(...args, '--data-dir', stack.dataDir);
  const tables = ['orders', 'tickets', 'refunds', 'outcomes'].map((kind) =>
    path.join(folder, `synthetic-${kind}.csv`),
  );
  const imported = await onStack('import', ...tables);
  const report = await onStack('report', '--json');
  const { cases, falseApprovals, patterns } = JSON.parse(report.stdout).agreement;
  if (cases !== Number(tickets) || !patterns[0]?.rule)
    throw new Error('The report lacks cases, or its pattern.');

  const policy = path.join(folder, 'synthetic-policy.yaml');
  appendFileSync(
    policy,
    `rules: ${JSON.stringify([{ ...patterns[0].rule, verdict: 'review' }])}\n`,
  );
  const runs = [];
  while (runs.length < backtests) runs.push(await onStack('backtest', policy, '--json'));
  const { draft } = JSON.parse(runs[0].stdout);
  if (draft.falseApprovals.standing !== 'under_bar')
    throw new Error('The rule did not bring false approvals under the bar.');

  const percentOf = ({ count, of }) => Math.round((10_000 * count) / of) / 100;
  return {
    tickets: cases,
    importSeconds: imported.seconds,
    reportSeconds: report.seconds,
    backtestSeconds: runs.map(({ seconds }) => seconds).join(', '),
    importMb: imported.memoryMb,
    engineMb: peakMb(stack.pidOf('policy-engine')),
    wrongPercent: percentOf(falseApprovals),
    withRulePercent: percentOf(draft.falseApprovals),
  };
}

const loadBefore = Math.round(loadavg()[0] * 10) / 10;
const results = [];
for (const tickets of values.tickets) {
  console.error(`Measuring ${tickets} tickets…`);
  const folder = mkdtempSync(path.join(tmpdir(), 'makegood-bench-'));
  let stack;
  try {
    await run('sample-history', folder, '--tickets', tickets);
    stack = await startStack({
      profile: 'lite',
      settings: { policy: path.join(folder, 'synthetic-policy.yaml') },
    });
    results.push(await measure(tickets, folder, stack));
  } finally {
    await stack?.remove();
    rmSync(folder, { recursive: true });
  }
}

const machine = `${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.version}`;
if (values.json) console.log(JSON.stringify({ results, machine, loadBefore }));
else {
  console.table(results);
  console.log('Times are those of the whole command. Memory is the peak resident size.');
  console.log(`${machine}; load average before the start: ${loadBefore}.`);
}
