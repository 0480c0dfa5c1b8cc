const digitGroups = /[0-9０-９]{2,19}|(?<=[0-9０-９]{4}[ -])[0-9０-９]/g;
const separator = /^(?:[ \u00a0\u3000.\u2010-\u2014\t\n-]{1,3}|\r\n)$/;
const endOfWord = /\b(?!card|visa|cc)[a-z]{1,9}$/i;
const securityCode = /\b(cvv2?|cvc2?|security code)(\W{0,4}(?:is\W{1,3})?)\d{3,4}\b/gi;

interface Group {
  digits: string;
  start: number;
  end: number;
}

function passesLuhn(digits: string): boolean {
  let sum = 0;
  for (let place = 0; place < digits.length; place += 1) {
    const value = Number(digits[digits.length - 1 - place]) * (place % 2 === 1 ? 2 : 1);
    sum += value > 9 ? value - 9 : value;
  }
  return sum % 10 === 0;
}

/** The groups from `first` on that only separators part, up to the length of a card number. */
function runFrom(text: string, groups: Group[], first: number): Group[] {
  const run: Group[] = [];
  let length = 0;
  for (const group of groups.slice(first, first + 8)) {
    const previous = run.at(-1);
    length += group.digits.length;
    if (length > 19 || (previous && !separator.test(text.slice(previous.end, group.start)))) break;
    run.push(group);
  }
  return run;
}

function checkedCard(run: Group[]): Group[] {
  let digits = '';
  const last = run.findIndex((group) => {
    digits += group.digits;
    return digits.length >= 13 && /^[2-6]/.test(digits) && passesLuhn(digits);
  });
  return run.slice(0, last + 1);
}

/** The groups of the card number that starts at `first`; empty if none does. */
function cardAt(text: string, groups: Group[], first: number): Group[] {
  const run = runFrom(text, groups, first);
  if (run.reduce((length, group) => length + group.digits.length, 0) < 13) return [];
  const start = run[0]?.start ?? 0;
  // The digits of "ORD123" must not be taken for the start of the card number after them.
  if (run.length > 1 && endOfWord.test(text.slice(Math.max(0, start - 9), start))) return [];

  const isFourByFour =
    run.length >= 4 && run.slice(0, 4).every((group) => group.digits.length === 4);
  const checked = checkedCard(run);
  if (checked.length > 0 || !isFourByFour) return checked;
  // With a mistyped digit the rest still gives the card away, unless the true card starts later.
  return checkedCard(runFrom(text, groups, first + 1)).length > 0 ? [] : run.slice(0, 4);
}

/** Replaces card numbers with `[card ending 4242]`, and labelled security codes with `***`. */
export function maskCardNumbers(text: string): string {
  const groups = Array.from(text.matchAll(digitGroups), (match) => ({
    digits: match[0].normalize('NFKC'),
    start: match.index,
    end: match.index + match[0].length,
  }));

  let masked = '';
  let copiedTo = 0;
  for (let first = 0; first < groups.length; first += 1) {
    const card = cardAt(text, groups, first);
    const last = card.at(-1);
    if (last === undefined) continue;
    const lastFour = card
      .map((group) => group.digits)
      .join('')
      .slice(-4);
    masked += `${text.slice(copiedTo, card[0]?.start)}[card ending ${lastFour}]`;
    copiedTo = last.end;
    first += card.length - 1;
  }
  return (masked + text.slice(copiedTo)).replace(securityCode, '$1$2***');
}
