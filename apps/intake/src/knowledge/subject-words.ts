// Which words of an English sentence say what it is about, beyond being about returns.

const wordSet = (words: string): Set<string> => new Set(words.trim().split(/\s+/));

const grammar = wordSet(`
  a about after again all also always am an and another any anything are as at be because been before
  being but by can cannot could did do does doing done each either else ever every for from get gets
  getting got had has have having he her here his how i if in into is it its just many may me might
  mine more most much must my neither never no non nor not of on once one ones only or our ours out per
  shall she should so some something still such than that the their them then there these they thing
  things this those to too until up upon us via was we were what whats when where whether which while who
  whom why will with within would you your yours ur`);

const courtesy = wordSet(`
  actually advance advise afternoon afraid appreciate ask asked asking basically best briefly case check
  cheers clarify confirm curious dear describe details evening exactly explain find general generally good
  guys happen happens happy hello help hey hi info information interested kind kindly know learn let like
  look morning need needs normally ok okay outline please pls plz question questions quick read really regarding regards
  say see show sorry standard summary team tell thank thanks thx understand unfortunately usual usually
  want wanted wish wonder wondering`);

/** True of every question about a return policy, and of every answer. */
const trade = wordSet(`
  able accept accepted accepts allow allowed apply applies article articles back bought buy buying
  cases circumstances company conditions current customer customers eligible entitled faq give goods guarantee
  handle item items make money offer offers order ordered orders policies policy possible product products
  purchase purchased purchases refund refundable refunded refunding refunds reimbursed reimbursement
  request requested requests return returnable returned returning returns rule rules send sending sent
  shop situations store stuff terms work works`);

const time = wordSet(`
  calendar date day days deadline frame late limit long month months period time timeframe week weeks window`);

/** Whether one letter too few or too many, a wrong one, or two swapped make up the difference. */
function isSlipFor(word: string, meant: string): boolean {
  const shortenings = (whole: string): string[] => [
    whole,
    ...Array.from(whole, (_, at) => whole.slice(0, at) + whole.slice(at + 1)),
  ];
  if (Math.abs(word.length - meant.length) > 1) return false;
  const slips = shortenings(meant);
  return shortenings(word).some((each) => slips.includes(each));
}

function saysNothing(word: string): boolean {
  return (
    [grammar, courtesy, trade, time].some((set) => set.has(word)) ||
    ['policy', 'refund', 'return'].some((meant) => isSlipFor(word, meant))
  );
}

export function sentencesIn(text: string): string[] {
  return text
    .split(/(?<=[.!?])\s+|(?<=[。！？])|\n+/)
    .map((sentence) => sentence.trim())
    .filter(Boolean);
}

export function subjectWordsIn(text: string): string[] {
  const words = text
    .toLowerCase()
    .replace(/\b(?:can|won|\w+n)['’]t\b|['’](?:s|d|m|ll|re|ve)\b/g, '')
    .match(/\p{L}[\p{L}\p{M}]+/gu);
  return (words ?? []).filter((word) => !saysNothing(word));
}

/** Crude, but the same for "fees" and "fee", or "damaged" and "damage". */
export function stemsIn(text: string): Set<string> {
  const stemOf = (word: string): string =>
    word
      .replace(/ies$/, 'y')
      .replace(/(?<=...)(?:ing|ed|es|(?<!s)s)$/, '')
      .replace(/(?<=..)e+$/, '');
  return new Set(subjectWordsIn(text).map(stemOf));
}
