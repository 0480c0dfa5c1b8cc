import { Parser } from 'htmlparser2';
import { tidy, type Block } from './blocks.js';

const tagSet = (names: string): Set<string> => new Set(names.split(/\s+/));

/** Code, a site's furniture, and words that their writer has struck out. */
const skippedTags = tagSet(`script style title template noscript svg iframe object select nav
  footer s strike del`);
const paragraphTags = tagSet(`address article aside blockquote body caption details div dl figure
  form header hr main ol p pre section table ul`);
const lineTags = tagSet('br dd dt li tr');
/** These hold lines, whatever their items are wrapped in. */
const listTags = tagSet('dl ol table ul');

function isHidden({ hidden, style = '' }: Record<string, string | undefined>): boolean {
  return hidden !== undefined || /display\s*:\s*none|visibility\s*:\s*hidden/i.test(style);
}

function headingLevelOf(tag: string): number | undefined {
  // The summary of a fold-out is how many pages of questions and answers put the question.
  if (tag === 'summary') return 7;
  return /^h[1-6]$/.test(tag) ? Number(tag[1]) : undefined;
}

class BlockCollector {
  readonly blocks: Block[] = [];
  private lines: string[] = [];
  private line = '';
  private marker = '';
  /** How deep we are inside an element that is skipped. */
  private skipped = 0;
  private isInHeading = false;
  /** For each open list, the number of its next item, or null if it has no numbers. */
  private readonly lists: (number | null)[] = [];

  onopentag(tag: string, attributes: Record<string, string>): void {
    if (this.skipped > 0 || skippedTags.has(tag) || isHidden(attributes)) {
      this.skipped += 1;
      return;
    }
    if (headingLevelOf(tag)) {
      this.endParagraph();
      this.isInHeading = true;
    }
    this.breakAt(tag);
    if (listTags.has(tag)) this.lists.push(tag === 'ol' ? Number(attributes.start) || 1 : null);
    if (tag === 'li') this.marker = this.nextMarker();
    if ((tag === 'td' || tag === 'th') && this.line.trim() !== '') this.line += ' | ';
  }

  ontext(text: string): void {
    if (this.skipped === 0) this.line += text;
  }

  onclosetag(tag: string): void {
    if (this.skipped > 0) {
      this.skipped -= 1;
      return;
    }
    const level = headingLevelOf(tag);
    if (level) this.endHeading(level);
    if (listTags.has(tag)) this.lists.pop();
    this.breakAt(tag);
  }

  onend(): void {
    this.endParagraph();
  }

  private nextMarker(): string {
    const number = this.lists.at(-1);
    if (!number) return '- ';
    this.lists[this.lists.length - 1] = number + 1;
    return `${number}. `;
  }

  private breakAt(tag: string): void {
    if (!lineTags.has(tag) && !paragraphTags.has(tag)) return;
    const isWithinItem = this.lists.length > 0 && (tag === 'p' || tag === 'div');
    if (this.isInHeading || isWithinItem) this.line += ' ';
    else if (lineTags.has(tag) || this.lists.length > 0) this.endLine();
    else this.endParagraph();
  }

  private endLine(): void {
    const text = tidy(this.line);
    this.line = '';
    if (text === '') return;
    this.lines.push(this.marker + text);
    this.marker = '';
  }

  private endParagraph(): void {
    this.endLine();
    if (this.lines.length > 0) this.blocks.push({ kind: 'paragraph', text: this.lines.join('\n') });
    this.lines = [];
  }

  private endHeading(level: number): void {
    const text = tidy(this.line);
    if (text !== '') this.blocks.push({ kind: 'heading', level, text });
    this.line = '';
    this.isInHeading = false;
  }
}

/** The text that a reader of the page would see. */
export function htmlBlocks(html: string): Block[] {
  const collector = new BlockCollector();
  new Parser(collector).end(html);
  return collector.blocks;
}
