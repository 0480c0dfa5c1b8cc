import { z } from 'zod';
import { idSchema, proseSchema, timeSchema } from './primitives.js';

export const maxDocumentBytes = 20 * 1024 * 1024;
export const maxDocuments = 200;

/** The one request whose body may be larger than `maxBodyBytes`. */
export function isDocumentUpload(method: string | undefined, path: string): boolean {
  return method === 'PUT' && /^\/v1\/knowledge\/[^/]+$/.test(path);
}

export const documentNameSchema = z
  .string()
  .regex(
    /^[a-z0-9][a-z0-9_-]{0,62}$/,
    'must be up to 63 lower-case letters, digits, hyphens and underscores, such as return-policy',
  )
  .refine((name) => name !== 'search', 'is taken by the route that searches');

const versionNumberSchema = z
  .int()
  .positive()
  .max(2 ** 31 - 1);
export const versionInTextSchema = z
  .string()
  .regex(/^\d{1,10}$/, "must be a version's number")
  .transform(Number)
  .pipe(versionNumberSchema);

/** What is for `staff` is never quoted to a customer. */
export const documentAudienceSchema = z.enum(['staff', 'customers']);
export type DocumentAudience = z.infer<typeof documentAudienceSchema>;

export const knowledgePinSchema = z.strictObject({
  document: documentNameSchema,
  version: versionNumberSchema,
});
export type KnowledgePin = z.infer<typeof knowledgePinSchema>;

export const knowledgePinsSchema = z
  .array(knowledgePinSchema)
  .max(maxDocuments)
  .refine(
    (pins) => new Set(pins.map(({ document }) => document)).size === pins.length,
    'may pin only one version of a document',
  );

export const passageSchema = z.object({
  id: z.string(),
  document: z.string(),
  version: versionNumberSchema,
  heading: z.string().nullable(),
  text: z.string(),
});
export type Passage = z.infer<typeof passageSchema>;

export const documentFormatSchema = z.enum(['markdown', 'text', 'html', 'pdf']);
export type DocumentFormat = z.infer<typeof documentFormatSchema>;

export const documentVersionSchema = knowledgePinSchema.extend({
  audience: documentAudienceSchema,
  state: z.enum(['indexing', 'ready', 'failed']),
  /** Why it failed. */
  reason: z.string().nullable(),
  /** Null until it has been read, as is `passages`. */
  format: documentFormatSchema.nullable(),
  sizeBytes: z.int(),
  passages: z.int().nullable(),
  /** How many passages have a vector from the embedding model that is configured now. */
  embeddedPassages: z.int(),
  uploaded: z.object({ id: idSchema, name: idSchema, at: timeSchema }),
});
export type DocumentVersion = z.infer<typeof documentVersionSchema>;

export const knowledgeDocumentSchema = z.object({
  name: z.string(),
  /** That of its newest version. */
  audience: documentAudienceSchema,
  /** The version that the publication in force pins. */
  pinnedVersion: versionNumberSchema.nullable(),
  /** Newest first. */
  versions: z.array(documentVersionSchema),
});
export type KnowledgeDocument = z.infer<typeof knowledgeDocumentSchema>;

export const uploadQuerySchema = z.object({
  /** Left out, a new document is for staff, and a new version for whom the last one was. */
  audience: documentAudienceSchema.optional(),
});
export type UploadQuery = z.infer<typeof uploadQuerySchema>;

export const uploadSchema = documentVersionSchema.extend({
  /** False when the newest version has the same bytes and audience. */
  isNew: z.boolean(),
});
export type Upload = z.infer<typeof uploadSchema>;

export const knowledgeQuerySchema = z.object({
  q: proseSchema(1000).trim().min(1, 'say what to search for'),
  /** `staff` finds the documents of both audiences. */
  audience: documentAudienceSchema.default('staff'),
  /** Those that the publication in force pins, or each document's newest that is ready. */
  versions: z.enum(['pinned', 'newest']).default('pinned'),
  limit: z.coerce.number().int().min(1).max(50).default(10),
});
export type KnowledgeQuery = z.infer<typeof knowledgeQuerySchema>;

export const contradictionSchema = z.object({
  between: z.enum(['passages', 'passage_and_policy']),
  /** Two, or the one that contradicts the policy. */
  passageIds: z.array(z.string()),
  /** Quotes what each side says. */
  explanation: z.string(),
});
export type Contradiction = z.infer<typeof contradictionSchema>;

export const knowledgeResultsSchema = z.object({
  /** Best first. */
  passages: z.array(passageSchema),
  /** False without an embedding model, and while it is down. */
  usedEmbeddings: z.boolean(),
  contradictions: z.array(contradictionSchema),
});
export type KnowledgeResults = z.infer<typeof knowledgeResultsSchema>;

/** What the documents make of a customer's question. With `window`, the policy itself answers. */
export type KnowledgeAnswer =
  | { outcome: 'quoted'; passage: Passage }
  | { outcome: 'contradicted'; passageIds: string[] }
  | { outcome: 'window' | 'not_covered' };
