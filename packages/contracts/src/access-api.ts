import { z } from 'zod';
import {
  currencySchema,
  emailSchema,
  idSchema,
  minorUnitsSchema,
  shopIdSchema,
  timeSchema,
} from './primitives.js';
import { roleSchema } from './services.js';

export const sessionCookie = 'makegood_session';
/** A request that changes something under a session must repeat the session's `csrfToken` here. */
export const csrfHeader = 'x-csrf-token';

/** The sandbox marks the secrets that it makes up, so that a real shop can refuse them. */
export function isSandboxSecret(secret: string): boolean {
  return /^(mg|shop|sk_test|whsec)_sandbox/.test(secret);
}

/** The most that someone may approve on one order, per currency. Null is no limit. */
export const limitsSchema = z.record(currencySchema, minorUnitsSchema).nullable();
export type Limits = z.infer<typeof limitsSchema>;

/** Whoever is behind a token, a key or a session. */
export const principalSchema = z.object({
  shopId: shopIdSchema,
  /** What the trail records: a person's id, or a token's name. */
  id: idSchema,
  name: idSchema,
  role: roleSchema,
  email: idSchema.nullable(),
  /** Decides what was passed on with `needs_review`. Every admin is senior. */
  senior: z.boolean(),
  limits: limitsSchema,
  via: z.enum(['token', 'key', 'session', 'slack']),
});
export type Principal = z.infer<typeof principalSchema>;

export const sessionViewSchema = principalSchema.extend({
  shopName: z.string(),
  sandbox: z.boolean(),
  /** Null without a session. */
  csrfToken: z.string().nullable(),
  /** `unavailable` to a token's holder; `free` to set after a link; else the current one is needed. */
  password: z.enum(['unavailable', 'free', 'needs_current']),
});
export type SessionView = z.infer<typeof sessionViewSchema>;

const givenPassword = z.string().min(1).max(1000);

export const signInSchema = z.union([
  z.strictObject({ email: emailSchema, password: givenPassword, shopId: shopIdSchema.optional() }),
  z.strictObject({ link: idSchema }),
]);
export type SignIn = z.infer<typeof signInSchema>;

export const signInOptionsSchema = z.object({
  /** Send the browser to `/v1/session/sso/{shopId}`. */
  sso: z.array(z.object({ shopId: shopIdSchema, name: z.string() })),
});
export type SignInOptions = z.infer<typeof signInOptionsSchema>;

export const passwordChangeSchema = z.strictObject({
  password: z.string().min(12, 'must have at least 12 characters').max(1000),
  currentPassword: givenPassword.optional(),
});
export type PasswordChange = z.infer<typeof passwordChangeSchema>;

/** It signs in once. `path` goes after the console's address. */
export const signInLinkSchema = z.object({ path: z.string(), expiresAt: timeSchema });
export type SignInLink = z.infer<typeof signInLinkSchema>;

const personSettings = z.strictObject({
  name: idSchema.trim().min(1),
  role: roleSchema.exclude(['integration']),
  senior: z.boolean(),
  limits: limitsSchema,
  slackUserId: z
    .string()
    .regex(/^[UW][A-Z0-9]{2,30}$/, 'must be a Slack member id, such as U012AB3CD')
    .nullable(),
});

export const newPersonSchema = personSettings
  .partial({ senior: true, limits: true, slackUserId: true })
  .extend({ email: emailSchema.transform((email) => email.toLowerCase()) });
export type NewPerson = z.infer<typeof newPersonSchema>;

export const personChangeSchema = personSettings.extend({ disabled: z.boolean() }).partial();
export type PersonChange = z.infer<typeof personChangeSchema>;

export const personSchema = z.object({
  ...personSettings.shape,
  id: z.uuid(),
  email: idSchema,
  disabled: z.boolean(),
  hasPassword: z.boolean(),
  createdAt: timeSchema,
});
export type Person = z.infer<typeof personSchema>;

export const addedPersonSchema = personSchema.extend({ signInLink: signInLinkSchema });
export type AddedPerson = z.infer<typeof addedPersonSchema>;

export const newKeySchema = z.strictObject({ name: idSchema.trim().min(1), role: roleSchema });
export type NewKey = z.infer<typeof newKeySchema>;

export const apiKeySchema = z.object({
  ...newKeySchema.shape,
  id: z.uuid(),
  /** Its last four characters. */
  hint: z.string(),
  /** Who made it. A reviewer's or admin's key acts as them. */
  ownerName: z.string(),
  createdAt: timeSchema,
  revokedAt: timeSchema.nullable(),
});
export type ApiKey = z.infer<typeof apiKeySchema>;

/** The only answer that holds the key itself. */
export const createdKeySchema = apiKeySchema.extend({ token: z.string() });
export type CreatedKey = z.infer<typeof createdKeySchema>;
