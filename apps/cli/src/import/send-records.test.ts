import { describe, expect, it } from '@jest/globals';
import { CommandError } from '../command-error.js';
import { StackError } from '../stack-client.js';
import { recordsTaken, sendRecords } from './send-records.js';

async function* outcomes(count, padding = '') {
  for (let at = 0; at < count; at += 1) {
    yield { kind: 'outcomes', record: { ticketId: `t${at}${padding}`, verdict: 'denied' } };
  }
}

function stackThatFails(...failures) {
  const bodies = [];
  const json = async (_method, _path, { body }) => {
    if (failures.length > 0) throw failures.shift();
    bodies.push(body);
  };
  return { bodies, stack: { json }, retryDelaysMs: [0, 0] };
}

describe('sendRecords', () => {
  it('skips what was taken, and counts on from there', async () => {
    const to = stackThatFails();
    await sendRecords(to, outcomes(4500), { id: 'file', taken: 2000 });

    expect(to.bodies.map(({ outcomes: [first], progress }) => [first.ticketId, progress])).toEqual([
      ['t2000', { id: 'file', records: 4000, finished: false }],
      ['t4000', { id: 'file', records: 4500, finished: true }],
    ]);
  });

  it('keeps a body under 2 MB, counting bytes', async () => {
    const to = stackThatFails();
    await sendRecords(to, outcomes(100, '€'.repeat(20_000)), { id: 'file', taken: 0 });

    const sizes = to.bodies.map((body) => Buffer.byteLength(JSON.stringify(body)));
    expect(Math.max(...sizes)).toBeLessThan(2_000_000);
    expect(to.bodies.flatMap((body) => body.outcomes)).toHaveLength(100);
  });

  it('tries again after a 503 and a lost connection', async () => {
    const to = stackThatFails(new StackError(503, 'busy'), new CommandError('cannot be reached'));
    await sendRecords(to, outcomes(3), { id: 'file', taken: 0 });
    expect(to.bodies).toMatchObject([{ progress: { records: 3, finished: true } }]);
  });

  it.each([
    ['a refusal', [new StackError(403, 'no')]],
    ['its last try', Array(3).fill(new StackError(503, 'no'))],
  ])('sends nothing more after %s', async (_, failures) => {
    const to = stackThatFails(...failures);
    await expect(sendRecords(to, outcomes(4500), { id: 'file', taken: 0 })).rejects.toThrow('no');
    expect(to.bodies).toEqual([]);
  });
});

describe('recordsTaken', () => {
  it('resumes an unfinished import, and repeats a finished one', async () => {
    const at = (finished) => ({ stack: { json: async () => ({ records: 7, finished }) } });
    expect(await recordsTaken(at(false), 'file')).toBe(7);
    expect(await recordsTaken(at(true), 'file')).toBe(0);
  });
});
