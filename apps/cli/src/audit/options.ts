import { bundleScopeSchema, describeIssues, type BundleScope } from '@makegood/contracts';
import { publicKeyFrom, type Trust } from '@makegood/trail';
import { CommandError } from '../command-error.js';
import { instantOf } from '../instant.js';
import type { StackOptions } from '../stack-client.js';
import { readCheckpoint } from './checkpoint-file.js';

export interface VerifyOptions extends StackOptions {
  case?: string;
  from?: string;
  to?: string;
  publicKey?: string[];
  checkpoint?: string[];
  grace: string;
  json?: boolean;
}

export interface ExportOptions extends VerifyOptions {
  out?: string;
}

export function scopeOf({ case: caseId, from, to }: VerifyOptions): BundleScope {
  const { data, error } = bundleScopeSchema.safeParse({
    caseId: caseId?.trim(),
    from: from === undefined ? undefined : instantOf('--from', from),
    to: to === undefined ? undefined : instantOf('--to', to),
  });
  if (data) return data;
  const [mistake = ''] = describeIssues(error);
  if (mistake.startsWith('caseId')) throw new CommandError("--case must be a case's id.");
  throw new CommandError(mistake.startsWith('to') ? '--to must not be before --from.' : mistake);
}

function pinnedKeyOf(given: string): string {
  const key = publicKeyFrom(given.trim());
  if (key) return key;
  throw new CommandError('--public-key must be an Ed25519 public key in base64, as MCowBQYDK2Vw….');
}

export async function trustOf(options: VerifyOptions): Promise<Trust> {
  const { publicKey = [], checkpoint = [], grace } = options;
  if (!/^\d{1,6}$/.test(grace))
    throw new CommandError('--grace must be a whole number of minutes.');
  return {
    pinnedKeys: publicKey.map(pinnedKeyOf),
    saved: await Promise.all(checkpoint.map(readCheckpoint)),
    graceMs: Number(grace) * 60_000,
  };
}
