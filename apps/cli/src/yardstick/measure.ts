import { quoteRefund, remainingQuantities } from '@makegood/money';
import { matchItems } from '@makegood/understanding';
import { convertOrder } from './convert-order.js';
import { deriveRequests, type DerivedRequest } from './derive-requests.js';
import type { TauFolder, TauOrder, TauTask } from './tau-folder.js';

export type Verdict = 'right' | 'asks' | 'wrong';

export interface RequestResult extends DerivedRequest {
  verdict: Verdict;
  expectedMinor: number;
  /** Null when Makegood asks. */
  amountMinor: number | null;
}

export interface TaskResult {
  id: string;
  file: string;
  verdict: Verdict;
  requests: RequestResult[];
}

export type Score = { tasks: number } & Record<Verdict, { count: number; share: number }>;

export interface Measurement {
  files: ({ file: string } & Score)[];
  all: Score;
  results: TaskResult[];
}

/** The same two steps as order-reader and the policy take. A refused quote pays nothing. */
function amountFor(text: string, tauOrder: TauOrder): number | null {
  const order = convertOrder(tauOrder);
  const remaining = remainingQuantities(order);
  const lines = order.lines.map((line) => ({ ...line, remaining: remaining.get(line.id) ?? 0 }));
  const match = matchItems([text], lines);
  if (match.kind === 'unclear') return null;
  const result = quoteRefund(order, { items: match.items, includeShipping: false });
  return result.ok ? result.quote.amountMinor : 0;
}

function runTask(task: TauTask, orders: TauFolder['orders']): RequestResult[] {
  const expectedOrders = task.expectedRefunds.map(({ orderId }) => orderId);
  return deriveRequests(task.instruction, expectedOrders).map((request) => {
    const order = orders.get(request.orderId);
    // A customer who gives a number that no order has is asked for another.
    const amountMinor = order ? amountFor(request.text, order) : null;
    const expectedMinor = task.expectedRefunds
      .filter(({ orderId }) => orderId === request.orderId)
      .reduce((sum, { amountCents }) => sum + amountCents, 0);
    const priced = amountMinor === expectedMinor ? 'right' : 'wrong';
    return {
      ...request,
      verdict: amountMinor === null ? 'asks' : priced,
      expectedMinor,
      amountMinor,
    };
  });
}

/** A question about one order does not excuse a wrong amount on another. */
function worstOf(requests: RequestResult[]): Verdict {
  const verdicts = requests.map(({ verdict }) => verdict);
  if (verdicts.includes('wrong')) return 'wrong';
  return verdicts.includes('asks') ? 'asks' : 'right';
}

function scoreOf(results: TaskResult[]): Score {
  const tally = (wanted: Verdict): Score[Verdict] => {
    const count = results.filter(({ verdict }) => verdict === wanted).length;
    return { count, share: count / results.length };
  };
  return {
    tasks: results.length,
    right: tally('right'),
    asks: tally('asks'),
    wrong: tally('wrong'),
  };
}

export function measure({ orders, taskFiles }: TauFolder): Measurement {
  const results = taskFiles.flatMap(({ file, tasks }) =>
    tasks.map((task) => {
      const requests = runTask(task, orders);
      return { id: task.id, file, verdict: worstOf(requests), requests };
    }),
  );
  const files = taskFiles.map(({ file }) => ({
    file,
    ...scoreOf(results.filter((result) => result.file === file)),
  }));
  return { files, all: scoreOf(results), results };
}
