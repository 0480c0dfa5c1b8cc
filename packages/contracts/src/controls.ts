import { z } from 'zod';
import { timeSchema } from './primitives.js';
import { publicationNumberSchema } from './publication-api.js';

const percentSchema = z.number().min(0).max(100);

const settingsSchema = z.strictObject({
  mode: z.enum(['live', 'shadow']),
  paymentsPaused: z.boolean(),
  autoApprovePercent: percentSchema,
  /** The share of automatic refunds that a reviewer looks at afterwards. */
  spotCheckPercent: percentSchema,
  /** Nothing is paid for a request that was decided under one of these. */
  heldPublications: z.array(publicationNumberSchema).max(100),
});

export const controlsSchema = z.object({
  ...settingsSchema.shape,
  /** Why `autoApprovePercent` went to 0 by itself. Raising it again clears this. */
  autoApproveStopped: z.object({ at: timeSchema, because: z.string() }).nullable(),
  version: z.int(),
});
export type Controls = z.infer<typeof controlsSchema>;

export const controlsChangeSchema = settingsSchema.partial();
export type ControlsChange = z.infer<typeof controlsChangeSchema>;

export const initialControls: Controls = {
  version: 0,
  mode: 'live',
  paymentsPaused: false,
  autoApprovePercent: 100,
  spotCheckPercent: 5,
  heldPublications: [],
  autoApproveStopped: null,
};

export function isHeld(publications: number[], { heldPublications }: Controls): boolean {
  return publications.some((number) => heldPublications.includes(number));
}
