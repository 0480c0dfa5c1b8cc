import { existsSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { transformFile } from '@swc/core';

const configFile = path.join(import.meta.dirname, '../.swcrc');

export function resolve(specifier, context, next) {
  if (!context.parentURL?.endsWith('.ts') || !/^\.\.?\/.*\.js$/.test(specifier)) {
    return next(specifier, context);
  }
  const source = new URL(specifier.replace(/\.js$/, '.ts'), context.parentURL);
  return next(existsSync(source) ? source.href : specifier, context);
}

export async function load(url, context, next) {
  if (!url.endsWith('.ts')) return next(url, context);
  const { code } = await transformFile(fileURLToPath(url), { configFile, sourceMaps: 'inline' });
  return { format: 'module', source: code, shortCircuit: true };
}
