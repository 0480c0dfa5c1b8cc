import { PrivateStack } from '../test/support/stack.js';
import { executors, planRun, type Size } from './plan.js';
import { asText, describeFindings, summarise } from './report.js';
import { ChaosRun } from './run.js';

/** Gives the exit code. Progress goes to stderr, and the summary to stdout. */
export async function chaos({ json, ...size }: Size & { json: boolean }): Promise<number> {
  const acts = planRun(size);
  const startedAt = Date.now();
  const seconds = (): number => Math.round((Date.now() - startedAt) / 1000);
  const say = (progress: string): void => console.error(`[${seconds()} s] ${progress}`);

  say(`Seed ${size.seed}. Starting the ${size.profile} stack…`);
  const stack = new PrivateStack({ profile: size.profile, executors: executors.length });
  const run = new ChaosRun(stack, say);
  for (const signal of ['SIGINT', 'SIGTERM'] as const) {
    process.once(signal, () => {
      run.thaw();
      void stack.remove().finally(() => process.exit(130));
    });
  }

  let hasPassed = false;
  try {
    await stack.start();
    const outcome = await run.play(acts);
    const findings = describeFindings(outcome);
    for (const finding of findings) console.error(finding);
    const summary = summarise(size, acts, outcome, seconds());
    console.log(json ? JSON.stringify(summary) : asText(summary));
    hasPassed = findings.length === 0;
  } finally {
    if (!hasPassed) console.error(`The data and logs are kept in ${stack.dataDir}`);
    await (hasPassed ? stack.remove() : stack.stop());
  }
  return hasPassed ? 0 : 1;
}
