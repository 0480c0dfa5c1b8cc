import {
  describeIssues,
  type Outcome,
  type PastOrder,
  type PastRefund,
  type PastTicket,
} from '@makegood/contracts';
import type { z } from 'zod';
import { BadRow } from '../cells/row.js';

export type PastRecord =
  | { kind: 'orders'; record: PastOrder }
  | { kind: 'tickets'; record: PastTicket }
  | { kind: 'refunds'; record: PastRefund }
  | { kind: 'outcomes'; record: Outcome };

/** Counted by its words, and shown after the table. */
export interface Remark {
  remark: string;
}

/** The stack refuses a whole batch for one record, so each is checked here as it will be there. */
export function checked<T>(schema: z.ZodType<T>, line: number, draft: unknown): T {
  const result = schema.safeParse(draft);
  if (result.success) return result.data;
  throw new BadRow(line, describeIssues(result.error).slice(0, 3).join('; '));
}
