import { createHash } from 'node:crypto';
import { parseYamlFile } from '@makegood/contracts';
import { policyFileSchema, type PolicySettings } from './policy-file.js';

/** Plain JSON, so it can be stored and read back for a replay. */
export interface Policy extends PolicySettings {
  /** A SHA-256 hash of the settings. Comments, layout and the order of keys do not change it. */
  version: string;
}

function withSortedKeys(_key: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).toSorted(([a], [b]) => (a < b ? -1 : 1)));
}

/** Throws a ConfigError that gives the line and the cause of each mistake. */
export function parsePolicy(fileName: string, bytes: Uint8Array): Policy {
  const settings = parseYamlFile(fileName, bytes, policyFileSchema);
  const canonical = JSON.stringify(settings, withSortedKeys);
  return { ...settings, version: createHash('sha256').update(canonical).digest('hex') };
}

/** How many days before the request a customer's history must reach. 0 if no rule reads it. */
export function historyDays({ review }: Policy): number {
  return Math.max(review.otherRefunds?.days ?? 0, review.disputes?.days ?? 0);
}
