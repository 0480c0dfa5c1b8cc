import { intentSchema, reasonSchema } from '@makegood/contracts';
import { z } from 'zod';
import { promptOf, type Prompt } from './model.js';

const outputSchema = z.object({
  intent: intentSchema,
  orderRef: z.string().nullable(),
  reason: reasonSchema.nullable(),
  items: z.array(z.string()),
  confidence: z.number().min(0).max(1),
});

export function classifyPrompt(instructions: string): Prompt<z.infer<typeof outputSchema>> {
  return promptOf('classify', { instructions, output: outputSchema, maxTokens: 1000 });
}
