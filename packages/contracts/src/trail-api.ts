// The trail's signed forms, and its search. docs/trail.md is the auditor's description of them.
import { z } from 'zod';
import { pageQuerySchema } from './api.js';
import { idSchema, sha256Schema, shopIdSchema, timeSchema } from './primitives.js';
import { actorSchema } from './services.js';

const chainHeadSchema = z.object({ position: z.int().nonnegative(), hash: sha256Schema });
export type ChainHead = z.infer<typeof chainHeadSchema>;

/** Ed25519, in base64. The key is SPKI in DER. */
const signedSchema = z.object({ publicKey: z.base64().max(100), signature: z.base64().max(100) });
export type Signed = z.infer<typeof signedSchema>;

/** Audit's word that, at that time, the shop's chain ended in that record. */
export const checkpointSchema = z.object({
  shopId: shopIdSchema,
  ...chainHeadSchema.shape,
  time: timeSchema,
  ...signedSchema.shape,
});
export type Checkpoint = z.infer<typeof checkpointSchema>;

export const latestCheckpointSchema = z.object({ checkpoint: checkpointSchema.nullable() });
export type LatestCheckpoint = z.infer<typeof latestCheckpointSchema>;

const periodShape = { from: timeSchema.optional(), to: timeSchema.optional() };
const backwards = { path: ['to'], error: 'must be later than from' };

function runsForwards({ from, to }: { from?: string; to?: string }): boolean {
  return !from || !to || Date.parse(from) < Date.parse(to);
}

/** With nothing given, the whole trail. A period includes `from`, and not `to`. */
export const bundleScopeSchema = z
  .strictObject({ caseId: z.uuid().toLowerCase().optional(), ...periodShape })
  .refine(({ caseId, from, to }) => !caseId || !(from ?? to), 'Give a case or a period, not both.')
  .refine(runsForwards, backwards);
export type BundleScope = z.infer<typeof bundleScopeSchema>;

export const bundleFormat = 'makegood-bundle-v1';

export const bundleOpeningSchema = z.strictObject({
  format: z.literal(bundleFormat),
  shopId: shopIdSchema,
  scope: bundleScopeSchema,
  /** The record before the bundle's first. For a case, the empty chain. */
  after: chainHeadSchema.strict(),
  time: timeSchema,
  /** Those with which audit signs, or once signed, checkpoints. */
  publicKeys: z.array(signedSchema.shape.publicKey).max(1000),
});
export type BundleOpening = z.infer<typeof bundleOpeningSchema>;

/** A row of the trail. It may have been tampered with, so only its types are checked here. */
export const trailRecordSchema = z.strictObject({
  position: z.int(),
  id: z.string(),
  subject: z.string(),
  /** In a case's bundle, whose records do not follow one another. */
  previousHash: z.string().optional(),
  hash: z.string(),
  /** The CloudEvent, as the exact text that was hashed. */
  event: z.string(),
});
export type TrailRecord = z.infer<typeof trailRecordSchema>;

export const bundleLineSchema = z.union([
  trailRecordSchema,
  z.strictObject({ checkpoint: checkpointSchema.strict() }),
  z.strictObject({ closing: signedSchema.strict() }),
]);
export type BundleLine = z.infer<typeof bundleLineSchema>;

export const auditSearchSchema = pageQuerySchema
  .extend({
    caseId: z.uuid().toLowerCase().optional(),
    /** Finds all the records of each case that names the order. */
    orderId: idSchema.optional(),
    /** As `refund.succeeded`, or in full, as `makegood.refund.succeeded.v1`. */
    type: idSchema.optional(),
    actorId: idSchema.optional(),
    actorKind: actorSchema.shape.kind.optional(),
    requestId: idSchema.optional(),
    ...periodShape,
  })
  .refine(runsForwards, backwards);
export type AuditSearch = z.infer<typeof auditSearchSchema>;

export const foundRecordSchema = z.object({
  position: z.int(),
  hash: z.string(),
  id: z.string(),
  subject: z.string(),
  type: z.string(),
  source: z.string(),
  sequence: z.int(),
  time: timeSchema,
  actor: actorSchema,
  requestId: z.string(),
  data: z.unknown(),
});
export type FoundRecord = z.infer<typeof foundRecordSchema>;

export const eventTypesSchema = z.object({ types: z.array(z.string()) });
export type EventTypes = z.infer<typeof eventTypesSchema>;
