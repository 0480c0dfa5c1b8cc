import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import {
  suiteLimits,
  type PublicationContent,
  type ScenarioShop,
  type SuiteFile,
} from '@makegood/contracts';
import { Injectable } from '@nestjs/common';
import { WaitingLine } from '../backtests/waiting-line.js';

export interface SuiteTask {
  files: SuiteFile[];
  /** Left out, the files are only read. */
  against?: { content: PublicationContent; shop: ScenarioShop; classifierFile?: string };
}

export interface SuiteAnswer {
  /** Why the suite could not be read or finished, a line for each cause. */
  mistakes: string | null;
  scenarios: number;
  failed: { file: string; name: string; failures: string[] }[];
}

const maxHeapMb = 256;
const maxWaiting = 4;

const overruns: Record<string, string> = {
  ABORT_ERR: `The suite did not finish within ${suiteLimits.seconds} s.`,
  ERR_WORKER_OUT_OF_MEMORY: `The suite needs more than ${maxHeapMb} MB of memory.`,
};

async function inThread(task: SuiteTask): Promise<SuiteAnswer> {
  const worker = new Worker(new URL('suite-worker.js', import.meta.url), {
    workerData: task,
    env: {},
    resourceLimits: { maxOldGenerationSizeMb: maxHeapMb },
  });
  try {
    const signal = AbortSignal.timeout(suiteLimits.seconds * 1000);
    const [answer] = (await once(worker, 'message', { signal })) as [SuiteAnswer];
    return answer;
  } catch (error) {
    const mistakes = overruns[(error as NodeJS.ErrnoException).code ?? ''];
    if (!mistakes) throw error;
    return { mistakes, scenarios: 0, failed: [] };
  } finally {
    await worker.terminate();
  }
}

/**
 * A suite is a shop's own input, and may be slow. In a thread of its own it holds up no decision,
 * can be stopped, and leaves nothing in memory afterwards.
 */
@Injectable()
export class SuiteThread {
  private readonly line = new WaitingLine(maxWaiting, 'suites');

  run(task: SuiteTask): Promise<SuiteAnswer> {
    return this.line.run(() => inThread(task));
  }
}
