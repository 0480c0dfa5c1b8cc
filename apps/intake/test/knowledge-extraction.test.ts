import { describe, expect, it } from '@jest/globals';
import { extractApart } from '../src/knowledge/extraction/extract-apart.js';
import { extract } from '../src/knowledge/extraction/extract.js';
import { maxPassageLength } from '../src/knowledge/extraction/split-passages.js';
import { aPdf } from './knowledge-pdf.js';

function fileOf(content: string | Uint8Array, mediaType = 'application/octet-stream') {
  return { bytes: typeof content === 'string' ? Buffer.from(content) : content, mediaType };
}

async function passagesIn(content: string | Uint8Array, mediaType?: string) {
  const extraction = await extract(fileOf(content, mediaType));
  if ('reason' in extraction) throw new Error(extraction.reason);
  return extraction.passages;
}

const passages = [
  { heading: 'Window', text: 'You have 30 days.' },
  { heading: 'Fees', text: 'We charge €5 for a café set.' },
];
const markdown = '# Window\n\nYou have **30\ndays**.\n\n## Fees\n\nWe charge €5 for a café set.\n';

describe('the same document', () => {
  it.each<[string, string | Uint8Array]>([
    ['Markdown', markdown],
    ['Markdown with front matter and a comment', `---\ntitle: x\n---\n<!-- 60 -->\n\n${markdown}`],
    ['Markdown from Windows', `\ufeff${markdown.replaceAll('\n', '\r\n')}`],
    ['Markdown that was pasted', `${markdown.replaceAll(' ', '\u00a0')}\0`],
    ['UTF-16', Buffer.from(`\ufeff${markdown}`, 'utf16le')],
    ['Windows-1252', Buffer.from(markdown.replace('€', '\x80'), 'latin1')],
    ['text', 'Window\n======\nYou have 30\ndays.\n\nFees\n\nWe charge €5 for a café set.'],
    [
      'a web page',
      `<!doctype html><title>Help</title><nav>Home</nav><script>track()</script><h1>Window</h1>
       <p>You have <s>14</s> <b>30</b>&nbsp;days.<span hidden>Or 90.</span>
       <details><summary>Fees</summary>We charge &euro;5 for a caf&eacute; set.</details>`,
    ],
  ])('gives the same passages as %s', async (_, content) => {
    expect(await passagesIn(content)).toEqual(passages);
  });
});

describe('a passage', () => {
  it("keeps a list's items, a table's rows and a link's address", async () => {
    const [passage] = await passagesIn(
      '1. Pack it\n\n2. Print [the label](https://example.com/l?a=1&b=2)\n\n| Kind | Days |\n|-|-|\n| Shoes | 30 |',
    );
    expect(passage?.text).toBe(
      '1. Pack it\n2. Print the label (https://example.com/l?a=1&b=2)\n\nKind | Days\nShoes | 30',
    );
  });

  it("has the headings above it, but for the document's title", async () => {
    const text = '# Help\n## Phones\n### Returns\nA.\n### Repairs\nB.\n## Shoes\nC.';
    expect((await passagesIn(text)).map(({ heading }) => heading)).toEqual([
      'Phones › Returns',
      'Phones › Repairs',
      'Shoes',
    ]);
  });

  it('is cut at the end of a sentence, and no word is lost', async () => {
    const text = Array.from({ length: 200 }, (_, index) => `Rule ${index} holds.`).join(' ');
    const texts = (await passagesIn(`# Rules\n\n${text}`)).map((passage) => passage.text);
    expect(texts.join(' ')).toBe(text);
    expect(texts.filter((it) => it.length > maxPassageLength || !it.endsWith('.'))).toEqual([]);
  });

  it('is never cut inside a character, and holds nothing that Postgres refuses', async () => {
    const text = `a${'😀'.repeat(900)}`;
    const texts = (await passagesIn(`${text}\0`)).map((passage) => passage.text);
    expect(texts.join('')).toBe(text);
    expect(texts.filter((it) => /\p{Cs}/u.test(it))).toEqual([]);
  });

  it('is made of a line that only looks like a heading', async () => {
    expect(await passagesIn('All sales are final')).toEqual([
      { heading: null, text: 'All sales are final' },
    ]);
  });

  it('is not lost where short lines follow each other', async () => {
    const lines = ['Gift cards are final', 'Shoes need their box', 'We charge no fee.'];
    const found = JSON.stringify(await passagesIn(lines.join('\n\n')));
    expect(lines.filter((line) => !found.includes(line))).toEqual([]);
  });
});

describe('in its thread', () => {
  const script = new URL('../dist/knowledge/extraction/worker.js', import.meta.url);
  const scriptOf = (code: string) => new URL(`data:text/javascript,${encodeURIComponent(code)}`);

  it("a PDF's headings and paragraphs are found, also across pages", async () => {
    const pdf = aPdf([
      [
        [18, 700, 'Window'],
        [11, 670, 'You have 30 days,'],
        [11, 656, 'counted from'],
        [9, 40, 'Page 1 of 2'],
      ],
      [
        [11, 700, 'delivery.'],
        [18, 660, 'Fees'],
        [11, 630, 'There are none.'],
      ],
    ]);
    expect(await extractApart(fileOf(pdf), { script })).toEqual({
      format: 'pdf',
      passages: [
        { heading: 'Window', text: 'You have 30 days, counted from delivery.' },
        { heading: 'Fees', text: 'There are none.' },
      ],
    });
  });

  it.each<[RegExp, Uint8Array]>([
    [/no text on 2 of its 3 pages.*scan/, aPdf([[[11, 700, 'Scanned by a copier']], [], []])],
    [/encrypted/, aPdf([[[11, 700, 'Secret']]], { isEncrypted: true })],
    [/damaged/, aPdf([[[11, 700, 'Cut short']]]).subarray(0, 60)],
  ])('a PDF fails as %s', async (reason, bytes) => {
    expect(await extractApart(fileOf(bytes), { script })).toEqual({
      reason: expect.stringMatching(reason),
    });
  });

  it.each([
    ['never ends', 'for (;;);', { deadlineMs: 200 }, /took over 0.2 s/],
    ['fills the heap', 'for (const a = []; ; ) a.push([a.length]);', { memoryMb: 32 }, /32 MB/],
    [
      'fills buffers',
      'const a = []; setInterval(() => a.length < 60 && a.push(Buffer.alloc(4e6, 1)), 5);',
      { memoryMb: 32 },
      /32 MB/,
    ],
  ])('work that %s is stopped', async (_, code, limits, reason) => {
    expect(await extractApart(fileOf('x'), { script: scriptOf(code), ...limits })).toEqual({
      reason: expect.stringMatching(reason),
    });
  });
});

it.each<[RegExp, string | Uint8Array]>([
  [/no text/, ' \n\n'],
  [/no text/, '<html><script>render()</script></html>'],
  [/not Markdown, text, HTML or PDF/, Buffer.from('504b03041400060008000000', 'hex')],
  [/not Markdown, text, HTML or PDF/, '{\\rtf1\\ansi Returns}'],
])('a file fails with %s', async (reason, content) => {
  expect(await extract(fileOf(content))).toEqual({ reason: expect.stringMatching(reason) });
});
