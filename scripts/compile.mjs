// Compiles the workspace in the current folder from src/ to dist/. Types are checked apart, by
// `npm run typecheck`, which keeps a first build down to seconds.
import { mkdir, readdir, rename, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { transformFile } from '@swc/core';

const configFile = path.join(import.meta.dirname, '../.swcrc');

async function filesUnder(folder) {
  await mkdir(folder, { recursive: true });
  return readdir(folder, { recursive: true });
}

async function compile(source) {
  const { code } = await transformFile(path.join('src', source), { configFile });
  const output = source.replace(/\.ts$/, '.js');
  const target = path.join('dist', output);
  await mkdir(path.dirname(target), { recursive: true });
  // A service that restarts during a rebuild must never load half a file.
  await writeFile(`${target}.${process.pid}`, code);
  await rename(`${target}.${process.pid}`, target);
  return output;
}

const sources = (await filesUnder('src')).filter(
  (file) => file.endsWith('.ts') && !file.endsWith('.test.ts'),
);
const results = await Promise.allSettled(sources.map(compile));
const failures = results.filter(({ status }) => status === 'rejected');
// What follows "Caused by" is the compiler's own stack.
for (const { reason } of failures) console.error(reason.message.split('Caused by:')[0].trimEnd());
if (failures.length > 0) process.exit(1);

const outputs = new Set(results.map(({ value }) => value));

for (const file of await filesUnder('dist')) {
  const isStale = file.endsWith('.js') && !outputs.has(file) && !file.startsWith('bundle/');
  if (isStale) await rm(path.join('dist', file));
}
