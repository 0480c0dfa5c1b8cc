import { expect, it } from '@jest/globals';
import { WaitingLine } from './waiting-line.js';

it('runs one at a time, refuses past its length, and goes on after a failure', async () => {
  const line = new WaitingLine(2);
  const started: string[] = [];
  let fail!: (error: Error) => void;
  const first = line.run(() => new Promise((_, reject) => (fail = reject)));
  const second = line.run(async () => started.push('second'));

  await expect(line.run(async () => started.push('third'))).rejects.toMatchObject({ status: 429 });
  expect(started).toEqual([]);

  fail(new Error('broken'));
  await expect(first).rejects.toThrow('broken');
  await second;
  await line.run(async () => started.push('fourth'));
  expect(started).toEqual(['second', 'fourth']);
});
