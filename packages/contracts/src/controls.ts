import { z } from 'zod';

const settingsSchema = z.strictObject({
  mode: z.enum(['live', 'shadow']),
  paymentsPaused: z.boolean(),
  autoApprovePercent: z.number().min(0).max(100),
});

export const controlsSchema = z.object({ ...settingsSchema.shape, version: z.int() });
export type Controls = z.infer<typeof controlsSchema>;

export const controlsChangeSchema = settingsSchema.partial();
export type ControlsChange = z.infer<typeof controlsChangeSchema>;

export const initialControls: Controls = {
  version: 0,
  mode: 'live',
  paymentsPaused: false,
  autoApprovePercent: 100,
};
