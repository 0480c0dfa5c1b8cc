import { findOrInstall, type Program, type ProgramNeed } from './programs.js';
import { runProgram } from './run-program.js';
import type { SetupOptions } from './setup.js';

const name = 'docker-compose';

const composeNeed: ProgramNeed = {
  title: 'Docker Compose 2 or later',
  executable: name,
  folders: ['/usr/libexec/docker/cli-plugins', '/usr/lib/docker/cli-plugins'],
  packages: {
    cacheKey: 'compose',
    conda: name,
    apt: name,
    dnf: name,
    apk: 'docker-cli-compose',
    brew: name,
    isServer: false,
  },
  // Version 1 calls itself "docker-compose", and some later builds state no number.
  accepts: async ({ file }) => (await runProgram(file, ['version'])).startsWith('Docker Compose'),
};

export function findCompose(options: SetupOptions = {}): Promise<Program> {
  return findOrInstall(composeNeed, options);
}
