import { isMap, isSeq, parseDocument, stringify, type Document } from 'yaml';

export interface ProposedRule {
  id: string;
  when: string;
  because: string;
}

interface Rule extends ProposedRule {
  verdict: 'review';
}

/** A folded condition is hard to read. */
const layout = { lineWidth: 0 };

function rulesIn(document: Document): Partial<Rule>[] {
  const { rules } = (document.toJS({ maxAliasCount: 100 }) ?? {}) as { rules?: unknown };
  if (rules === undefined || rules === null) return [];
  if (!Array.isArray(rules)) throw new Error('The policy’s “rules” is not a list.');
  return rules.map((rule: Partial<Rule> | null) => rule ?? {});
}

function freeId(id: string, rules: Partial<Rule>[]): string {
  const taken = new Set(rules.map((rule) => rule.id));
  let free = id;
  for (let count = 2; taken.has(free); count += 1) free = `${id.slice(0, 60)}_${count}`;
  return free;
}

/** Puts the block in on lines of its own, indented as the node that it continues. */
function spliced(text: string, [start, end]: [number, number, number], block: string): string {
  const indent = ' '.repeat(start - (text.lastIndexOf('\n', start) + 1));
  const at = text.indexOf('\n', end - 1) + 1;
  return text.slice(0, at) + block.replace(/^(?=.)/gm, indent) + text.slice(at);
}

/**
 * Printing a document keeps its comments but respaces its lists, which would clutter the
 * comparison. So where the file is written in blocks, only the new lines are printed.
 */
function appended(text: string, document: Document, rules: Partial<Rule>[], rule: Rule): string {
  const { contents } = document;
  const list = document.get('rules', true);
  if (isSeq(list) && !list.flow && list.range) {
    return spliced(text, list.range, stringify([rule], layout));
  }
  if (list === undefined && isMap(contents) && !contents.flow && contents.range) {
    return spliced(text, contents.range, `\n${stringify({ rules: [rule] }, layout)}`);
  }
  if (isSeq(list)) list.add(document.createNode(rule));
  else document.set('rules', [...rules, rule]);
  return document.toString(layout);
}

function parsed(text: string): Document {
  const document = parseDocument(text, { merge: true });
  if (document.errors.length > 0 || !isMap(document.contents)) {
    throw new Error('The policy in the editor is not valid YAML. Mend it, then add the rule.');
  }
  return document;
}

/** The policy with a rule that sends these cases to a reviewer, and the line on which it starts. */
export function withRule(policy: string, proposed: ProposedRule): { policy: string; line: number } {
  const before = policy.endsWith('\n') ? policy : `${policy}\n`;
  const document = parsed(before);
  const rules = rulesIn(document);
  const { id, when, because } = proposed;
  const known = rules.findIndex((rule) => rule.when === when);
  const rule: Rule = { id: freeId(id, rules), when, verdict: 'review', because };
  const after = known >= 0 ? before : appended(before, document, rules, rule);

  const node = parsed(after).getIn(['rules', known >= 0 ? known : rules.length], true);
  const offset = isMap(node) ? (node.range?.[0] ?? 0) : 0;
  return { policy: after, line: after.slice(0, offset).split('\n').length };
}
