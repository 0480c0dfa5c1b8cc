import { appendFileSync, closeSync, createReadStream, ftruncateSync, openSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import { ConfigError } from '@makegood/contracts';

const newline = 0x0a;

/** Leaves out a last line that has no line end: it was torn, and so never acknowledged. */
async function* wholeLines(file: string): AsyncGenerator<Buffer> {
  let rest = Buffer.alloc(0);
  for await (const chunk of createReadStream(file)) {
    rest = Buffer.concat([rest, chunk as Buffer]);
    for (let end = rest.indexOf(newline); end >= 0; end = rest.indexOf(newline)) {
      yield rest.subarray(0, end + 1);
      rest = rest.subarray(end + 1);
    }
  }
}

/**
 * State as a file of changes. Each line is one commit, so its changes outlive a kill together or
 * not at all. Writes are synchronous: no request can see a change that the file does not have.
 */
export class Journal<Change> {
  private descriptor: number | null = null;
  private sizeBytes = 0;

  constructor(
    private readonly file: string,
    private readonly apply: (change: Change) => void,
  ) {}

  /** Applies every change written so far. */
  async open(): Promise<void> {
    try {
      await mkdir(path.dirname(this.file), { recursive: true, mode: 0o700 });
      this.descriptor = openSync(this.file, 'a', 0o600);
    } catch (error) {
      throw new ConfigError(`SANDBOX_DATA_DIR: cannot be written (${(error as Error).message})`);
    }

    let lineNumber = 0;
    for await (const line of wholeLines(this.file)) {
      lineNumber += 1;
      this.replay(line, lineNumber);
      this.sizeBytes += line.length;
    }
    ftruncateSync(this.descriptor, this.sizeBytes);
  }

  commit(changes: Change[]): void {
    if (changes.length === 0) return;
    if (this.descriptor === null) throw new Error(`${this.file} is not open.`);

    const line = Buffer.from(`${JSON.stringify(changes)}\n`);
    try {
      appendFileSync(this.descriptor, line);
    } catch (error) {
      // A full disk can leave half a line, which would spoil the next commit too.
      ftruncateSync(this.descriptor, this.sizeBytes);
      throw error;
    }
    this.sizeBytes += line.length;
    for (const change of changes) this.apply(change);
  }

  close(): void {
    if (this.descriptor !== null) closeSync(this.descriptor);
    this.descriptor = null;
  }

  private replay(line: Buffer, lineNumber: number): void {
    try {
      for (const change of JSON.parse(line.toString()) as Change[]) this.apply(change);
    } catch {
      throw new ConfigError(
        `SANDBOX_DATA_DIR: line ${lineNumber} of ${this.file} is damaged. ` +
          'Mend that line, or delete the file to start afresh.',
      );
    }
  }
}
