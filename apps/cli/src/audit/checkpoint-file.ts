import { checkpointSchema, decodeTextFile, type Checkpoint } from '@makegood/contracts';
import { CommandError } from '../command-error.js';
import { chunksOf } from '../json-lines.js';
import { writeOutput } from '../scenarios/write-file.js';
import { connectToStack, type StackOptions } from '../stack-client.js';

const maxBytes = 64 * 1024;

function checkpointIn(text: string): Checkpoint | undefined {
  try {
    const value = JSON.parse(text) as { checkpoint?: unknown };
    // The API's latest checkpoint, a bundle's line and a log line each wrap one.
    return checkpointSchema.safeParse(value.checkpoint ?? value).data;
  } catch {
    return undefined;
  }
}

export async function readCheckpoint(file: string): Promise<Checkpoint> {
  const refusal = new CommandError(
    `${file} is not a checkpoint, as "makegood audit checkpoint --out FILE" saves one.`,
  );
  let bytes = Buffer.alloc(0);
  for await (const chunk of chunksOf(file)) {
    bytes = Buffer.concat([bytes, chunk]);
    if (bytes.length > maxBytes) throw refusal;
  }
  const checkpoint = checkpointIn(decodeTextFile(bytes));
  if (!checkpoint) throw refusal;
  return checkpoint;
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
