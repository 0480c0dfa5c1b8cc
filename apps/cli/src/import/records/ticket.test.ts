import { describe, expect, it } from '@jest/globals';
import { read, refund } from '../test-reader.js';

describe('tickets and outcomes', () => {
  it('reads items, reasons in free words, and the outcome beside them', async () => {
    const { tickets, outcomes, bad } = await read([
      'ticket_id,order_id,requested_at,channel,reason,items,outcome,amount,currency,decided_at',
      't1,A,2024-03-15,Live chat,Arrived broken,l1:2; l2,Refunded,12.50,USD,2024-03-15',
      't2,B,2024-03-15,,Wrong Item,,no,,,',
      't3,C,2024-03-15,,,,,,,',
      't4,D,2024-03-15,,,,denied,5,USD,',
      't1,E,2024-03-15,,,,,,,',
    ]);

    expect(tickets).toMatchObject([
      {
        requestedAt: '2024-03-15T00:00:00.000Z',
        channel: 'chat',
        reason: 'damaged',
        items: [{ lineId: 'l1', quantity: 2 }, { lineId: 'l2' }],
      },
      { channel: 'email', reason: 'wrong_item', items: 'all' },
      { reason: null },
    ]);
    expect(outcomes).toEqual([
      { ticketId: 't1', verdict: 'approved', amountMinor: 1250, decidedAt: refund.at },
      { ticketId: 't2', verdict: 'denied' },
    ]);
    expect(bad).toEqual([
      '5: amount "5" cannot go with a denial',
      '6: the ticket "t1" is already on line 2, which is the one taken',
    ]);
  });

  it('classifies text, keeps none of it, and counts the lines that it spans', async () => {
    const { tickets, remarks, bad } = await read([
      'Id,Subject,Description,Status,Via,Created at',
      '1,Order ORD123,"Hello,\r\nmy mug arrived broken, please refund it",Solved,Mail,2024-03-15 09:00',
      '2,Invoice,Please send me a copy of my invoice,Solved,Web form,2024-03-15 09:00',
      '3,Help,"It arrived broken, I want a refund",Open,Mail,2024-03-15 09:00',
    ]);

    expect(tickets).toMatchObject([{ ticketId: '1', orderId: 'ORD123', reason: 'damaged' }]);
    expect(JSON.stringify(tickets)).not.toContain('mug');
    expect(remarks).toEqual(['Not sent, being no refund request (invoice_question)']);
    expect(bad).toEqual([expect.stringContaining('5: it names no order')]);
  });

  it('tells outcomes from tickets, and obeys --column', async () => {
    const rows = ['Ticket #,Order,Entscheid,Date', 't1,A,declined,2024-03-15'];
    const { outcomes } = await read(rows, { as: 'outcomes', column: ['entscheid=outcome'] });
    expect(outcomes).toEqual([{ ticketId: 't1', verdict: 'denied', decidedAt: refund.at }]);

    await expect(read(rows, { column: ['Grund=reason'] })).rejects.toThrow('which no table has');
    await expect(read(rows, { column: ['Date=when'] })).rejects.toThrow('must look like');
  });
});
