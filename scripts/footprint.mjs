// Measures a new lite stack: the time until it is ready, and its memory and CPU when idle.
//   npm run -s footprint -- [--settle SECONDS] [--idle SECONDS] [--json]
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { availableParallelism, cpus, loadavg } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { installAndBuild } from './checkout.mjs';

const { values } = parseArgs({
  options: {
    settle: { type: 'string', default: '120' },
    idle: { type: 'string', default: '60' },
    json: { type: 'boolean', default: false },
  },
});
const [settleSeconds, idleSeconds] = [Number(values.settle), Number(values.idle)];
if (!(settleSeconds >= 0 && idleSeconds > 0)) {
  console.error('--settle and --idle take a number of seconds.');
  process.exit(2);
}
if (!existsSync('/proc/self/smaps_rollup')) {
  console.error('The footprint is read from /proc, so it can be measured on Linux only.');
  process.exit(1);
}

const ticksPerSecond = Number(execFileSync('getconf', ['CLK_TCK'], { encoding: 'utf8' }));
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const round = (number) => Math.round(number * 10) / 10;

/** Empty for a process that has just ended. */
function readProc(pid, file) {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'utf8');
  } catch {
    return '';
  }
}

function processTable() {
  const pids = readdirSync('/proc').filter((name) => /^\d+$/.test(name));
  return pids.map((pid) => {
    const stat = readProc(pid, 'stat');
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    // User and system time, its own and that of children who have ended.
    const ticks = sum(fields.slice(11, 15).map(Number));
    return { pid: Number(pid), parent: Number(fields[1]), ticks };
  });
}

/** Each process counts under its nearest named ancestor, as Postgres's workers do. */
function usageByName(roots) {
  const table = processTable();
  const named = Object.values(roots);
  const family = (pid) => [
    ...table.filter((entry) => entry.pid === pid),
    ...table
      .filter((entry) => entry.parent === pid && !named.includes(entry.pid))
      .flatMap((entry) => family(entry.pid)),
  ];
  return Object.entries(roots).map(([name, root]) => {
    const members = family(root);
    const memory = members.map(({ pid }) => readProc(pid, 'smaps_rollup'));
    const megabytes = (pattern) =>
      (sum(memory.map((text) => Number(pattern.exec(text)?.[1] ?? 0))) * 1024) / 1e6;
    return {
      name,
      processes: members.length,
      ticks: sum(members.map(({ ticks }) => ticks)),
      pssMb: megabytes(/^Pss:\s+(\d+)/m),
      rssMb: megabytes(/^Rss:\s+(\d+)/m),
    };
  });
}

async function measureIdle(stack) {
  console.error(`Ready. Settling for ${settleSeconds} s, then watching for ${idleSeconds} s…`);
  await sleep(settleSeconds * 1000);
  const roots = { supervisor: stack.up.pid, ...stack.pids };
  const before = usageByName(roots);
  await sleep(idleSeconds * 1000);
  if (Object.entries(stack.pids).some(([name, pid]) => roots[name] !== pid)) {
    throw new Error('A process was restarted, so the stack was not idle.');
  }
  return usageByName(roots).map(({ ticks, ...usage }, index) => ({
    ...usage,
    cpuPercent: (100 * (ticks - before[index].ticks)) / ticksPerSecond / idleSeconds,
  }));
}

installAndBuild();
await import('./typescript.mjs');
const { startStack } = await import('../test/support/stack.ts');
const { findPostgres } = await import('@makegood/local-servers');
await findPostgres();

const loadBefore = round(loadavg()[0]);
const startedAt = performance.now();
const stack = await startStack({ profile: 'lite' });
const readySeconds = round((performance.now() - startedAt) / 1000);
const parts = await measureIdle(stack).finally(() => stack.remove());

const figuresOf = (rows) =>
  Object.fromEntries(
    ['processes', 'pssMb', 'rssMb', 'cpuPercent'].map((figure) => [
      figure,
      round(sum(rows.map((row) => row[figure]))),
    ]),
  );
const byName = Object.fromEntries(parts.map((part) => [part.name, figuresOf([part])]));
const machine = `${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.version}`;

if (values.json) {
  console.log(JSON.stringify({ readySeconds, ...figuresOf(parts), byName, machine, loadBefore }));
} else {
  console.table({ ...byName, total: figuresOf(parts) });
  console.log(`Ready in ${readySeconds} s, from an empty data folder.`);
  console.log('PSS counts shared pages once, RSS in every process. CPU is in percent of one core.');
  console.log(`${machine}; load average before the start: ${loadBefore}.`);
}
