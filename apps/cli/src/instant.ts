import { timeSchema } from '@makegood/contracts';
import { CommandError } from './command-error.js';

const dayMs = 86_400_000;

/** A day given as the end is part of the period. */
export function instantOf(option: '--from' | '--to', given: string): string {
  const text = given.trim();
  const isDay = /^\d{4}-\d\d-\d\d$/.test(text);
  const time = timeSchema.safeParse(isDay ? `${text}T00:00:00Z` : text).data;
  if (!time) {
    throw new CommandError(
      `${option} must be a day, as 2026-12-01, or a time with its zone, as 2026-12-01T09:00:00Z.`,
    );
  }
  return new Date(Date.parse(time) + (isDay && option === '--to' ? dayMs : 0)).toISOString();
}
