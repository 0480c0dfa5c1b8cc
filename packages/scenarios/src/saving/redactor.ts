import type { OrderIdFormat } from '@makegood/contracts';
import { findOrderRefs, maskCardNumbers } from '@makegood/understanding';
import {
  addressPatterns,
  contactPatterns,
  farewellLine,
  looksLikeAnId,
  namePatterns,
  notNames,
  numberPatterns,
  wordEnd,
  wordStart,
} from './personal-patterns.js';

export interface Known {
  /** All that was written on the case, since a name given once may stand alone elsewhere. */
  texts: string[];
  email: string;
  orderIds: string[];
  format: OrderIdFormat;
  /** Their words stay in a message, or it would no longer name its items. */
  productNames: string[];
  /** Ids of the case, and whatever else the person who saves it wants gone. */
  phrases: string[];
}

/** A line after a farewell that is this long is still a part of the message. */
const wordsOfASentence = 9;

function escaped(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
}

function wordsIn(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** The longest first, so that none is left half replaced. */
function anyOf(phrases: string[]): RegExp {
  const choices = phrases.toSorted((one, other) => other.length - one.length).map(escaped);
  return new RegExp(`${wordStart}(?:${choices.join('|') || '(?!)'})${wordEnd}`, 'giu');
}

function splitSignature(text: string): { message: string; signature: string[] } {
  const lines = text.split('\n');
  const farewell = lines.findLastIndex(
    (line, index) => index > 0 && farewellLine.test(line.trim()),
  );
  if (farewell === -1) return { message: text, signature: [] };
  const after = lines.slice(farewell + 1).filter((line) => line.trim() !== '');
  const isSentence = (line: string): boolean => line.trim().split(/\s+/).length >= wordsOfASentence;
  return {
    message: [...lines.slice(0, farewell + 1), ...after.filter(isSentence)].join('\n'),
    signature: after.filter((line) => !isSentence(line)),
  };
}

function namesIn(text: string): string[] {
  const { message, signature } = splitSignature(text);
  const introduced = namePatterns.flatMap((pattern) =>
    Array.from(message.matchAll(pattern), ([, name = '']) => name),
  );
  return [...introduced, ...signature.slice(0, 1)];
}

/** With or without its prefix, and however it was spaced. A short number needs a sign that it is one. */
function spellingsOf(orderId: string, { prefix }: OrderIdFormat): RegExp {
  const body = orderId.startsWith(prefix) ? orderId.slice(prefix.length) : orderId;
  const spaced = (text: string): string => (text.match(/[\p{L}\p{N}]/gu) ?? []).join('[ ._/-]?');
  const stem = spaced(prefix) && `|${spaced(prefix)}[ #:._/-]{0,3}`;
  const sign = `(?:#|(?<=(?:order|number)\\D{1,10})${stem})${body.length < 4 ? '' : '?'}`;
  return new RegExp(`${wordStart}${sign}${spaced(body)}${wordEnd}`, 'giu');
}

function replacing(text: string, patterns: [RegExp, string][]): string {
  return patterns.reduce((rest, [pattern, standIn]) => rest.replace(pattern, standIn), text);
}

/** Takes personal details out of one case's texts. The same order always gets the same new number. */
export class Redactor {
  static readonly orderIds: OrderIdFormat = { prefix: 'ORD', pattern: '\\d{3,12}' };

  private readonly realOrderIds: string[];
  private readonly productWords: Set<string>;
  private readonly names: RegExp;
  private readonly phrases: RegExp;

  constructor(private readonly known: Known) {
    const { texts, email, orderIds, format, productNames, phrases } = known;
    const mentioned = texts.flatMap((text) => {
      const { refs, retracted } = findOrderRefs(text, format);
      return [...refs, ...retracted];
    });
    this.realOrderIds = [...new Set([...orderIds, ...mentioned])];
    this.productWords = new Set(productNames.flatMap(wordsIn));

    // A name that a product shares is still removed when it is plainly the customer's own.
    const own = [
      ...wordsIn(email.replace(/@.*/, '').replace(/\d/g, ' ')),
      ...texts.flatMap((text) => splitSignature(text).signature.slice(0, 1)).flatMap(wordsIn),
    ];
    const others = texts
      .flatMap(namesIn)
      .flatMap(wordsIn)
      .filter((word) => !this.productWords.has(word));
    const isName = (word: string): boolean => /^\p{L}{2,}$/u.test(word) && !notNames.has(word);
    this.names = anyOf([...own, ...others].filter(isName));
    this.phrases = anyOf(phrases.map((phrase) => phrase.trim().normalize()).filter(Boolean));
  }

  orderId(realId: string): string {
    if (!this.realOrderIds.includes(realId)) this.realOrderIds.push(realId);
    return `${Redactor.orderIds.prefix}${1001 + this.realOrderIds.indexOf(realId)}`;
  }

  /** For a message, a subject or a product's name. */
  text(written: string): string {
    const { message } = splitSignature(maskCardNumbers(written.normalize()));
    return this.aroundOrders(replacing(message, contactPatterns), this.realOrderIds).trim();
  }

  /** Order numbers are set aside first, so that nothing else takes them for a phone number. */
  private aroundOrders(text: string, [orderId, ...others]: string[]): string {
    if (orderId === undefined) return this.withoutDetails(text);
    return text
      .split(spellingsOf(orderId, this.known.format))
      .map((part) => this.aroundOrders(part, others))
      .join(this.orderId(orderId));
  }

  private withoutDetails(text: string): string {
    const isOfAProduct = (token: string): boolean =>
      wordsIn(token).every((word) => this.productWords.has(word));
    return replacing(text.replace(this.phrases, '[removed]'), [
      ...numberPatterns,
      ...addressPatterns,
    ])
      .replace(/[\p{L}\p{N}_-]+/gu, (token) =>
        looksLikeAnId(token) && !isOfAProduct(token) ? '[id]' : token,
      )
      .split(/(\[[a-z]+\])/)
      .map((part, index) => (index % 2 === 1 ? part : part.replace(this.names, '[name]')))
      .join('')
      .replace(/\[name\](?:[ -](?:\p{Lu}\.? )?\[name\])+/gu, '[name]');
  }
}
