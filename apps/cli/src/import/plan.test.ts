import { describe, expect, it } from '@jest/globals';
import { read } from './test-reader.js';

describe('the progress id', () => {
  it('changes with the bytes and the options, and with nothing else', async () => {
    const idOf = async (ticket, flags) =>
      (await read(['ticket_id,outcome', `${ticket},yes`], flags)).tables[0].progressId;
    const id = await idOf('t1');

    expect(await idOf('t1', { json: true, token: 'other' })).toBe(id);
    expect(await idOf('t2')).not.toBe(id);
    expect(await idOf('t1', { dates: 'dmy' })).not.toBe(id);
  });
});
