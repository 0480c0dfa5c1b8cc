import { pipeline } from 'node:stream/promises';

/** Streams to standard output, no faster than its reader takes it. */
export async function printLines(lines: Iterable<string> | AsyncIterable<string>): Promise<void> {
  try {
    await pipeline(lines, process.stdout, { end: false });
  } catch (error) {
    // A reader such as `head` has seen all that it wants.
    if ((error as NodeJS.ErrnoException).code !== 'EPIPE') throw error;
  }
}
