import MarkdownIt from 'markdown-it';
import type { Block } from './blocks.js';
import { htmlBlocks } from './html.js';

const frontMatter = /^---\n(?:[\w-]+:.*\n)(?:.+\n){0,100}?---\n/;
/** The parser needs many times the memory of what it is given, so a long file goes in parts. */
const partLength = 500_000;

function* partsOf(text: string): Generator<string> {
  for (let start = 0; start < text.length;) {
    const gap = text.indexOf('\n\n', start + partLength);
    const end = gap === -1 ? text.length : gap;
    yield text.slice(start, end);
    start = end;
  }
}

/** As it would be shown, so that a customer is quoted no asterisks and no comments. */
export function markdownBlocks(text: string): Block[] {
  const markdown = new MarkdownIt({ html: true });
  // A mail is plain text, where a link's words alone would lead nowhere.
  markdown.renderer.rules.link_close = (tokens, index) => {
    const opening = tokens.findLast(({ type }, at) => at < index && type === 'link_open');
    const address = String(opening?.attrGet('href'));
    const isWorthShowing = /^https?:/.test(address) && tokens[index - 1]?.content !== address;
    return isWorthShowing ? ` (${markdown.utils.escapeHtml(address)})</a>` : '</a>';
  };
  return [...partsOf(text.replace(frontMatter, ''))].flatMap((part) =>
    htmlBlocks(markdown.render(part)),
  );
}
