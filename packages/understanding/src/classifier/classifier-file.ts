import { readFileSync } from 'node:fs';
import { deflateSync, inflateSync } from 'node:zlib';
import {
  ConfigError,
  decodeTextFile,
  intentSchema,
  reasonSchema,
  type Intent,
  type Reason,
} from '@makegood/contracts';
import { z } from 'zod';
import { featureVersion } from './features.js';
import { buckets, type LinearModel } from './linear-model.js';

export interface Classifier {
  intent: LinearModel<Intent>;
  reason: LinearModel<Reason | 'none'>;
}

export const intentLabels = intentSchema.options;
export const reasonLabels = [...reasonSchema.options, 'none'] as const;

/** Weights are stored as deflated signed bytes, which `step` scales back. */
const storedModelSchema = z.object({ step: z.number().positive(), weights: z.string() });
const fileSchema = z.object({
  format: z.literal('makegood-classifier'),
  featureVersion: z.int(),
  intent: storedModelSchema,
  reason: storedModelSchema,
});
type StoredModel = z.infer<typeof storedModelSchema>;

// Jest's sandbox makes each look-up of a global slow, and these run once for every weight.
const { abs, max, round } = Math;

function store({ weights }: LinearModel<string>): StoredModel {
  const step = weights.reduce((largest, weight) => max(largest, abs(weight)), 1) / 127;
  const bytes = new Int8Array(weights.map((weight) => round(weight / step)));
  return { step, weights: deflateSync(bytes, { level: 9 }).toString('base64') };
}

function restore<Label extends string>(
  stored: StoredModel,
  labels: readonly Label[],
): LinearModel<Label> {
  const size = buckets * labels.length;
  const bytes = inflateSync(Buffer.from(stored.weights, 'base64'), { maxOutputLength: size });
  if (bytes.length !== size) throw new Error('wrong number of weights');
  const weights = new Float32Array(new Int8Array(bytes.buffer, bytes.byteOffset, size));
  return { labels, weights: weights.map((weight) => weight * stored.step) };
}

export function serialiseClassifier({ intent, reason }: Classifier): string {
  const file = {
    format: 'makegood-classifier',
    featureVersion,
    intent: store(intent),
    reason: store(reason),
  };
  return `${JSON.stringify(file, null, 2)}\n`;
}

/** Reads a file that `makegood train` wrote. Throws a ConfigError that names what is wrong. */
export function loadClassifier(file: string | URL): Classifier {
  const name = String(file);
  let bytes: Buffer;
  try {
    bytes = readFileSync(file);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw new ConfigError(
      `Cannot read the classifier ${name}: ${code === 'ENOENT' ? 'there is no such file' : message}.`,
    );
  }
  try {
    const stored = fileSchema.parse(JSON.parse(decodeTextFile(bytes)));
    if (stored.featureVersion === featureVersion) {
      return {
        intent: restore(stored.intent, intentLabels),
        reason: restore(stored.reason, reasonLabels),
      };
    }
  } catch {
    throw new ConfigError(
      `${name} is damaged, or is not a classifier written by "makegood train".`,
    );
  }
  throw new ConfigError(
    `${name} was trained by another version of Makegood. Run "makegood train" again.`,
  );
}

let builtIn: Classifier | undefined;

/** Read on first use, so that importing the package stays cheap. */
export function builtInClassifier(): Classifier {
  builtIn ??= loadClassifier(new URL('../../model/classifier.json', import.meta.url));
  return builtIn;
}
