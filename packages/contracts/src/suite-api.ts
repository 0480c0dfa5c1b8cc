import { z } from 'zod';
import { idSchema, localeSchema, proseSchema, sha256Schema, timeSchema } from './primitives.js';
import { orderIdFormatSchema, shopSchema, type Shop } from './shops-config.js';

export const suiteLimits = { files: 200, scenarios: 500, characters: 1_000_000, seconds: 30 };

const suiteFileSchema = z.strictObject({
  name: idSchema,
  text: proseSchema(suiteLimits.characters),
});
export type SuiteFile = z.infer<typeof suiteFileSchema>;

export const suiteUploadSchema = z.strictObject({
  files: z
    .array(suiteFileSchema)
    .min(1, 'a suite needs a file')
    .max(suiteLimits.files, `a suite may have ${suiteLimits.files} files at most`)
    .refine(
      (files) => files.reduce((sum, { text }) => sum + text.length, 0) <= suiteLimits.characters,
      `a suite may have ${suiteLimits.characters} characters at most`,
    ),
});
export type SuiteUpload = z.infer<typeof suiteUploadSchema>;

/** The part of a shop's configuration that shapes a conversation, and that no publication pins. */
export const scenarioShopSchema = z.strictObject({
  name: idSchema,
  locale: localeSchema,
  orderIds: orderIdFormatSchema,
  askForReason: z.boolean(),
  maxReplies: z.int().positive().max(200),
  draftReplies: z.boolean(),
  waiting: shopSchema.shape.waiting.unwrap(),
});
export type ScenarioShop = z.infer<typeof scenarioShopSchema>;

export function scenarioShopOf(
  shop: Pick<Shop, 'name' | 'locale' | 'orderIds' | 'conversation' | 'waiting' | 'model'>,
): ScenarioShop {
  const { name, locale, orderIds, waiting } = shop;
  const { askForReason, maxReplies } = shop.conversation;
  const draftReplies = shop.model?.draftReplies ?? false;
  return { name, locale, orderIds, askForReason, maxReplies, draftReplies, waiting };
}

export const suiteSchema = z.object({
  /** A publication has to pass it. */
  isRequired: z.boolean(),
  shop: scenarioShopSchema,
  /** Empty until a suite has been uploaded. */
  files: z.array(suiteFileSchema),
  scenarios: z.int(),
  uploaded: z.object({ id: idSchema, name: idSchema, at: timeSchema }).nullable(),
});
export type Suite = z.infer<typeof suiteSchema>;

export const suiteChangeSchema = z.object({ scenarios: z.int(), sha256: sha256Schema });
