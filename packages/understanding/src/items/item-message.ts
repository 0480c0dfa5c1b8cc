import { cancelsOrder } from './cancellations.js';
import { clauseSays, type Clause, type Stance } from './clause.js';
import { leavesDoubt } from './item-doubts.js';
import { isFiller, type Count } from './item-mentions.js';
import { outside, overlaps, spread, type Pick } from './picks.js';
import { addition } from './vocabulary.js';

/** What one message says about items, once its clauses are read. */
export class ItemMessage {
  constructor(readonly clauses: Clause[]) {}

  private saying(stances: Stance[]): Clause[] {
    return this.clauses.filter((clause) => stances.includes(clause.stance));
  }

  picks(...stances: Stance[]): Pick[] {
    return this.saying(stances).flatMap((clause) => clause.mentions.flatMap(spread));
  }

  wholeOrder(...stances: Stance[]): boolean {
    return this.saying(stances).some((clause) => clause.wholeOrder);
  }

  says(pattern: RegExp): boolean {
    return this.clauses.some((clause) => clauseSays(clause, pattern));
  }

  get isDoubtful(): boolean {
    return this.saying(['doubtful']).length > 0 || leavesDoubt(this.clauses);
  }

  get cancelsOrder(): boolean {
    return this.clauses.some((_, at) => cancelsOrder(this.clauses, at));
  }

  /** It adds to the earlier request instead of replacing it. */
  get adds(): boolean {
    return this.says(addition) || this.clauses[0]?.joint === 'and';
  }

  get corrects(): boolean {
    return this.says(/\b(?:only|just|meant?|actually|instead|sorry|no)\b|^not\b/);
  }

  /** Nothing but an answer, such as "just one please". */
  get isBare(): boolean {
    return this.clauses.every((clause) => clause.words.every(isFiller));
  }

  get setAside(): Pick[] {
    return this.picks('kept', 'praised');
  }

  /** The count of what is wanted. A count only of what came or is fine leaves arithmetic to do. */
  get looseCount(): Count | null {
    const said = (...stances: Stance[]): Count[] =>
      this.saying(stances).flatMap(({ looseCount }) => looseCount ?? []);
    const counts = [said('asked'), said('faulty', 'unknown'), said('listed')].find(
      (found) => found.length > 0,
    );
    if (counts === undefined)
      return said('kept', 'praised', 'recounted').length > 0 ? 'vague' : null;
    // "One is cracked and another is chipped" makes two, but we do not add up.
    const addsUp =
      counts[0] === 1 &&
      this.saying(['faulty']).some(
        ({ words }) => words.includes('other') || words.includes('another'),
      );
    const repeated = said('faulty').filter((count) => count === 1).length > 1;
    return new Set(counts).size > 1 || addsUp || repeated ? 'vague' : (counts[0] ?? null);
  }

  /** The items asked for: empty when it names none, null when that is not certain. */
  wanted(): Pick[] | null {
    const asked = this.picks('asked');
    const isLimited = this.saying(['asked']).some(
      ({ words }) => words.includes('only') || words.includes('just'),
    );
    if (asked.length > 0 && isLimited) return asked;

    const firm = [...asked, ...this.picks('faulty', 'listed')];
    if (firm.length === 0) return this.mentionedInPassing();
    const unexplained = outside(this.picks('unknown'), [...firm, ...this.setAside]);
    if (unexplained.some((pick) => pick.candidates.length > 0)) return null;
    // "The mug and the lamp are broken, refund the mug" may or may not mean the lamp too.
    const unasked = asked.length > 0 && outside(this.picks('faulty'), asked).length > 0;
    return unasked && !this.adds ? null : firm;
  }

  /** "I bought a lamp and want a refund" names its item, as long as it names no other. */
  private mentionedInPassing(): Pick[] | null {
    const all = outside(this.picks('unknown', 'recounted'), this.setAside);
    const inOrder = all.filter((pick) => pick.candidates.length > 0);
    const [first] = inOrder;
    if (first === undefined) return all;
    if (this.looseCount !== null || this.says(/\b(?:them|they|theyre)\b/)) return all;
    return inOrder.every((pick) => overlaps(pick, first)) ? inOrder : null;
  }
}
