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
  const {
    note,
    policy,
    replies,
    model,
    classifyPrompt,
    framePrompt,
    investigatePrompt,
    refreshBuiltIns,
  } = options;
  if (
    [
      policy,
      replies,
      model,
      classifyPrompt,
      framePrompt,
      investigatePrompt,
      refreshBuiltIns,
      knowledge,
    ].every((it) => it === undefined)
  ) {
    throw new CommandError('Say what changes, such as with --policy FILE.');
  }
  return {
    note,
    policy: policy && readPolicyText(policy),
    replies: replies && readRepliesText(replies),
    model: model === false ? null : model,
    prompts: {
      classify: classifyPrompt && readOperatorText(classifyPrompt),
      frame: framePrompt && readOperatorText(framePrompt),
      investigate: investigatePrompt && readOperatorText(investigatePrompt),
    },
    knowledge,
    refreshBuiltIns,
  };
}
