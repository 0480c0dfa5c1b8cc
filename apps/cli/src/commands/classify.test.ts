import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, it, jest } from '@jest/globals';
import { classifyCommand } from './classify.js';
import { evalCommand } from './eval.js';
import { trainCommand } from './train.js';

let folder;
beforeAll(async () => {
  folder = await mkdtemp(path.join(tmpdir(), 'makegood-classify-'));
});
afterAll(() => rm(folder, { recursive: true }));

async function fileOf(name, lines) {
  const file = path.join(folder, name);
  await writeFile(
    file,
    lines.map((line) => (typeof line === 'string' ? line : JSON.stringify(line))).join('\n'),
  );
  return file;
}

async function printedBy(command, ...words) {
  const write = jest.spyOn(process.stdout, 'write').mockReturnValue(true);
  try {
    await command.parseAsync(words, { from: 'user' });
    return write.mock.calls.map(([text]) => String(text));
  } finally {
    write.mockRestore();
  }
}

async function classified(lines, ...options) {
  const printed = await printedBy(
    classifyCommand(),
    await fileOf('messages.jsonl', lines),
    ...options,
  );
  return printed.map((line) => JSON.parse(line));
}

describe('classify', () => {
  it('prints one answer for each line, and goes on after a bad one', async () => {
    const text = 'My mug from order ORD123 arrived broken, please refund it';
    expect(
      await classified([{ text }, '{"text":', { text: 7 }, { text: `Thanks!\n\n> ${text}` }]),
    ).toEqual([
      {
        intent: 'refund_request',
        orderRef: 'ORD123',
        reason: 'damaged',
        confidence: expect.any(Number),
        visibleText: text,
      },
      { error: expect.stringContaining('not valid JSON'), line: 2 },
      { error: expect.stringContaining('text:'), line: 3 },
      {
        intent: 'other',
        orderRef: null,
        reason: null,
        confidence: expect.any(Number),
        visibleText: 'Thanks!',
      },
    ]);
  });

  it("takes the subject's order number unless the text gives or retracts one", async () => {
    const answers = await classified(
      ['Refund please', 'Refund ORD222', 'It is not ORD111'].map((text) => ({
        text,
        subject: 'Re: ORD111',
      })),
    );
    expect(answers.map(({ orderRef }) => orderRef)).toEqual(['ORD111', 'ORD222', null]);
  });

  it("follows a shop's own order format", async () => {
    const [answer] = await classified(
      [{ text: 'refund #1001' }],
      '--order-prefix',
      '#',
      '--order-pattern',
      '\\d{4}',
    );
    expect(answer.orderRef).toBe('#1001');
  });

  it('names a bad option', async () => {
    await expect(classified([], '--order-pattern', '(')).rejects.toThrow(
      '--order-pattern: must be a regular expression',
    );
    await expect(classified([], '--classifier', await fileOf('bad.json', ['{}']))).rejects.toThrow(
      'is not a classifier',
    );
  });
});

describe('eval', () => {
  it('scores each source, and counts false refund requests', async () => {
    const file = await fileOf('labelled.jsonl', [
      { text: 'Please refund order ORD123', intent: 'refund_request', source: 'mail' },
      { text: 'I want my money back', intent: 'other', source: 'chat' },
      { text: 'Do you ship to Canada?', intent: 'other', source: 'chat' },
    ]);
    const [report] = await printedBy(evalCommand(), file);
    expect(report).toContain('Source "mail": 1 lines, macro-F1 1.000');
    expect(report).toContain('All: 3 lines, macro-F1 0.667');
    expect(report).toMatch(/refund_request +1 +0\.500 +1\.000 +0\.667/);
    expect(report).toContain('1 of 2 other messages (50.00%)');
  });

  it('refuses a file with an unknown label, naming the line', async () => {
    const file = await fileOf('unknown.jsonl', [
      { text: 'Hi', intent: 'other' },
      { text: 'Hi', intent: 'greeting' },
    ]);
    await expect(printedBy(evalCommand(), file)).rejects.toThrow('unknown.jsonl:2: intent:');
  });
});

describe('train', () => {
  it("learns a shop's own wording and keeps what it knew", async () => {
    const messages = [{ text: 'Could you zorble my boots?' }, { text: 'Where is my refund?' }];
    const tickets = [
      'Please zorble this',
      'I need a zorble',
      'zorble my lamp',
      'Can you zorble the coat?',
      'time to zorble it',
    ].map((text) => ({ text, intent: 'replacement' }));
    const out = path.join(folder, 'shop.json');
    await printedBy(trainCommand(), await fileOf('tickets.jsonl', tickets), '--out', out);

    const intents = async (...options) =>
      (await classified(messages, ...options)).map(({ intent }) => intent);
    expect(await intents()).toEqual(['other', 'refund_status']);
    expect(await intents('--classifier', out)).toEqual(['replacement', 'refund_status']);
  }, 180_000);

  it('does not overwrite its input', async () => {
    const file = await fileOf('precious.jsonl', [{ text: 'Hi', intent: 'other' }]);
    await expect(printedBy(trainCommand(), file, '--out', file)).rejects.toThrow('would overwrite');
    expect(await readFile(file, 'utf8')).toContain('"Hi"');
  });
});
