import { z } from 'zod';

export const serviceNames = [
  'intake',
  'order-reader',
  'policy-engine',
  'approval',
  'refund-executor',
  'audit',
] as const;
export const serviceNameSchema = z.enum(serviceNames);
export type ServiceName = z.infer<typeof serviceNameSchema>;

export const profileSchema = z.enum(['lite', 'full']);
export type Profile = z.infer<typeof profileSchema>;

export function databaseSchemaOf(service: ServiceName): string {
  return service.replaceAll('-', '_');
}

/** Where BullMQ keeps its jobs on the `lite` profile. It has a role of its own. */
export const queueDatabaseSchema = 'bullmq';

export const roleSchema = z.enum(['admin', 'reviewer', 'auditor', 'integration']);
export type Role = z.infer<typeof roleSchema>;

export const actorSchema = z.object({
  kind: z.enum(['customer', 'service', 'model', 'person']),
  id: z.string(),
});
export type Actor = z.infer<typeof actorSchema>;
