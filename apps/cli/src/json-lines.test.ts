import { tmpdir } from 'node:os';
import { Readable } from 'node:stream';
import { describe, expect, it } from '@jest/globals';
import { maxLineBytes, parseJsonLines, readJsonLines } from './json-lines.js';

async function collect(lines) {
  const all = [];
  for await (const line of lines) all.push(line);
  return all;
}

function parse(bytes, chunkSize = 65_536) {
  const chunks = [];
  for (let at = 0; at < bytes.length; at += chunkSize) {
    chunks.push(bytes.subarray(at, at + chunkSize));
  }
  return collect(parseJsonLines(Readable.from(chunks)));
}

const text = '{"text":"It’s €5, Zoë"}\n\n  \n[2]\n';

const savedAs = {
  'UTF-8': Buffer.from(text),
  'UTF-8 with a BOM': Buffer.from(`\uFEFF${text}`),
  'no last line end': Buffer.from(text.trimEnd()),
  CRLF: Buffer.from(text.replaceAll('\n', '\r\n')),
  CR: Buffer.from(text.replaceAll('\n', '\r')),
  'UTF-16LE': Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`, 'utf16le'),
  'UTF-16BE': Buffer.from(`\uFEFF${text}`, 'utf16le').swap16(),
  'UTF-16LE without a BOM': Buffer.from(text, 'utf16le'),
  'UTF-16BE without a BOM': Buffer.from(text, 'utf16le').swap16(),
  'Windows-1252': Buffer.from(text.replace('’', '\x92').replace('€', '\x80'), 'latin1'),
};

describe('JSON Lines', () => {
  it.each(Object.entries(savedAs))('reads %s, wherever the chunks break', async (_, bytes) => {
    for (const chunkSize of [1, 3, 65_536]) {
      expect(await parse(bytes, chunkSize)).toEqual([
        { line: 1, value: { text: 'It’s €5, Zoë' } },
        { line: 4, value: [2] },
      ]);
    }
  });

  it('reads files that were joined together with their BOMs', async () => {
    expect(await parse(Buffer.from('\uFEFF1\n\uFEFF2\n'))).toEqual([
      { line: 1, value: 1 },
      { line: 2, value: 2 },
    ]);
  });

  it('reads an empty file and a file of one byte', async () => {
    expect(await parse(Buffer.alloc(0))).toEqual([]);
    expect(await parse(Buffer.from('7'))).toEqual([{ line: 1, value: 7 }]);
  });

  it('reports a broken line and an overlong one, and goes on', async () => {
    const longest = JSON.stringify('x'.repeat(maxLineBytes - 2));

    const lines = await parse(Buffer.from(`{"text":\n${longest} \n${longest}\n`));

    expect(lines.map(({ line, error }) => [line, error])).toEqual([
      [1, expect.stringContaining('not valid JSON')],
      [2, 'longer than the limit of 4 MiB'],
      [3, undefined],
    ]);
  });

  it('says why a file cannot be read', async () => {
    await expect(collect(readJsonLines('absent.jsonl'))).rejects.toThrow(
      'Cannot read absent.jsonl: there is no such file.',
    );
    await expect(collect(readJsonLines(tmpdir()))).rejects.toThrow('it is a folder');
  });
});
