// Words that choose among the variants of a product: "the backpack (navy, small)".
import { wordSet, wordsOf } from '../words.js';
import { singular, type NamedLine, type NameIndex } from './line-names.js';
import { asks, colours, complains, keeps, praises, sizes } from './vocabulary.js';

/** Stands in the text where a description was taken out. */
export const descriptionMark = '\uE000';

const bracketAfterWord = /\b(\w{1,40}) ?[([{]([^()[\]{}]{1,300})[)\]}]/g;
const labels = wordSet('size colour color in');
const countLabel = /^\W*(?:qty|quantity|count|units?|number|amount)\W*$/;

function has(named: NamedLine, word: string): boolean {
  return named.words.has(singular(word)) || named.variant.includes(word);
}

export function contradicts(named: NamedLine, describing: string[]): boolean {
  return [colours, sizes].some((kind) => {
    const said = describing.filter((word) => kind.has(word));
    return (
      said.length > 0 &&
      [...named.words].some((word) => kind.has(word)) &&
      !said.some((word) => named.words.has(word))
    );
  });
}

/** The words of "navy" or "colour: navy". Null for a count or a remark, which are read as prose. */
function valueOf(entry: string, lines: NamedLine[]): string[] | null {
  const colon = entry.search(/[:=]/);
  const words = wordsOf(entry.slice(colon + 1));
  const foreign = words.filter((word) => !lines.some((named) => has(named, word)));
  if (colon < 0) {
    const isCount = /^\s*x?\d+x?\s*$/.test(entry);
    const describes = foreign.every((word) =>
      [colours, sizes, labels].some((set) => set.has(word)),
    );
    return describes && !isCount ? words : null;
  }
  const isRemark = [asks, keeps, complains, praises].some((says) => says.test(foreign.join(' ')));
  return isRemark || countLabel.test(entry.slice(0, colon)) ? null : words;
}

/** Takes out each bracket that describes the product before it, and leaves a mark in its place. */
export function liftDescriptions(
  index: NameIndex,
  folded: string,
): { text: string; descriptions: string[][] } {
  const descriptions: string[][] = [];
  const text = folded
    .replaceAll(descriptionMark, ' ')
    .replace(bracketAfterWord, (whole, noun: string, inside: string) => {
      const meanings = index.meanings(noun);
      const lines = index.lines.filter(({ words }) => meanings.some((word) => words.has(word)));
      if (lines.length === 0) return whole;
      const values = inside.split(/[,;]/).map((entry) => valueOf(entry, lines));
      if (values.includes(null)) return whole;
      descriptions.push(values.flatMap((words) => words ?? []));
      return `${noun}${descriptionMark}`;
    });
  return { text, descriptions };
}

/** "In navy" or "in size 9", straight after a product. */
export function descriptionAfter(words: string[], end: number, lines: NamedLine[]): string[] {
  if (words[end] !== 'in') return [];
  const following = words.slice(end + 1, end + 7);
  const stop = following.findIndex(
    (word) => !labels.has(word) && !colours.has(word) && !lines.some((named) => has(named, word)),
  );
  return following.slice(0, stop < 0 ? undefined : stop).filter((word) => !labels.has(word));
}

/** The lines that fit a description. A word that no line's name holds tells none of them apart. */
export function fitting(lines: NamedLine[], description: string[]): NamedLine[] {
  const telling = description.filter((word) => lines.some((named) => has(named, word)));
  const fit = lines.filter(
    (named) => telling.every((word) => has(named, word)) && !contradicts(named, description),
  );
  // "Black, brown" and "brown, black" have the same words, and are different variants.
  const exact = fit.filter(({ variant }) => variant.join(' ') === description.join(' '));
  return description.length > 1 && exact.length > 0 ? exact : fit;
}
