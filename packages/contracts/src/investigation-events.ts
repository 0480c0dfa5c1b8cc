import { z } from 'zod';
import { event, modelCallSchema } from './event-parts.js';
import {
  investigationStopSchema,
  recommendationSchema,
  toolCallSchema,
} from './investigation-api.js';

const investigation = z.object({ approvalId: z.uuid() });

/** Approval hears only that one has started, which answers its job. None can reach a gate. */
export const investigationEvents = {
  'investigation.started': event('intake', ['approval'], investigation),
  'investigation.model_called': event(
    'intake',
    [],
    investigation.extend({ modelCall: modelCallSchema }),
  ),
  'investigation.tool_called': event('intake', [], investigation.extend(toolCallSchema.shape)),
  'investigation.finished': event(
    'intake',
    [],
    investigation.extend({
      ...recommendationSchema.pick({ action: true, madeBy: true, amountMinor: true }).shape,
      passedChecks: z.boolean(),
      stopped: investigationStopSchema.nullable(),
    }),
  ),
};
