import { findOrInstall, type Program, type ProgramNeed } from './programs.js';
import { isExecutable, onPath, runProgram } from './run-program.js';
import { SetupError, type SetupOptions } from './setup.js';

const otherNames = ['chromium-browser', 'google-chrome'];
const onMac = '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome';

const chromiumNeed: ProgramNeed = {
  title: 'Chromium',
  executable: 'chromium',
  packages: {
    cacheKey: 'chromium',
    apt: 'chromium',
    dnf: 'chromium',
    apk: 'chromium',
    brew: 'chromium',
    isServer: false,
  },
  accepts: async ({ file }) => /Chrom/.test(await runProgram(file, ['--version'])),
};

/** For the console's tests. Chrome does as well, and MAKEGOOD_CHROMIUM may name either. */
export async function findChromium(options: SetupOptions = {}): Promise<Program> {
  const named = process.env.MAKEGOOD_CHROMIUM;
  if (named && !isExecutable(named)) {
    throw new SetupError(`MAKEGOOD_CHROMIUM is ${named}, which is no program.`);
  }
  if (named) return { file: named, env: {} };

  for (const file of [...otherNames.flatMap((name) => onPath(name) ?? []), onMac]) {
    const program = { file, env: {} };
    if (await chromiumNeed.accepts(program).catch(() => false)) return program;
  }
  return findOrInstall(chromiumNeed, options);
}
