import { findOrInstall, majorVersion, type Program, type ProgramNeed } from './programs.js';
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
  accepts: async ({ file }) => majorVersion(await runProgram(file, ['version']), /version v?/) >= 2,
};

export function findCompose(options: SetupOptions = {}): Promise<Program> {
  return findOrInstall(composeNeed, options);
}
