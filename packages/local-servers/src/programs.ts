import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { cached, whileInstalling } from './cache.js';
import { cacheEntriesOf, installCommand, installersOf, type Packages } from './installers.js';
import { isExecutable, searchPath } from './run-program.js';
import { announce, SetupError, withProgress, type SetupOptions } from './setup.js';

export interface Program {
  file: string;
  /** What it needs in its environment to find its libraries. */
  env: Record<string, string>;
}

export interface ProgramNeed {
  /** With the versions that will do, as in "Java 17 or later". */
  title: string;
  executable: string;
  packages: Packages;
  /** Where systems put it, off the PATH. A `*` stands for the end of one folder's name. */
  folders?: string[];
  /** A program that cannot be run is passed over as well. */
  accepts(program: Program): Promise<boolean>;
}

/** Later versions first. */
function expand(pattern: string): string[] {
  const [, parent, start = '', rest = ''] = /^(.*)\/([^/]*)\*(.*)$/.exec(pattern) ?? [];
  if (parent === undefined) return [pattern];
  if (!existsSync(parent)) return [];
  return readdirSync(parent)
    .filter((name) => name.startsWith(start))
    .sort((a, b) => b.localeCompare(a, 'en', { numeric: true }))
    .map((name) => path.join(parent, name, rest));
}

function candidates({ executable, packages, folders = [] }: ProgramNeed): Program[] {
  const within = (patterns: string[], env: Program['env'] = {}): Program[] =>
    patterns.flatMap(expand).map((folder) => ({ file: path.join(folder, executable), env }));

  const found = within([...searchPath(), ...folders]);
  const entries = cacheEntriesOf(packages);
  const prefix = cached(entries.conda);
  if (prefix) found.push(...within([`${prefix}/bin`]));
  const root = cached(entries.apt);
  if (root) {
    const libraries = [
      `${root}/usr/lib`,
      ...expand(`${root}/usr/lib/*`),
      ...expand(`${root}/lib/*`),
    ];
    const unpacked = ['/usr/bin', ...folders].map((folder) => root + folder);
    found.push(...within(unpacked, { LD_LIBRARY_PATH: libraries.join(':') }));
  }
  return found.filter(({ file }) => isExecutable(file));
}

async function find(need: ProgramNeed): Promise<Program | undefined> {
  for (const program of candidates(need)) {
    if (await need.accepts(program).catch(() => false)) return program;
  }
  return undefined;
}

async function install(need: ProgramNeed, options: SetupOptions): Promise<Program | undefined> {
  for (const installer of installersOf(need.packages)) {
    // Another process may have installed it while this one waited for its turn.
    const program = await find(need);
    if (program) return program;
    try {
      await withProgress(options, `Installing ${need.title} ${installer.description}`, () =>
        installer.install(options.signal),
      );
    } catch (error) {
      options.signal?.throwIfAborted();
      announce(options, (error as Error).message);
    }
  }
  return find(need);
}

export async function findOrInstall(need: ProgramNeed, options: SetupOptions): Promise<Program> {
  let program = await find(need);
  if (!program && installersOf(need.packages).length > 0) {
    program = await whileInstalling(options, () => install(need, options));
  }
  if (program) return program;
  const command = installCommand(need.packages);
  throw new SetupError(`${need.title} was not found; install it with: ${command}`);
}

/** The first number in what a program prints about its version. */
export function majorVersion(output: string, before: RegExp): number {
  return Number(new RegExp(`${before.source}(\\d+)`).exec(output)?.[1]);
}
