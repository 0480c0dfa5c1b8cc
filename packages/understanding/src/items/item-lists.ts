import { namesItems, subjectOf, type Clause, type Stance } from './clause.js';
import { isFiller, type ItemMention } from './item-mentions.js';

export function isListed(clause: Clause | undefined): boolean {
  return namesItems(clause) && clause?.stance === 'listed';
}

export function joinsList(clause: Clause | undefined): boolean {
  return clause?.joint === 'and' || clause?.joint === 'comma' || clause?.joint === 'colon';
}

function stanceOfList(
  list: Clause[],
  before: Clause | undefined,
  after: Clause | undefined,
): Stance {
  const isClosed = list.at(-1)?.joint === 'and';
  const opensWithItem =
    namesItems(after) && after?.words.slice(0, after.mentions[0]?.start ?? 0).every(isFiller);
  const right = after?.joint === 'and' && opensWithItem ? after.stance : null;
  if (before === undefined || !joinsList(list[0]) || before.stance === 'listed')
    return right ?? 'listed';

  const left = before.stance;
  const setsAside = left === 'kept' || left === 'praised';
  if (!namesItems(before)) {
    const isHeading = setsAside && list[0]?.joint === 'colon';
    return right ?? (left === 'asked' || left === 'recounted' || isHeading ? left : 'listed');
  }
  if (right !== null && right !== left) return isClosed && left === 'recounted' ? left : 'doubtful';
  // In "not the lamp, the mug" the mug is the answer, not a second thing to keep.
  if (isClosed || !setsAside) return left;
  return right ?? (list.length === 1 ? 'listed' : 'doubtful');
}

/** Gives each item of a list the verb of that list, which stands before or after it. */
export function shareVerbs(clauses: Clause[]): void {
  for (let first = 0; first < clauses.length; first += 1) {
    if (!isListed(clauses[first])) continue;
    let end = first + 1;
    while (isListed(clauses[end]) && joinsList(clauses[end])) end += 1;
    const list = clauses.slice(first, end);
    const stance = stanceOfList(list, clauses[first - 1], clauses[end]);
    for (const item of list) item.stance = stance;
    first = end - 1;
  }
}

/** "Return: mug; lamp; mug" lists one entry for each unit. */
export function countRepeats(clauses: Clause[]): void {
  const entries = new Map<string, ItemMention[]>();
  for (const clause of clauses) {
    for (const mention of clause.mentions) {
      const isPlural = mention.plural && !mention.candidates.every(({ pluralName }) => pluralName);
      if (!mention.indefinite || mention.count !== null || isPlural) continue;
      const key = `${clause.sentence} ${subjectOf(mention)}`;
      const earlier = entries.get(key);
      if (earlier === undefined) entries.set(key, [mention]);
      else if (isListed(clause)) earlier.push(mention);
    }
  }
  for (const repeats of entries.values()) {
    if (repeats.length > 1) for (const mention of repeats) mention.count = repeats.length;
  }
}
