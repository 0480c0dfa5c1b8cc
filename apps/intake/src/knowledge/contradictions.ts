import type { Contradiction, Passage } from '@makegood/contracts';
import { allows, statementsIn, type Statement } from './statements.js';
import { stemsIn } from './subject-words.js';

/** A policy's `window` is one. */
export interface PolicyWindows {
  days: number;
  from: 'delivery' | 'order';
  byCategory?: Partial<Record<string, number>>;
  byReason?: Partial<Record<string, number>>;
}

/** How documents say what a policy's reasons stand for. */
const reasonWords: Record<string, RegExp> = {
  damaged: /\b(?:damage|broken)/i,
  defective: /\b(?:defect|fault)/i,
  wrong_item: /\b(?:wrong|incorrect)\b/i,
  not_received: /\b(?:lost|missing|(?:not|never) (?:arrive|receive))/i,
  changed_mind: /\b(?:mind|unwanted)\b/i,
};

/** Every pair is compared, and a long table has hundreds of lines. The first passages count. */
const maxCompared = 500;

/** The windows that the policy may mean for whatever the statement is about. */
function windowsFor({ sentence, passage, topic }: Statement, policy: PolicyWindows): number[] {
  const text = `${passage.heading ?? ''} ${sentence}`;
  const stems = stemsIn(text);
  const exceptions = Object.entries({ ...policy.byCategory, ...policy.byReason });
  const daysOf = (some: typeof exceptions): number[] => some.flatMap(([, days]) => days ?? []);
  const named = exceptions.filter(([name]) => {
    const words = [...stemsIn(name)];
    return (
      reasonWords[name]?.test(text) || (words.length > 0 && words.every((it) => stems.has(it)))
    );
  });

  if (named.length > 0) {
    // "Everything but electronics" names the exception and gives the rule, as may one of two clauses.
    const mayGiveRule =
      /\b(?:except|other|unless|but|excluding)\b/i.test(text) ||
      (topic.size === 0 && /\d.*\b(?:and|or)\b.*\d|[;(]/.test(sentence));
    return mayGiveRule ? [...daysOf(named), policy.days] : daysOf(named);
  }
  // "Laptops" may well be the policy's "electronics".
  return topic.size > 0 ? [policy.days, ...daysOf(exceptions)] : [policy.days];
}

function againstPolicy(statement: Statement, policy: PolicyWindows): Contradiction[] {
  const { window, sentence, passage } = statement;
  if (!window) return [];
  const windows = windowsFor(statement, policy);
  const agrees =
    windows.some((days) => allows(window, days)) && (window.from ?? policy.from) === policy.from;
  if (agrees) return [];
  const explanation = `${citationOf(passage)} says "${sentence}", but the policy gives ${windows[0]} days from ${policy.from}.`;
  return [{ between: 'passage_and_policy', passageIds: [passage.id], explanation }];
}

function citationOf({ document, version }: Passage): string {
  return `${document} (version ${version})`;
}

function overlapOf(one: Set<string>, other: Set<string>): number {
  const shared = [...one].filter((stem) => other.has(stem)).length;
  return shared / (one.size + other.size - shared || 1);
}

interface Placed extends Statement {
  /** What its heading adds to its topic. */
  setting: Set<string>;
}

function isAboutTheSame(one: Placed, other: Placed): boolean {
  const isOneDocument = one.passage.document === other.passage.document;
  const isSetApart = (first: Placed, second: Placed): boolean =>
    first.setting.size > 0 && overlapOf(first.setting, second.setting) === 0;
  // The same words under "Furniture" and under "Clothing" are about different things.
  const headingsDiffer = isOneDocument
    ? isSetApart(one, other) || isSetApart(other, one)
    : isSetApart(one, other) && isSetApart(other, one);
  if (one.topic.size > 0 || other.topic.size > 0) {
    return overlapOf(one.topic, other.topic) >= 0.75 && !(isOneDocument && headingsDiffer);
  }
  return one.window !== null && other.window !== null && !headingsDiffer;
}

function disagree(one: Statement, other: Statement): boolean {
  if (one.window && other.window) {
    const [first, second] = [one.window, other.window];
    const startsDiffer = first.from !== null && second.from !== null && first.from !== second.from;
    return (
      startsDiffer || first.days.most < second.days.least || second.days.most < first.days.least
    );
  }
  // "Within 30 days" and "not after 30 days" agree, so figures are compared before any "not".
  if (one.figures.length === 0 || other.figures.length === 0) {
    return one.isNegated !== other.isNegated;
  }
  const isWithin = (some: string[], all: string[]): boolean => some.every((it) => all.includes(it));
  return !isWithin(one.figures, other.figures) && !isWithin(other.figures, one.figures);
}

/**
 * Finds return windows that are not the policy's, and sentences in two passages that are about the
 * same thing and differ in a figure or a "not". It goes by English words, so a paraphrase gets by.
 */
export function findContradictions(passages: Passage[], policy?: PolicyWindows): Contradiction[] {
  const statements = passages.flatMap((passage) => {
    const heading = [...stemsIn(passage.heading ?? '')];
    return statementsIn(passage).map((statement) => ({
      ...statement,
      setting: new Set(heading.filter((stem) => !statement.topic.has(stem))),
    }));
  });
  const withPolicy = policy ? statements.flatMap((each) => againstPolicy(each, policy)) : [];
  const withEachOther = statements.flatMap((one, index) =>
    statements
      .slice(index + 1, maxCompared)
      .filter((other) => other.passage.id !== one.passage.id)
      .filter((other) => disagree(one, other) && isAboutTheSame(one, other))
      .map((other): Contradiction => ({
        between: 'passages',
        passageIds: [one.passage.id, other.passage.id],
        explanation: `${citationOf(one.passage)} says "${one.sentence}", but ${citationOf(other.passage)} says "${other.sentence}"`,
      })),
  );
  const once = new Map([...withPolicy, ...withEachOther].map((it) => [it.passageIds.join(), it]));
  return [...once.values()];
}
