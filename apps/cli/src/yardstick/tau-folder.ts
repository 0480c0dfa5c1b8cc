// The retail files of Sierra's tau-bench, as far as the yardstick needs them.
import { readdir, readFile, stat } from 'node:fs/promises';
import path from 'node:path';
import { decodeTextFile, describeIssues, idSchema, minorUnitsSchema } from '@makegood/contracts';
import { z } from 'zod';
import { CommandError } from '../command-error.js';
import { printable } from '../table.js';

const largestFileBytes = 50 * 1024 * 1024;
const mostMistakesShown = 5;

const dollarsSchema = z.number().min(0).max(1e9);

const orderSchema = z.object({
  items: z
    .array(
      z.object({
        name: z.string().min(1).max(200),
        item_id: idSchema,
        price: dollarsSchema,
        options: z.record(z.string(), z.string()).default({}),
      }),
    )
    .max(1000),
  payment_history: z.array(
    z.object({ transaction_type: z.enum(['payment', 'refund']), amount: dollarsSchema }),
  ),
});
export type TauOrder = z.infer<typeof orderSchema>;

const taskSchema = z.object({
  id: idSchema,
  instruction: z.string().max(10_000),
  expectedRefunds: z.array(z.object({ orderId: idSchema, amountCents: minorUnitsSchema })).min(1),
});
export type TauTask = z.infer<typeof taskSchema>;

export interface TauFolder {
  orders: Map<string, TauOrder>;
  taskFiles: { file: string; tasks: TauTask[] }[];
}

const readFailures: Record<string, string> = {
  ENOENT: 'it does not exist',
  ENOTDIR: 'it is not a folder',
  EISDIR: 'it is a folder',
  EACCES: 'permission was denied',
};

function unreadable(place: string, cause: string): CommandError {
  return new CommandError(printable(`Cannot read ${place}: ${cause}.`));
}

function causeOf(error: unknown): string {
  const { code = '', message } = error as NodeJS.ErrnoException;
  return error instanceof SyntaxError
    ? `it is not valid JSON (${message})`
    : (readFailures[code] ?? message);
}

async function readJson<T>(file: string, schema: z.ZodType<T>): Promise<T> {
  let value: unknown;
  try {
    if ((await stat(file)).size > largestFileBytes) throw new Error('it is larger than 50 MiB');
    value = JSON.parse(decodeTextFile(await readFile(file)));
  } catch (error) {
    throw unreadable(file, causeOf(error));
  }
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  throw unreadable(file, describeIssues(parsed.error).slice(0, mostMistakesShown).join('; '));
}

export async function readTauFolder(folder: string): Promise<TauFolder> {
  const names = await readdir(folder).catch((error: unknown) => {
    throw unreadable(folder, causeOf(error));
  });
  const files = names.filter((name) => /^tasks-.+\.json$/.test(name)).toSorted();
  if (files.length === 0) throw unreadable(folder, 'it holds no tasks-*.json');

  const byId = await readJson(path.join(folder, 'orders.json'), z.record(idSchema, orderSchema));
  const orders = new Map(Object.entries(byId));
  const taskFiles: TauFolder['taskFiles'] = [];
  for (const file of files) {
    const place = path.join(folder, file);
    const tasks = await readJson(place, z.array(taskSchema).min(1, 'it holds no task'));
    for (const { id, expectedRefunds } of tasks) {
      const unknown = expectedRefunds.find(({ orderId }) => !orders.has(orderId));
      if (unknown)
        throw unreadable(place, `task ${id} is about ${unknown.orderId}, which orders.json lacks`);
    }
    taskFiles.push({ file, tasks });
  }
  return { orders, taskFiles };
}
