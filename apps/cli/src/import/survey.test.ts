import { describe, expect, it } from '@jest/globals';
import { read, refundsHeader } from './test-reader.js';

describe('ambiguous values', () => {
  const doubtful = [refundsHeader, 'r1,1,01/02/2024,1.234,KWD'];

  it('stops with the line, the value and the flag', async () => {
    await expect(read(doubtful)).rejects.toThrow(/line 2: refunded_at "01\/02\/2024".*--dates dmy/);
    await expect(read(doubtful, { dates: 'dmy' })).rejects.toThrow(/"1.234".*--decimal comma/);
  });

  it('is settled by flags, or by a later row', async () => {
    const byFlags = await read(doubtful, { dates: 'mdy', decimal: 'point' });
    const byRow = await read([...doubtful, 'r2,1,13/02/2024,"2,5",KWD']);

    expect(byFlags.refunds[0]).toMatchObject({ at: '2024-01-02T23:59:59.999Z', amountMinor: 1234 });
    expect(byRow.refunds[0]).toMatchObject({
      at: '2024-02-01T23:59:59.999Z',
      amountMinor: 1234000,
    });
  });

  it('asks where the year is in a short date with hyphens', async () => {
    const rows = [refundsHeader, 'r1,1,24-03-15,1,USD'];
    await expect(read(rows)).rejects.toThrow(/"24-03-15".*year first.*--dates ymd/);
    expect((await read(rows, { dates: 'ymd' })).refunds[0].at).toMatch(/^2024-03-15/);
    expect((await read(rows, { dates: 'dmy' })).refunds[0].at).toMatch(/^2015-03-24/);
  });

  it('is not settled by rows that disagree', async () => {
    const mixed = [...doubtful, 'r2,1,13/02/2024,1,KWD', 'r3,1,02/13/2024,1,KWD'];
    await expect(read(mixed)).rejects.toThrow('the file has both');
    const { bad } = await read(mixed, { dates: 'dmy', decimal: 'point' });
    expect(bad).toEqual(['4: refunded_at "02/13/2024" is not a date under --dates dmy']);
  });

  it('asks which dollar it is, and applies the time zone', async () => {
    const rows = ['order_id,refunded_at,amount', '1,2024-07-01 08:00,$5', '2,2024-01-01,€5'];
    await expect(read(rows)).rejects.toThrow(/line 2: amount "\$5".*--currency/);

    const { refunds, notes } = await read(rows, { currency: 'cad', timeZone: 'America/Toronto' });
    expect(refunds).toMatchObject([
      { currency: 'CAD', at: '2024-07-01T12:00:00.000Z' },
      { currency: 'EUR', at: '2024-01-02T04:59:59.999Z' },
    ]);
    expect(notes).toEqual([]);
    expect((await read(rows, { currency: 'USD' })).notes[0]).toContain('taken as UTC');
  });
});
