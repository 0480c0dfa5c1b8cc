import { describe, expect, it } from '@jest/globals';
import { read } from '../test-reader.js';

describe('refunds', () => {
  it("reads Stripe's payments by what was refunded, and in UTC", async () => {
    const rows = [
      'id,Created date (UTC),Amount,Amount Refunded,Currency,Status,Refunded date (UTC),order_id (metadata)',
      'ch_1,2024-03-01 10:00:00,50.00,20.00,usd,Paid,2024-03-15 10:00:00,A',
      'ch_2,2024-03-01 10:00:00,50.00,0.00,usd,Paid,,B',
    ];
    const { refunds, bad } = await read(rows, { timeZone: 'Asia/Tokyo' });
    expect(refunds).toMatchObject([{ amountMinor: 2000, at: '2024-03-15T10:00:00.000Z' }]);
    expect(bad).toEqual([]);
  });

  it('derives an id that does not depend on the row or its spelling', async () => {
    const header = 'order_id,refunded_at,amount,currency,type,status';
    const won = 'A,2024-03-15,5.00,USD,chargeback,won';
    const first = await read([header, won, won]);
    const later = await read([
      header,
      'A,2024-03-14,5,USD,,',
      '#A,15 Mar 2024,-5,usd,dispute,lost',
    ]);

    expect(first.refunds).toMatchObject([{ kind: 'dispute', failed: true }]);
    expect(first.bad).toEqual([expect.stringContaining('3: it repeats the refund on line 2')]);
    expect(later.refunds.map(({ id }) => id === first.refunds[0].id)).toEqual([false, true]);
  });
});
