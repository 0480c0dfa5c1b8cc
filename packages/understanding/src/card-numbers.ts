const digitGroups = /[0-9０-９]{1,19}/g;
const separator = /^(?:[ \u00a0\u3000.\u2010-\u2014\t\n-]{1,3}|\r\n)$/;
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

/** How many groups, from `first` on, make up a card number; 0 if they make none. */
function cardLength(text: string, groups: Group[], first: number): number {
  let digits = '';
  let previous: Group | undefined;
  for (const [offset, group] of groups.slice(first, first + 8).entries()) {
    if (previous && !separator.test(text.slice(previous.end, group.start))) break;
    digits += group.digits;
    if (digits.length > 19) break;
    // Four groups of four are masked even with a mistyped digit, which hides little of a card.
    const printedLikeCard =
      offset === 3 && groups.slice(first, first + 4).every((each) => each.digits.length === 4);
    if (printedLikeCard || (digits.length >= 13 && /^[1-6]/.test(digits) && passesLuhn(digits)))
      return offset + 1;
    previous = group;
  }
  return 0;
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
    const start = groups[first]?.start ?? 0;
    // The digits of "ORD123" must not be taken for the start of the card number after them.
    const endsWord =
      (groups[first]?.digits.length ?? 0) < 13 &&
      /\b(?!card|visa|cc)[a-z]{1,9}$/i.test(text.slice(Math.max(0, start - 9), start));
    const card = groups.slice(first, first + (endsWord ? 0 : cardLength(text, groups, first)));
    const last = card.at(-1);
    if (last === undefined) continue;
    const lastFour = card
      .map((group) => group.digits)
      .join('')
      .slice(-4);
    masked += `${text.slice(copiedTo, start)}[card ending ${lastFour}]`;
    copiedTo = last.end;
    first += card.length - 1;
  }
  return (masked + text.slice(copiedTo)).replace(securityCode, '$1$2***');
}
