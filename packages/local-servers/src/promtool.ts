import { findOrInstall, type Program, type ProgramNeed } from './programs.js';
import { runProgram } from './run-program.js';
import type { SetupOptions } from './setup.js';

const name = 'prometheus';

const promtoolNeed: ProgramNeed = {
  title: "Prometheus's promtool",
  executable: 'promtool',
  // conda-forge's build of Prometheus has no promtool.
  packages: { cacheKey: name, apt: name, dnf: name, apk: name, brew: name, isServer: true },
  accepts: async ({ file }) => (await runProgram(file, ['--version'])).includes('promtool'),
};

export function findPromtool(options: SetupOptions = {}): Promise<Program> {
  return findOrInstall(promtoolNeed, options);
}
