import { z } from 'zod';

/** Postgres stores neither NUL nor half a surrogate pair, so ids refuse both. */
export const idSchema = z
  .string()
  .min(1)
  .max(255)
  .regex(/^[^\p{Cc}\p{Cs}]*$/u, 'must not contain control characters');

export const emailSchema = z
  .string()
  .trim()
  .pipe(idSchema.regex(/^[^\s@]+@[^\s@]+$/, 'must be an email address'));

export const shopIdSchema = z
  .string()
  .regex(/^[a-z0-9][a-z0-9-]{0,62}$/, 'must be lower-case letters, digits and hyphens');

/** Text written by a person. What Postgres cannot store is dropped, so the message is still read. */
export function proseSchema(maxLength: number): z.ZodString {
  return z
    .string()
    .max(maxLength)
    .overwrite((text) => text.replaceAll('\0', '').replace(/\p{Cs}/gu, '\uFFFD'));
}

export const minorUnitsSchema = z.int().nonnegative();

export const currencySchema = z
  .string()
  .regex(/^[A-Za-z]{3}$/, 'must be a three-letter ISO 4217 code')
  .toUpperCase();

/** Postgres has no year 0, and no offset of 16 hours or more. */
export const timeSchema = z.iso
  .datetime({ offset: true })
  .refine((time) => !/^0000|[+-](1[6-9]|2\d):\d\d$/.test(time), 'must be a time that exists');

export const httpUrlSchema = z.url({ protocol: /^https?$/ });

export const sha256Schema = z.string().regex(/^[0-9a-f]{64}$/, 'must be a SHA-256 hash in hex');

/** Turns a function that throws on bad text into a test of that text. */
export function compiles(check: (value: string) => unknown): (value: string) => boolean {
  return (value) => {
    try {
      check(value);
      return true;
    } catch {
      return false;
    }
  };
}

/** Also as `en_GB`, which is how many helpdesks write it. */
export const localeSchema = z
  .string()
  .max(64)
  .overwrite((tag) => tag.replaceAll('_', '-'))
  .refine(compiles(Intl.getCanonicalLocales), 'must be a language tag, such as en-GB');

/** One line per mistake, each starting with the path of the field at fault. */
export function describeIssues(error: z.ZodError): string[] {
  return error.issues.map((issue) =>
    issue.path.length > 0 ? `${z.core.toDotPath(issue.path)}: ${issue.message}` : issue.message,
  );
}
