// What `npm start`, `npm test` and the rest need before they can run. It uses only Node's own
// modules, because on a fresh clone nothing else is there yet.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';

export const root = path.resolve(import.meta.dirname, '..');
export const makegood = path.join(root, 'apps/cli/bin/makegood.js');

function fail(message) {
  console.error(message);
  process.exit(1);
}

function lockedPackages(file) {
  const lockFile = path.join(root, file);
  return existsSync(lockFile) ? JSON.parse(readFileSync(lockFile, 'utf8')).packages : {};
}

function isInstalled() {
  const installed = lockedPackages('node_modules/.package-lock.json');
  return Object.entries(lockedPackages('package-lock.json'))
    .filter(([place, entry]) => place.includes('node_modules/') && !mayBeAbsent(entry))
    .every(([place, entry]) => place in installed && installed[place].version === entry.version);
}

function mayBeAbsent({ optional, devOptional, peer }) {
  return optional || devOptional || peer;
}

function npm(args, stdio) {
  const result = spawnSync('npm', args, { cwd: root, stdio, encoding: 'utf8' });
  if (result.status === 0) return;
  process.stderr.write(`${result.stdout ?? ''}${result.stderr ?? ''}`);
  fail(`"npm ${args.join(' ')}" failed${result.error ? `: ${result.error.message}` : '.'}`);
}

/** Everything goes to stderr, so that a script's own output can be piped. */
export function installAndBuild() {
  const [major, minor] = process.versions.node.split('.').map(Number);
  if (major < 20 || (major === 20 && minor < 19)) {
    fail(`Makegood needs Node 20.19 or later, and this is ${process.version}.`);
  }
  if (process.platform === 'win32') fail('On Windows, run Makegood in WSL or with Docker Compose.');

  if (!isInstalled()) {
    console.error('Installing the npm dependencies…');
    const verb = existsSync(path.join(root, 'node_modules')) ? 'install' : 'ci';
    npm([verb, '--include=dev'], ['ignore', 2, 2]);
  }
  console.error('Building…');
  npm(['run', '--silent', 'build'], 'pipe');
}
