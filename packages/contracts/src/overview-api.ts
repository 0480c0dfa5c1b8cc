import { z } from 'zod';
import { timeZoneSchema } from './month-end-api.js';
import { timeSchema } from './primitives.js';
import type { ServiceName } from './services.js';

const daySchema = z.iso.date().refine((day) => day.startsWith('2'), 'must be in 2000 or later');

export const overviewQuerySchema = z.object({
  /** Left out, the period has `days` days. */
  first: daySchema.optional(),
  /** Included. Left out, today. */
  last: daySchema.optional(),
  days: z.coerce.number().int().min(1).max(731).default(30),
  timeZone: timeZoneSchema.default('UTC'),
});
export type OverviewQuery = z.infer<typeof overviewQuerySchema>;

/** The cases that were opened in a span of time, as they stand now, and the money that moved in it. */
const spanSchema = z.object({
  from: timeSchema,
  to: timeSchema,
  cases: z.int(),
  outcomes: z.object({
    refunded: z.int(),
    answered: z.int(),
    denied: z.int(),
    escalated: z.int(),
    shadowed: z.int(),
    open: z.int(),
  }),
  withoutPerson: z.int(),
  resolution: z.object({ p50Ms: z.number(), p95Ms: z.number() }).nullable(),
  /** Less reversals, so an amount may be negative. `payments` counts those that were refunded. */
  refunded: z.array(z.object({ currency: z.string(), amountMinor: z.number(), payments: z.int() })),
});
export type OverviewSpan = z.infer<typeof spanSchema>;

export const overviewSchema = z.object({
  period: spanSchema,
  /** The same stretch of time, one period earlier. */
  previous: spanSchema,
  step: z.enum(['hour', 'day', 'week']),
  steps: z.array(spanSchema),
  /** Refunds as they stand now, whatever the period. */
  unpaid: z.object({ inDoubt: z.int(), held: z.int() }),
});
export type Overview = z.infer<typeof overviewSchema>;

/** The console's answer at `/health/services`. */
export type ServicesHealth = Record<ServiceName, 'ready' | 'not_ready' | 'unreachable'>;
