import {
  checkpointSchema,
  decodeTextFile,
  describeIssues,
  type Checkpoint,
} from '@makegood/contracts';
import { CommandError } from '../command-error.js';
import { chunksOf } from '../json-lines.js';
import { writeOutput } from '../scenarios/write-file.js';
import { connectToStack, type StackOptions } from '../stack-client.js';
import { printable } from '../table.js';

const maxBytes = 64 * 1024;

export async function readCheckpoint(file: string): Promise<Checkpoint> {
  const refusal = (cause = ''): CommandError =>
    new CommandError(`${file} is no checkpoint, or was edited: ${printable(cause)}`);
  let bytes = Buffer.alloc(0);
  for await (const chunk of chunksOf(file)) {
    bytes = Buffer.concat([bytes, chunk]);
    if (bytes.length > maxBytes) throw refusal(`it is over ${maxBytes / 1024} KiB`);
  }
  let value: { checkpoint?: unknown } | null;
  try {
    value = JSON.parse(decodeTextFile(bytes)) as typeof value;
  } catch (error) {
    throw refusal(`not valid JSON (${(error as Error).message})`);
  }
  // The API's latest checkpoint, a bundle's line and a log line each wrap one.
  const { data, error } = checkpointSchema.safeParse(value?.checkpoint ?? value);
  if (error) throw refusal(describeIssues(error)[0]);
  return data;
}

export async function saveCheckpoint(options: StackOptions & { out?: string }): Promise<void> {
  const stack = connectToStack(options);
  const { data } = checkpointSchema.safeParse(await stack.json('POST', '/v1/audit/checkpoints'));
  if (!data) throw new CommandError(`${stack.url} did not answer with a checkpoint.`);
  const text = `${JSON.stringify(data, null, 2)}\n`;
  if (options.out === undefined) return void process.stdout.write(text);
  writeOutput(options.out, text, { mayReplace: false });
  console.log(
    `Saved the checkpoint at record ${data.position} of ${data.shopId} in ${options.out}.`,
  );
  console.log('Keep it where those who run the database cannot change it.');
}
