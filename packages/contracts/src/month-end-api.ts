import { z } from 'zod';
import { compiles } from './primitives.js';

export const timeZoneSchema = z
  .string()
  .max(64)
  .refine(
    compiles((timeZone) => new Intl.DateTimeFormat('en', { timeZone })),
    'must be a time zone, such as Europe/Berlin or UTC',
  );

export const monthEndQuerySchema = z.object({
  /** Left out, the last month that has ended. */
  month: z
    .string()
    .regex(/^2\d{3}-(0[1-9]|1[0-2])$/, 'must be a month, such as 2026-11')
    .optional(),
  timeZone: timeZoneSchema.default('UTC'),
  /** With semicolons, amounts have a decimal comma. */
  separator: z.enum(['comma', 'semicolon']).default('comma'),
  totals: z.stringbool().default(true),
});
export type MonthEndQuery = z.infer<typeof monthEndQuerySchema>;
