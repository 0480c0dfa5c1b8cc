import { Worker } from 'node:worker_threads';
import type { Extraction, UploadedFile } from './extract.js';

export interface ThreadOptions {
  deadlineMs?: number;
  memoryMb?: number;
  script?: URL;
}

const memoryCheckMs = 50;
const advice = 'Split it into smaller files, or export it again.';

/** Reads a file in a thread of its own, so that no file can stall or exhaust the service. */
export async function extractApart(
  file: UploadedFile,
  options: ThreadOptions = {},
): Promise<Extraction> {
  const { deadlineMs = 120_000, memoryMb = 768 } = options;
  const { script = new URL('worker.js', import.meta.url) } = options;
  const tooSlow = { reason: `Reading the file took over ${deadlineMs / 1000} s. ${advice}` };
  const tooLarge = { reason: `Reading the file took over ${memoryMb} MB of memory. ${advice}` };
  const maxResidentBytes = process.memoryUsage.rss() + memoryMb * 1024 * 1024;

  const worker = new Worker(script, {
    workerData: file,
    // It handles what a stranger may have made, and has no use for the service's secrets.
    env: {},
    resourceLimits: { maxOldGenerationSizeMb: memoryMb },
  });
  const timers: NodeJS.Timeout[] = [];
  try {
    return await new Promise<Extraction>((resolve, reject) => {
      worker.once('message', resolve);
      worker.on('error', (error: NodeJS.ErrnoException) => {
        if (error.code === 'ERR_WORKER_OUT_OF_MEMORY') resolve(tooLarge);
        else reject(error);
      });
      worker.once('exit', () => reject(new Error('The thread ended without a result')));
      timers.push(
        setTimeout(() => resolve(tooSlow), deadlineMs),
        // The heap's limit does not count buffers, into which a PDF is decompressed.
        setInterval(() => {
          if (process.memoryUsage.rss() > maxResidentBytes) resolve(tooLarge);
        }, memoryCheckMs),
      );
    });
  } finally {
    for (const timer of timers) clearTimeout(timer);
    await worker.terminate();
  }
}
