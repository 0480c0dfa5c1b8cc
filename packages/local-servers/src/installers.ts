import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import { cacheFolder, fillCache } from './cache.js';
import { onPath, runProgram } from './run-program.js';

export interface Packages {
  /** Names the program's folders in the cache. */
  cacheKey: string;
  /** Missing where conda-forge has no build. */
  conda?: string;
  apt: string;
  dnf: string;
  apk: string;
  brew: string;
  /** Debian starts a server's service as it installs the package. */
  isServer: boolean;
}

export interface Installer {
  /** Ends the sentence "Installing X …". */
  description: string;
  install(signal?: AbortSignal): Promise<unknown>;
}

const systemManagers = [
  { program: 'apt-get', field: 'apt', verb: ['install', '-y', '--no-install-recommends'] },
  { program: 'dnf', field: 'dnf', verb: ['install', '-y'] },
  { program: 'apk', field: 'apk', verb: ['add'] },
  { program: 'brew', field: 'brew', verb: ['install'] },
] as const;

export function cacheEntriesOf({ cacheKey }: Packages): { conda: string; apt: string } {
  return { conda: `${cacheKey}-conda`, apt: `${cacheKey}-apt` };
}

function fromCondaForge(packages: Packages): Installer | undefined {
  const conda = onPath('micromamba') ?? onPath('mamba') ?? onPath('conda');
  const name = packages.conda;
  if (!conda || !name) return undefined;
  const env = { MAMBA_ROOT_PREFIX: path.join(cacheFolder(), 'mamba'), ...process.env };
  const create = ['create', '--yes', '--quiet', '--override-channels', '--channel', 'conda-forge'];
  return {
    description: `from conda-forge into ${cacheFolder()}`,
    install: (signal) =>
      fillCache(cacheEntriesOf(packages).conda, (prefix) =>
        runProgram(conda, [...create, '--prefix', prefix, name], { env, signal }),
      ),
  };
}

/** Unpacks what apt would install. That needs no root, and no service is set up or started. */
async function unpackWithApt(name: string, folder: string, signal?: AbortSignal): Promise<void> {
  const work = path.join(folder, 'apt');
  const archives = path.join(work, 'archives');
  mkdirSync(path.join(work, 'lists/partial'), { recursive: true });
  mkdirSync(path.join(archives, 'partial'), { recursive: true });
  const settings = [`Dir::State::Lists=${work}/lists`, `Dir::Cache=${work}`, 'Debug::NoLocking=1'];
  const apt = (...args: string[]): Promise<string> =>
    runProgram('apt-get', [...settings.flatMap((setting) => ['-o', setting]), ...args], { signal });

  await apt('update');
  await apt('install', '-y', '--download-only', '--no-install-recommends', name);
  for (const archive of readdirSync(archives).filter((file) => file.endsWith('.deb'))) {
    await runProgram('dpkg-deb', ['--extract', path.join(archives, archive), folder], { signal });
  }
  rmSync(work, { recursive: true });
}

function fromSystem(packages: Packages): Installer | undefined {
  const manager = systemManagers.find(({ program }) => onPath(program));
  if (!manager) return undefined;
  const { program, field, verb } = manager;

  if (field === 'apt' && packages.isServer) {
    return {
      description: `from apt's packages into ${cacheFolder()}`,
      install: (signal) =>
        fillCache(cacheEntriesOf(packages).apt, (folder) =>
          unpackWithApt(packages.apt, folder, signal),
        ),
    };
  }

  // Homebrew refuses root, and the others need it.
  if ((process.getuid?.() === 0) === (field === 'brew')) return undefined;
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive', HOMEBREW_NO_ANALYTICS: '1' };
  return {
    description: `on this system, with ${program}`,
    async install(signal) {
      if (field === 'apt') await runProgram(program, ['update'], { env, signal });
      await runProgram(program, [...verb, packages[field]], { env, signal });
    },
  };
}

export function mayInstall(): boolean {
  return process.env.MAKEGOOD_INSTALL !== 'never';
}

/** The ways that this machine has to install a program, the least intrusive first. */
export function installersOf(packages: Packages): Installer[] {
  if (!mayInstall()) return [];
  return [fromCondaForge(packages), fromSystem(packages)].filter((way) => way !== undefined);
}

/** What a person would type. */
export function installCommand(packages: Packages): string {
  const [apt, , , brew] = systemManagers;
  const usual = process.platform === 'darwin' ? brew : apt;
  const { program, field, verb } = systemManagers.find((each) => onPath(each.program)) ?? usual;
  return `${field === 'brew' ? '' : 'sudo '}${program} ${verb[0]} ${packages[field]}`;
}
