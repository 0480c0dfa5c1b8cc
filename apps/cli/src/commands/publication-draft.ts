import type { KnowledgePin, PublicationDraft } from '@makegood/contracts';
import { parseRepliesFile } from '@makegood/publication';
import { CommandError } from '../command-error.js';
import { readPolicyText } from '../report/policy-file.js';
import { readOperatorText } from '../stack/operator-files.js';
import type { PinOptions } from './knowledge-pins.js';

export interface DraftOptions extends PinOptions {
  note: string;
  policy?: string;
  replies?: string;
  /** False for --no-model. */
  model?: string | false;
  classifyPrompt?: string;
  framePrompt?: string;
  investigatePrompt?: string;
  refreshBuiltIns?: boolean;
}

function readRepliesText(file: string): string {
  const text = readOperatorText(file);
  if (text.trim() !== '') parseRepliesFile(file, Buffer.from(text));
  return text;
}

export function draftFrom(options: DraftOptions, knowledge?: KnowledgePin[]): PublicationDraft {
  const { policy, replies, model, classifyPrompt, framePrompt, investigatePrompt } = options;
  const prompts = {
    classify: classifyPrompt && readOperatorText(classifyPrompt),
    frame: framePrompt && readOperatorText(framePrompt),
    investigate: investigatePrompt && readOperatorText(investigatePrompt),
  };
  const changes = {
    policy: policy && readPolicyText(policy),
    replies: replies && readRepliesText(replies),
    model: model === false ? null : model,
    knowledge,
    refreshBuiltIns: options.refreshBuiltIns,
  };
  if (Object.values({ ...changes, ...prompts }).every((change) => change === undefined)) {
    throw new CommandError('Say what changes, such as with --policy FILE.');
  }
  return { note: options.note, ...changes, prompts };
}
