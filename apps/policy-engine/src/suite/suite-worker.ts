// The thread in which a suite is read and run. Only this file loads the runner.
import { parentPort, workerData } from 'node:worker_threads';
import { ConfigError, suiteLimits } from '@makegood/contracts';
import { candidateOf, parseSuite, runScenario } from '@makegood/scenarios';
import { loadClassifier } from '@makegood/understanding';
import type { SuiteAnswer, SuiteTask } from './suite-thread.js';

async function answerTo({ files, against }: SuiteTask): Promise<SuiteAnswer> {
  const scenarios = parseSuite(files);
  if (scenarios.length > suiteLimits.scenarios) {
    throw new ConfigError(
      `A suite may have ${suiteLimits.scenarios} scenarios at most, and this has ${scenarios.length}.`,
    );
  }
  const failed: SuiteAnswer['failed'] = [];
  if (against) {
    const { content, shop, classifierFile } = against;
    const classifier = classifierFile ? loadClassifier(classifierFile) : undefined;
    const candidate = candidateOf(content, { shop, classifier });
    for (const scenario of scenarios) {
      const { file, name, failures } = await runScenario(scenario, candidate);
      if (failures.length > 0) failed.push({ file, name, failures });
    }
  }
  return { mistakes: null, scenarios: scenarios.length, failed };
}

const answer = await answerTo(workerData as SuiteTask).catch((error: unknown): SuiteAnswer => {
  if (!(error instanceof ConfigError)) throw error;
  return { mistakes: error.message, scenarios: 0, failed: [] };
});
parentPort?.postMessage(answer);
