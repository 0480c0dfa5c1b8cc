import { Tokenizer, type TokenizerCallbacks } from 'htmlparser2';
import { wordSet } from '../words.js';
import {
  hiddenSelectors,
  hidesElement,
  isReadable,
  lookOf,
  plainLook,
  type Look,
} from './html-styles.js';

const voidTags = wordSet('area base br col embed hr img input link meta source track wbr');
const unseenTags = wordSet('script style title template noscript svg iframe object select xml');
/** The writer has taken these words back. */
const struckTags = wordSet('s strike del');
const paragraphTags = wordSet('p h1 h2 h3 h4 h5 h6');
const blockTags = wordSet(`address article aside blockquote body center dd div dl dt footer form
  header li main ol pre section table tr ul`);
const selfEndingTags = wordSet('p li td th tr dd dt');

const mailTag =
  /<(?:!doctype html|\/?(?:html|body|head|div|p|br|span|table|td|blockquote|font|ul|li|b|i|a|strong|em|pre|h[1-6]|img|style|script)(?:\s{0,9}\/?>|\s{1,40}(?:[\w:-]{1,40}\s?=|hidden\b)))/i;

/**
 * A plain message may hold `<pat@example.com>` or `a < b`, so only a known tag counts. It may even
 * mention or quote a tag, and then its `>` lines give it away, which HTML would write as `&gt;`.
 */
export function looksLikeHtml(text: string): boolean {
  return mailTag.test(text) && (text.trimStart().startsWith('<') || !/^>+ /m.test(text));
}

const quoteName =
  /\b(?:yahoo_quoted|protonmail_quote|zmail_extra|OLK_SRC_BODY_SECTION)\b|yahoo_quoted\b/;
const historyStartName = /(?:divRplyFwdMsg|mail-editor-reference-message-container)\b/;
const signatureName =
  /\b(?:gmail_signature|moz-signature|protonmail_signature_block|Signature|AppleMailSignature|composer_signature|ms-outlook-mobile-signature)\b/;

interface OpenElement {
  name: string;
  /** Nothing inside is the customer's visible, new text. */
  dropped: boolean;
  look: Look;
  /** For Gmail's quote wrapper: the first line inside it, and how many quoted blocks came before. */
  wrapper?: { firstLine: number; quotesBefore: number } | undefined;
}

const root: OpenElement = { name: '', dropped: false, look: plainLook };

/**
 * Works on tokens and keeps its own stack: tree builders recurse, or search their stack at every
 * tag, and deeply nested input makes them overflow or take quadratic time.
 */
class TextCollector implements TokenizerCallbacks {
  readonly lines: string[] = [];
  private line = '';
  private readonly open: OpenElement[] = [];
  private readonly openCounts = new Map<string, number>();
  private readonly hidden = new Set<string>();
  private quotes = 0;
  private tagName = '';
  private attributes = new Map<string, string>();
  private attributeName = '';
  private attributeValue = '';

  constructor(private readonly html: string) {}

  private get current(): OpenElement {
    return this.open.at(-1) ?? root;
  }

  private write(text: string): void {
    const { name, dropped, look } = this.current;
    if (name === 'style') for (const selector of hiddenSelectors(text)) this.hidden.add(selector);
    if (dropped || !isReadable(look)) return;
    const written = look.preformatted ? text : text.replace(/[ \t\r\n]+/g, ' ');
    if (this.line !== '' || written !== ' ') this.line += written;
  }

  private endLine(evenIfEmpty = false): void {
    if (this.current.dropped || (this.line === '' && !evenIfEmpty)) return;
    this.lines.push(this.line.replace(/[ \u00a0]+/g, ' ').trim());
    this.line = '';
  }

  /** Writes what a plain-text mail would have here, so one set of rules serves both forms. */
  private mark(line: string): void {
    if (this.current.dropped) return;
    this.endLine();
    this.lines.push(line);
  }

  private closeThrough(name: string): void {
    while (this.openCounts.get(name)) {
      const closed = this.open.pop() ?? root;
      this.openCounts.set(closed.name, (this.openCounts.get(closed.name) ?? 1) - 1);
      // Answers may stand between the wrapper's quoted blocks; with no such block, all is history.
      if (closed.wrapper?.quotesBefore === this.quotes)
        this.lines.length = closed.wrapper.firstLine;
      if (closed.name === name) return;
    }
  }

  private opensHidden(): boolean {
    const { attributes } = this;
    const classes = attributes.get('class')?.split(/\s/) ?? [];
    return (
      unseenTags.has(this.tagName) ||
      struckTags.has(this.tagName) ||
      attributes.has('hidden') ||
      hidesElement(attributes.get('style') ?? '') ||
      this.hidden.has(`#${attributes.get('id')}`) ||
      classes.some((name) => this.hidden.has(`.${name}`))
    );
  }

  /** The indent button of Gmail and Apple Mail makes a block quote with no bar and no name. */
  private opensIndent(): boolean {
    const { attributes } = this;
    const isPlain = !attributes.has('type') && !/quote/i.test(attributes.get('class') ?? '');
    const style = attributes.get('style') ?? '';
    return isPlain && /\bborder: ?(?:none|medium)/i.test(style) && !/border-left/i.test(style);
  }

  onopentagname(start: number, end: number): void {
    this.tagName = this.html.slice(start, end).toLowerCase();
    this.attributes = new Map();
  }

  onopentagend(): void {
    const name = this.tagName;
    if (name === 'br') this.endLine(true);
    if (name === 'hr') this.endLine();
    if (voidTags.has(name)) return;
    if (selfEndingTags.has(name) && this.current.name === name) this.closeThrough(name);
    if (blockTags.has(name) || paragraphTags.has(name)) this.endLine();
    if (name === 'td' || name === 'th') this.write(' ');

    const names = `${this.attributes.get('class') ?? ''} ${this.attributes.get('id') ?? ''}`;
    const quoted = (name === 'blockquote' && !this.opensIndent()) || quoteName.test(names);
    if (quoted) {
      this.mark('>');
      this.quotes += 1;
    }
    if (historyStartName.test(names)) this.mark('-----Original Message-----');
    if (signatureName.test(names)) this.mark('--');

    const style = this.attributes.get('style') ?? '';
    const parent = this.current;
    const isWrapper = name === 'div' && /\bgmail_quote\b/.test(names);
    this.open.push({
      name,
      dropped: parent.dropped || quoted || this.opensHidden(),
      look: lookOf(name === 'pre' ? `${style};white-space:pre` : style, parent.look),
      wrapper: isWrapper ? { firstLine: this.lines.length, quotesBefore: this.quotes } : undefined,
    });
    this.openCounts.set(name, (this.openCounts.get(name) ?? 0) + 1);
  }

  onselfclosingtag(): void {
    this.onopentagend();
    if (unseenTags.has(this.tagName)) this.closeThrough(this.tagName);
  }

  onclosetag(start: number, end: number): void {
    const name = this.html.slice(start, end).toLowerCase();
    if (blockTags.has(name) || paragraphTags.has(name)) this.endLine();
    if (paragraphTags.has(name)) this.endLine(true);
    this.closeThrough(name);
  }

  onattribname(start: number, end: number): void {
    this.attributeName = this.html.slice(start, end).toLowerCase();
    this.attributeValue = '';
  }

  onattribdata(start: number, end: number): void {
    this.attributeValue += this.html.slice(start, end);
  }

  onattribentity(codePoint: number): void {
    this.attributeValue += String.fromCodePoint(codePoint);
  }

  onattribend(): void {
    if (!this.attributes.has(this.attributeName)) {
      this.attributes.set(this.attributeName, this.attributeValue);
    }
  }

  ontext(start: number, end: number): void {
    this.write(this.html.slice(start, end));
  }

  ontextentity(codePoint: number): void {
    this.write(String.fromCodePoint(codePoint));
  }

  onend(): void {
    this.open.length = 0;
    this.endLine();
  }

  oncdata(): void {}
  oncomment(): void {}
  ondeclaration(): void {}
  onprocessinginstruction(): void {}
}

/** The text that a reader would see, with a lone `>` line where a quoted block stood. */
export function htmlText(html: string): string {
  const collector = new TextCollector(html);
  const tokenizer = new Tokenizer({ decodeEntities: true }, collector);
  tokenizer.write(html);
  tokenizer.end();
  return collector.lines.join('\n').replace(/\n{3,}/g, '\n\n');
}
