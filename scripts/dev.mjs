// Runs the sandbox stack, and restarts each app whose source, or whose packages' source, changes.
// It takes the options of `makegood up`.
import { spawn, spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, watch } from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { installAndBuild, makegood, root } from './checkout.mjs';

const settleMs = 150;
const args = process.argv.slice(2);
const options = { 'data-dir': { type: 'string', default: '.makegood' } };
const { values } = parseArgs({ args, options, strict: false });
const connectionFile = path.resolve(values['data-dir'], 'connection.json');

const workspaces = ['apps', 'packages']
  .flatMap((group) =>
    readdirSync(path.join(root, group)).map((name) => path.join(root, group, name)),
  )
  .filter((folder) => existsSync(path.join(folder, 'package.json')))
  .map((folder) => ({ folder, ...JSON.parse(readFileSync(path.join(folder, 'package.json'))) }));

function uses(workspace, other) {
  const direct = workspaces.filter(({ name }) => workspace.dependencies?.[name]);
  return workspace === other || direct.some((dependency) => uses(dependency, other));
}

/** The supervisor starts again whatever ends. */
function restart(apps) {
  if (!existsSync(connectionFile)) return;
  const { pids, otherPids } = JSON.parse(readFileSync(connectionFile, 'utf8'));
  for (const [name, pid] of Object.entries({ ...pids, ...otherPids })) {
    if (!apps.includes(name.replace(/-\d+$/, ''))) continue;
    try {
      process.kill(pid, 'SIGTERM');
    } catch (error) {
      if (error.code !== 'ESRCH') throw error;
    }
  }
}

function reload(changed) {
  console.log(`${changed.name} changed.`);
  // From the root, since each app's bundle holds the packages that it uses.
  const build = ['run', '--silent', 'build'];
  if (spawnSync('npm', build, { cwd: root, stdio: 'inherit' }).status !== 0) {
    console.log('It does not compile, so the old code keeps running.');
    return;
  }
  const affected = workspaces.filter((workspace) => uses(workspace, changed));
  restart(affected.map(({ folder }) => path.basename(folder)));
}

/** Each folder is watched by itself: on Linux, a recursive watch loses a file that is replaced. */
function onChange(top, matches, action) {
  const watched = new Set();
  let timer;
  const watchNewFolders = () => {
    const entries = readdirSync(top, { recursive: true, withFileTypes: true });
    const inner = entries.filter((entry) => entry.isDirectory());
    for (const folder of [top, ...inner.map((entry) => path.join(entry.parentPath, entry.name))]) {
      if (watched.has(folder)) continue;
      watched.add(folder);
      watch(folder, (_event, file) => {
        watchNewFolders();
        if (!matches(file ?? '')) return;
        clearTimeout(timer);
        timer = setTimeout(() => action(), settleMs);
      }).on('error', () => watched.delete(folder));
    }
  };
  watchNewFolders();
}

installAndBuild();

const isSource = (file) => /\.(tsx?|css)$/.test(file) && !file.endsWith('.test.ts');
for (const workspace of workspaces) {
  const sources = ['src', 'web/src'].map((folder) => path.join(workspace.folder, folder));
  for (const top of sources.filter(existsSync)) onChange(top, isSource, () => reload(workspace));
}
const isPolicy = (file) => file === 'policy.yaml';
onChange(path.join(root, 'examples'), isPolicy, () => restart(['policy-engine']));

const up = spawn(process.execPath, [makegood, 'up', '--sandbox', ...args], { stdio: 'inherit' });
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => up.kill(signal));
up.on('exit', (code) => process.exit(code ?? 1));
