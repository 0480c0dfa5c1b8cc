import { parsePolicy } from '@makegood/policy';
import { readOperatorText } from '../stack/operator-files.js';

/** Checked here, so that a mistake is reported under the file's own name. */
export function readPolicyText(file: string): string {
  const text = readOperatorText(file);
  parsePolicy(file, Buffer.from(text));
  return text;
}
