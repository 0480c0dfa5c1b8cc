// What a suite is run against: files, a stack's publication, or the one with the other over it.
import {
  parseEnvironment,
  type Publication,
  type PublicationContent,
  type ScenarioShop,
  type Suite,
} from '@makegood/contracts';
import { Model } from '@makegood/conversation';
import { builtIns, translationsOf } from '@makegood/publication';
import { candidateOf, type Candidate } from '@makegood/scenarios';
import { loadClassifier, type Classifier } from '@makegood/understanding';
import { z } from 'zod';
import { CommandError } from '../command-error.js';
import { readPolicyText } from '../report/policy-file.js';
import { connectToStack, type StackOptions } from '../stack-client.js';
import { readOperatorText } from '../stack/operator-files.js';

export interface CandidateOptions extends StackOptions {
  policy?: string;
  replies?: string;
  publication?: number;
  classifier?: string;
}

interface Base {
  content: PublicationContent;
  shop?: ScenarioShop;
  number?: number;
}

const modelTimeoutMs = 60_000;
const modelSettings = z.object({
  MAKEGOOD_MODEL_URL: z.url({ protocol: /^https?$/ }),
  MAKEGOOD_MODEL: z.string(),
});

function modelFrom(variables: NodeJS.ProcessEnv): { model: Model; name: string } | undefined {
  if (!variables.MAKEGOOD_MODEL_URL && !variables.MAKEGOOD_MODEL) return undefined;
  const { MAKEGOOD_MODEL_URL: url, MAKEGOOD_MODEL: name } = parseEnvironment(
    modelSettings,
    variables,
  );
  const settings = { url, name, timeoutMs: modelTimeoutMs, draftReplies: false };
  return { name, model: new Model(settings, variables.MAKEGOOD_MODEL_API_KEY || undefined) };
}

function classifierIn(file: string): Classifier {
  try {
    return loadClassifier(file);
  } catch (error) {
    throw new CommandError(`--classifier: ${(error as Error).message}`);
  }
}

async function baseFor(options: CandidateOptions): Promise<Base> {
  const { policy, publication, url, dataDir } = options;
  if (policy && !publication && !url && !dataDir) {
    return { content: { ...builtIns, policy: '', replies: '', model: null, knowledge: [] } };
  }
  const stack = connectToStack(options);
  const { number, content } = await stack.json<Publication>(
    'GET',
    `/v1/publications/${publication ?? 'current'}`,
  );
  const { shop } = await stack.json<Suite>('GET', '/v1/suite');
  return { content, shop, number };
}

export async function candidateFor(
  options: CandidateOptions,
): Promise<{ candidate: Candidate; description: string }> {
  const { policy, replies, classifier } = options;
  const base = await baseFor(options);
  const content = {
    ...base.content,
    policy: policy ? readPolicyText(policy) : base.content.policy,
    replies: replies ? readOperatorText(replies) : base.content.replies,
  };
  // Here, so that a mistake is reported under the file's own name.
  translationsOf(content, replies);

  const { model, name } = modelFrom(process.env) ?? {};
  const sources = [base.number && `publication ${base.number}`, policy, replies].filter(Boolean);
  const reader = name ?? classifier ?? 'the built-in classifier';
  return {
    candidate: candidateOf(content, {
      shop: base.shop,
      model,
      classifier: classifier ? classifierIn(classifier) : undefined,
    }),
    description: `${sources.join(' with ')}, read by ${reader}`,
  };
}
