import { describe, expect, it } from '@jest/globals';
import { read } from './test-reader.js';

describe('rows that want a quote', () => {
  it.each(['12,50', '1,234.50'])('does not cut %s short before a blank cell', async (amount) => {
    const { refunds, bad } = await read([
      'order_id,refunded_at,currency,amount,note',
      `A,2024-03-15,EUR,${amount},`,
      'B,2024-03-15,EUR,5,12',
      'C,2024-03-15,EUR,6,,',
    ]);

    expect(refunds).toMatchObject([{ amountMinor: 500 }, { amountMinor: 600 }]);
    expect(bad).toEqual([expect.stringContaining('2: it has 6 cells and the header has 5')]);
  });

  it('lists the lines that an open quote swallows, and not quoted prose', async () => {
    const { outcomes, bad } = await read([
      'ticket_id,outcome,note',
      't1,yes,"never closed',
      't2,yes,',
      't3,no,"closed"',
      't4,no,"""Broken"", she said,\nand sent a photo"',
    ]);

    expect(outcomes).toEqual([{ ticketId: 't4', verdict: 'denied' }]);
    expect(bad).toEqual(['2: a quote is not closed, so lines 2 to 4 run together']);
  });
});
