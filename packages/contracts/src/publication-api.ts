import { z } from 'zod';
import { decisionSchema } from './decision.js';
import { knowledgePinsSchema } from './knowledge-api.js';
import { idSchema, proseSchema, timeSchema } from './primitives.js';

export const publicationNumberSchema = z
  .int()
  .positive()
  .max(2 ** 31 - 1);
export const publicationInTextSchema = z
  .string()
  .regex(/^\d{1,10}$/, "must be a publication's number")
  .transform(Number)
  .pipe(publicationNumberSchema);

const fileTextSchema = proseSchema(256 * 1024);
const instructionsSchema = proseSchema(20_000).trim().min(1);
const promptsSchema = z.object({
  classify: instructionsSchema,
  frame: instructionsSchema,
  investigate: instructionsSchema,
});

/** All that a publication pins. */
export const publicationContentSchema = z.object({
  /** The policy file. */
  policy: fileTextSchema,
  /** The shop's replies file. Empty when it has none. */
  replies: fileTextSchema,
  /** The built-in wording, which stands wherever `replies` has none. */
  templates: z.record(z.string(), z.string()),
  /** Its name at the shop's model URL. Null leaves the built-in classifier to itself. */
  model: idSchema.nullable(),
  /** The model's instructions for reading a message, framing a reply and investigating a case. */
  prompts: promptsSchema,
  /** The versions of the shop's documents that are searched. */
  knowledge: knowledgePinsSchema.default([]),
});
export type PublicationContent = z.infer<typeof publicationContentSchema>;

/** What is left out stays as the publication in force has it. */
export const draftSchema = z.strictObject({
  note: proseSchema(1000).trim().min(1, 'say what changes, for whoever reads the list later'),
  policy: fileTextSchema.optional(),
  replies: fileTextSchema.optional(),
  model: idSchema.nullable().optional(),
  prompts: z.strictObject(promptsSchema.shape).partial().optional(),
  /** All the pins, and not only those that change. */
  knowledge: knowledgePinsSchema.optional(),
  /** Takes the templates and prompts that this version of Makegood comes with. */
  refreshBuiltIns: z.boolean().optional(),
});
export type PublicationDraft = z.infer<typeof draftSchema>;

const signatureSchema = z.object({ id: idSchema, name: idSchema, at: timeSchema });
export type Signature = z.infer<typeof signatureSchema>;

export const publicationSummarySchema = z.object({
  number: publicationNumberSchema,
  status: z.enum(['draft', 'in_force', 'retired']),
  note: z.string(),
  policyVersion: z.string(),
  /** The one that was in force when it was drafted. */
  basedOn: publicationNumberSchema.nullable(),
  drafted: signatureSchema,
  signedOff: signatureSchema.nullable(),
  /** The last time that it was put in force. */
  published: signatureSchema.nullable(),
  /** It cannot be published until a second person has signed it off. */
  needsSignOff: z.boolean(),
});
export type PublicationSummary = z.infer<typeof publicationSummarySchema>;

export const publicationSchema = publicationSummarySchema.extend({
  content: publicationContentSchema,
});
export type Publication = z.infer<typeof publicationSchema>;

export const publishRequestSchema = z
  .strictObject({
    /** Needed for a draft that was based on another one than is now in force: that one's number. */
    over: publicationNumberSchema.optional(),
  })
  .default({});
export type PublishRequest = z.infer<typeof publishRequestSchema>;

export const rollbackRequestSchema = z
  .strictObject({
    /** The one to leave. With it, a repeated request cannot go back twice. */
    from: publicationNumberSchema.optional(),
  })
  .default({});
export type RollbackRequest = z.infer<typeof rollbackRequestSchema>;

export const comparisonQuerySchema = z.object({
  /** By default, the one in force. */
  with: publicationInTextSchema.optional(),
});
export type ComparisonQuery = z.infer<typeof comparisonQuerySchema>;

export const comparisonSchema = z.object({
  from: publicationNumberSchema,
  to: publicationNumberSchema,
  /** The parts that differ, each with the lines of a unified diff. */
  parts: z.array(z.object({ part: z.string(), lines: z.array(z.string()) })),
});
export type Comparison = z.infer<typeof comparisonSchema>;

export const policyTextSchema = z.strictObject({ policy: fileTextSchema });
export type PolicyText = z.infer<typeof policyTextSchema>;

export const policyCheckSchema = z.object({
  /** With any, the examples are not run. */
  mistakes: z.array(z.object({ line: z.int().nullable(), message: z.string() })),
  /** An example passes when it has no differences. */
  examples: z.array(z.object({ name: z.string(), differences: z.array(z.string()) })),
});
export type PolicyCheck = z.infer<typeof policyCheckSchema>;

export const trialRequestSchema = policyTextSchema.extend({
  /** A case's id, or the id of a ticket, which may be an imported one. */
  case: idSchema.trim().min(1),
});
export type TrialRequest = z.infer<typeof trialRequestSchema>;

/** One request, decided twice on the same facts. */
export const trialSchema = z.object({
  ticketId: idSchema,
  caseId: z.uuid().nullable(),
  orderId: idSchema,
  inForce: decisionSchema,
  draft: decisionSchema,
});
export type Trial = z.infer<typeof trialSchema>;
