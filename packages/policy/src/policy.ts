import { createHash } from 'node:crypto';
import { parseYamlFile } from '@makegood/contracts';
import { conditionHistoryDays } from './conditions.js';
import type { Example } from './example-schema.js';
import { policyFileSchema, type PolicySettings } from './policy-file.js';

/** Plain JSON, so it can be stored and read back for a replay. */
export interface Policy extends PolicySettings {
  /** A SHA-256 hash of the settings. Comments, layout, examples and the order of keys do not change it. */
  version: string;
}

function withSortedKeys(_key: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).toSorted(([a], [b]) => (a < b ? -1 : 1)));
}

/** Throws a ConfigError that gives the line and the cause of each mistake. */
export function parsePolicyFile(
  fileName: string,
  bytes: Uint8Array,
): { policy: Policy; examples: Example[] } {
  const { examples, ...settings } = parseYamlFile(fileName, bytes, policyFileSchema);
  const canonical = JSON.stringify(settings, withSortedKeys);
  const version = createHash('sha256').update(canonical).digest('hex');
  return { policy: { ...settings, version }, examples };
}

export function parsePolicy(fileName: string, bytes: Uint8Array): Policy {
  return parsePolicyFile(fileName, bytes).policy;
}

/** The latest of a customer's entries that a decision is given. */
export const maxHistoryEntries = 500;

/**
 * How many days before the request a customer's history must reach. It is a year even when no rule
 * reads it, since reviewers see it, and a later backtest can use only what was recorded.
 */
export function historyDays({ review }: Policy): number {
  const { otherRefunds, refundedValue, disputes, notReceivedClaims } = review;
  const limits = [otherRefunds, refundedValue, disputes, notReceivedClaims];
  return Math.max(conditionHistoryDays, ...limits.map((limit) => limit?.days ?? 0));
}
