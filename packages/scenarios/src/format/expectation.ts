import {
  caseStateSchema,
  idSchema,
  intentSchema,
  reasonSchema,
  verdictSchema,
} from '@makegood/contracts';
import { handoverCauses, type HandoverCause } from '@makegood/conversation';
import { amountSchema } from '@makegood/policy';
import { templates, type TemplateName } from '@makegood/publication';
import { z } from 'zod';
import { writtenIdSchema } from './mocked-orders.js';

/** Its currency is known only once there is a decision. */
export const plainAmountSchema = amountSchema.refine(
  (amount) => /^\d{1,15}(\.\d+)?$/.test(String(amount)),
  'must be written like 1500.00, with no sign or thousands separator',
);

/** An empty map would check nothing, and pass. */
function someOf<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$strict> {
  return z
    .strictObject(shape)
    .refine(
      (given) => Object.keys(given).length > 0,
      `needs at least one of ${Object.keys(shape).join(', ')}`,
    );
}

const phrases = z.array(z.string('must be text; put it in quotes').trim().min(1)).min(1).max(50);
const ruleIds = z.array(idSchema).min(1).max(50);
const causeSchema = z.enum(Object.keys(handoverCauses) as HandoverCause[]);

export const expectationSchema = someOf({
  route: intentSchema.optional(),
  reason: reasonSchema.nullable().optional(),
  state: caseStateSchema.optional(),
  escalation: causeSchema.nullable().optional().describe('Why a person has the case, or null'),
  decision: someOf({
    verdict: verdictSchema.optional(),
    amount: plainAmountSchema.optional(),
    rules: ruleIds.optional().describe('Rules that have to fire'),
    withoutRules: ruleIds.optional().describe('Rules that must not fire'),
  })
    .nullable()
    .optional()
    .describe('null if nothing may have been decided'),
  reply: someOf({
    template: z
      .enum(Object.keys(templates) as TemplateName[])
      .optional()
      .describe('Of the last reply'),
    contains: phrases.optional(),
    omits: phrases.optional(),
  })
    .nullable()
    .optional()
    .describe('null if nothing may be said'),
  calls: someOf({
    orders: z
      .array(writtenIdSchema)
      .optional()
      .describe('The orders that are read, each named once'),
    refunds: z
      .array(z.strictObject({ order: writtenIdSchema.optional(), amount: plainAmountSchema }))
      .optional(),
    tickets: z.array(causeSchema).optional().describe('The cause of each ticket that is asked for'),
    verifications: z.int().nonnegative().optional(),
  })
    .nullable()
    .optional()
    .describe('null if no outside call may be made'),
});
export type Expectation = z.infer<typeof expectationSchema>;
