import { fold, isOneTypoApart, wordsOf } from '../words.js';
import {
  colours,
  commonGoods,
  fillers,
  nameFillers,
  otherNouns,
  packagingWords,
  sizes,
  synonymGroups,
} from './vocabulary.js';

export interface OrderLine {
  id: string;
  name: string;
  category?: string | null | undefined;
  quantity: number;
  /** Units not refunded yet. */
  remaining: number;
}

export interface NamedLine {
  line: OrderLine;
  /** The words of its name, in the singular. */
  words: Set<string>;
  /** The words that say which kind it is, in order: "navy", "small" in "Backpack (navy, small)". */
  variant: string[];
  /** Its other words, in the singular. */
  product: Set<string>;
  /** The word that says what it is: "lamp" in "Desk lamp, brass". */
  head: string;
  /** "Headphones" are plural even when there is one unit. */
  pluralName: boolean;
  /** One unit holds several things, as in "Set of 4 mugs". */
  multipack: boolean;
}

export function singular(word: string): string {
  if (word.length <= 3 || /(?:ss|us|is)$/.test(word)) return word;
  if (/(?:hood|cook|bean|boot|mov|self|\bt)ies$/.test(word)) return word.slice(0, -1);
  if (word.endsWith('knives')) return `${word.slice(0, -3)}fe`;
  return word
    .replace(/ies$/, 'y')
    .replace(/(l|r)ves$/, '$1f')
    .replace(/(ss|x|ch|sh)es$/, '$1')
    .replace(/(?<!s)s$/, '');
}

/** "T-shirt" and "e reader" become one word, as customers also write them. */
export function joinInitials(folded: string): string {
  return folded.replace(/\b([te])[- ](?=shirt|reader|book|bike|scooter)/g, '$1');
}

export function nameLine(line: OrderLine): NamedLine {
  const name = joinInitials(fold(line.name.slice(0, 300)));
  const words = wordsOf(name).filter((word) => !nameFillers.has(word));
  const [titleText = ''] = name.split(/[,([|/]| [-–—] | (?:with|for|in|mit|de) /);
  const title = wordsOf(titleText);
  const describesOnly = (word: string): boolean =>
    /\d/.test(word) ||
    word.length < 2 ||
    [packagingWords, nameFillers, colours, sizes].some((set) => set.has(word));
  const head = title.findLast((word) => !describesOnly(word)) ?? words.at(-1) ?? '';
  // In "Acme - desk lamp" the title is only a brand, and the product comes after it.
  const isKnownProduct = commonGoods.has(standardWord(singular(head)));
  const productText = isKnownProduct ? titleText : (name.split(/[([]/)[0] ?? '');
  const product = new Set(wordsOf(productText).map(singular));
  return {
    line,
    // "Yes" in "Boots (leather, yes)" must not make a customer's yes name the boots.
    words: new Set(
      words.filter((word) => product.has(singular(word)) || !fillers.has(word)).map(singular),
    ),
    variant: wordsOf(name.slice(productText.length)),
    product,
    head: singular(head),
    pluralName: singular(head) !== head,
    multipack: /\b(?:set|pack|box) of\b|\d ?-?(?:pack|pcs|piece)|\bset\b/.test(name),
  };
}

export function standardWord(word: string): string {
  return synonymGroups.find((group) => group.includes(word))?.[0] ?? word;
}

/** Finds the words of the order's names that a customer's word may mean. */
export class NameIndex {
  readonly lines: NamedLine[];
  private readonly nameWords: Set<string>;
  private readonly joinedWords = new Set<string>();
  private readonly known = new Map<string, string[]>();

  constructor(lines: readonly OrderLine[]) {
    this.lines = lines.map(nameLine);
    this.nameWords = new Set(this.lines.flatMap((line) => [...line.words]));
    for (const { name } of lines) {
      for (const [, left, right] of fold(name).matchAll(/\b(\w{1,30}) (?:and|&) (\w{1,30})/g)) {
        this.joinedWords.add(`${left} ${right}`);
      }
    }
  }

  /** Keeps "salt and pepper mill" in one clause when a line is called that. */
  withoutJointsInNames(folded: string): string {
    return folded.replace(
      /\b(\w{1,30}) (?:and|&) (?=(\w{1,30}))/g,
      (whole, left: string, right: string) =>
        this.joinedWords.has(`${left} ${right}`) ? `${left} ` : whole,
    );
  }

  meanings(word: string): string[] {
    const meanings = this.known.get(word) ?? this.search(singular(word));
    this.known.set(word, meanings);
    return meanings;
  }

  private search(word: string): string[] {
    const all = [...this.nameWords];
    const synonyms = all.filter((name) => standardWord(name) === standardWord(word));
    // "The watch" is as true of a wristwatch as of a smart watch.
    if (this.nameWords.has(word)) return synonyms.filter((name) => name.endsWith(word));
    if (otherNouns.has(word)) return [];
    if (synonyms.length > 0 || commonGoods.has(standardWord(word))) return synonyms;
    return all.filter((name) => isMisspelling(word, name));
  }
}

/** A short word with one letter changed is usually another word: "lamb", "mud", "match". */
function isMisspelling(word: string, name: string): boolean {
  if (word[0] !== name[0] || /\d/.test(word + name) || !isOneTypoApart(word, name)) return false;
  const letters = (text: string): string => [...new Set(text)].toSorted().join('');
  return (
    name.length >= 6 ||
    letters(word) === letters(name) ||
    (name.length === 5 && word.length === 6 && word.at(-1) === name.at(-1))
  );
}
