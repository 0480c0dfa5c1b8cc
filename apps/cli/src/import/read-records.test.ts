import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, describe, expect, it } from '@jest/globals';
import { strToU8, zipSync } from 'fflate';
import { BadRows } from './bad-rows.js';
import { BadRow } from './cells/row.js';
import { describeLayouts } from './layout.js';
import { planImport } from './plan.js';
import { readRecords } from './read-records.js';
import { ticketWords } from './records/ticket-words.js';

const folder = mkdtempSync(path.join(tmpdir(), 'makegood-import-'));
const file = path.join(folder, 'export');
afterAll(() => rmSync(folder, { recursive: true }));

async function read(content, flags = {}) {
  writeFileSync(file, Array.isArray(content) ? content.join('\n') : content);
  const options = { orderPrefix: 'ORD', orderPattern: '\\d{3,12}', ...flags };
  const { tables, notes } = await planImport([file], options);
  const found = { orders: [], tickets: [], refunds: [], outcomes: [], bad: [], remarks: [] };
  for (const table of tables) {
    for await (const finding of readRecords(table, ticketWords(options))) {
      if (finding instanceof BadRow) found.bad.push(`${finding.line}: ${finding.message}`);
      else if (finding.remark) found.remarks.push(finding.remark);
      else found[finding.kind].push(finding.record);
    }
  }
  return { ...found, notes, tables };
}

const refundsHeader = 'refund_id,order_id,refunded_at,amount,currency';
const refund = {
  id: 'rü1',
  orderId: '1001',
  kind: 'refund',
  failed: false,
  amountMinor: 123450,
  currency: 'EUR',
  at: '2024-03-15T23:59:59.999Z',
};

describe('files as people save them', () => {
  const clean = `${refundsHeader}\nrü1,1001,2024-03-15,1234.50,EUR\n`;
  const german = `${refundsHeader.replaceAll(',', ';')}\r\nrü1;#1001;15.03.2024;-1.234,50 €;eur`;

  it.each([
    ['clean', clean],
    ['semicolons and decimal commas', german],
    ['a sep line', `sep=;\r\n${german}`],
    ['Windows-1252', Buffer.from(german.replace('€', '\x80'), 'latin1')],
    ['a BOM and CR', `\uFEFF${clean.replaceAll('\n', '\r')}`],
    ['UTF-16 with tabs', Buffer.from(`\uFEFF${clean.replaceAll(',', '\t')}`, 'utf16le')],
    ['an empty first column of tabs', clean.replace(/^|,/gm, '\t')],
    ['a title and empty rows', `Refunds, March\n\n${clean.replace('\n', '\n,,,,\n')}\n\n`],
    ['a repeated header', `${clean}${refundsHeader}`],
    [
      'other headers, spaces and a serial date',
      'Amount (EUR), Order #, Refund Date, ID\n "(1,234.50)" , ="1001", 45366, rü1 ',
    ],
    ['minor units', clean.replace('amount', 'amountMinor').replace('1234.50', '123450')],
    ["the API's shape", JSON.stringify(refund)],
    [
      'flat JSON',
      '{"refund_id":"rü1","order_id":1001,"refunded_at":"2024-03-15","amount":1234.5,"currency":"EUR"}',
    ],
  ])('%s', async (_, content) => {
    const { refunds, bad } = await read(content);
    expect({ refunds, bad }).toEqual({ refunds: [refund], bad: [] });
  });

  it('streams the sheets of a workbook, and passes over notes', async () => {
    const text = (at, value) =>
      `<x:c r="${at}" t="inlineStr"><x:is><x:t>${value}</x:t></x:is></x:c>`;
    const headers = refundsHeader.split(',').map((name, at) => text(`${'BCDEF'[at]}3`, name));
    const link = (id, type, target) =>
      `<Relationship Id="${id}" Type="x/${type}" Target="${target}"/>`;
    const parts = {
      'xl/workbook.xml':
        '<workbook><sheet name="Notes" r:id="a"/><sheet name="R&amp;D" r:id="b"/></workbook>',
      'xl/_rels/workbook.xml.rels':
        link('a', 'worksheet', 'a.xml') +
        link('b', 'worksheet', '/xl/b.xml') +
        link('c', 'sharedStrings', 'c.xml'),
      'xl/a.xml': `<row>${text('A1', 'Exported by Pat')}</row>`,
      'xl/b.xml': `<row r="3">${headers.join('')}</row>
        <row r="4"><c r="B4" t="s"><v>0</v></c><c><v>1001</v></c><c s="1"><v>45366</v></c>
          <c><f>1234+0.5</f><v>1234.5000000000002</v></c>${text('F4', 'EUR')}</row>
        <row r="9">${text('B9', 'r2')}<c t="e"><v>#N/A</v></c></row>`,
      'xl/c.xml': '<si><r><t>r_x00FC_</t></r><r><t>1</t></r><rPh><t>hint</t></rPh></si>',
    };
    const packed = Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)]);
    const { refunds, bad, notes, tables } = await read(zipSync(Object.fromEntries(packed)));

    expect(refunds).toEqual([refund]);
    expect(bad).toEqual([`9: order_id "#N/A" is a spreadsheet's error`]);
    expect(tables.map(({ table }) => table.sheet)).toEqual(['R&D']);
    expect(notes[0]).toContain('sheet Notes: passed over');
  });

  it.each([
    ['', 'is empty'],
    ['[{"ticketId":"t1"}]', 'is one JSON array'],
    [Buffer.from('d0cf11e0', 'hex'), 'is an .xls workbook'],
    [Buffer.from('504b03040000', 'hex'), 'cannot be read as xlsx'],
    [`${clean}r2,"1002,2024-03-15,1,EUR\nr3`, 'line 3: a quote is never closed'],
    ['order_id,refunded_at,Betrag', '--column "Their header=amount"'],
    [`${refundsHeader},Amount`, 'the columns "amount" and "Amount" are both amount'],
  ])('stops at a file that cannot be read (%#)', async (content, message) => {
    await expect(read(content)).rejects.toThrow(message);
  });
});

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

describe('orders', () => {
  const header =
    'order_id,customer_email,currency,placed_at,delivered_at,line_id,category,quantity,unit_price,shipping,payment_method';

  it('joins rows that are apart, and adds up the payment', async () => {
    const { orders } = await read([
      header,
      'A,pat@example.com,USD,2024-03-01,2024-03-04,l1,home,2,10.50,4.99,PayPal',
      'B,,JPY,2024-03-02,,l1,toys,1,1500,,',
      ',,,,,l2,toys,1,200,,',
      '#A,,,,,l2,sale,1,5,4.99,',
    ]);

    expect(orders[0]).toMatchObject({
      id: 'B',
      status: 'paid',
      payments: [{ capturedMinor: 1700 }],
    });
    expect(orders[1]).toMatchObject({
      id: 'A',
      customer: { email: 'pat@example.com' },
      status: 'delivered',
      deliveredAt: '2024-03-04T00:00:00.000Z',
      lines: [
        { id: 'l1', category: 'home', quantity: 2, unitPriceMinor: 1050 },
        { id: 'l2', category: 'sale', quantity: 1, unitPriceMinor: 500 },
      ],
      shipping: { amountMinor: 499 },
      payments: [{ method: 'paypal', capturedMinor: 3099 }],
    });
  });

  it.each([
    ['A,,,,,l2,,two,5,,', 'quantity "two" is not a number'],
    ['A,,,,,l2,,1,€5,,', 'unit_price "€5" is not in the currency USD'],
    ['A,,,,,l2,,1,-5,,', 'unit_price "-5" is negative'],
    ['A,,,,,l1,,1,5,,', 'line_id "l1" is also on line 2'],
    ['A,,,,,l2,,1,5,3,', 'shipping "3" differs from "2" on line 2'],
    ['A,,,,,l2,,1,5,50,2,card', 'it has 12 cells and the header has 11'],
  ])('leaves out the whole order for %s', async (row, cause) => {
    const good = (id) => `${id},,USD,2024-03-01,,l1,,1,10,2,card`;
    const { orders, bad } = await read([header, good('A'), row, good('B')]);

    expect(orders.map(({ id }) => id)).toEqual(['B']);
    expect(bad).toEqual([expect.stringContaining(`3: ${cause}`)]);
  });

  it("reads Shopify's sums of tax and discount by the total", async () => {
    const { orders, remarks, tables } = await read([
      'Name,Email,Currency,Shipping,Taxes,Total,Discount Amount,Created at,Lineitem quantity,Lineitem price,Lineitem sku,Lineitem discount,Id',
      '#1001,a@example.com,USD,5.00,10.01,105.01,10.00,2024-03-01 10:00:00 -0500,1,85.00,MUG,10.00,61182',
      '#1001,a@example.com,,,,,,2024-03-01 10:00:00 -0500,1,15.00,MUG,0.00,',
      '#1002,b@example.com,EUR,0.00,19.00,119.00,0.00,2024-03-01 10:00:00 +0100,1,119.00,,0.00,61183',
    ]);

    expect(orders).toMatchObject([
      {
        id: '1001',
        taxIncluded: false,
        discountMinor: 0,
        lines: [
          { id: 'MUG', discountMinor: 1000, taxMinor: 834 },
          { id: 'MUG#2', taxMinor: 167 },
        ],
      },
      { id: '1002', taxIncluded: true, lines: [{ id: '1', taxMinor: 1900 }] },
    ]);
    expect(remarks).toEqual([]);
    expect(describeLayouts(tables[0].layouts)).toEqual([
      expect.stringContaining(
        'Read as orders: Name as order_id, Email as customer_email, Currency,',
      ),
      '  Ignored: Id',
    ]);
  });

  it("does not make WooCommerce's guests one customer", async () => {
    const { orders } = await read([
      'order_number,order_date,customer_id,order_currency,item_quantity,item_price',
      '7,2024-03-01,0,USD,1,5',
    ]);
    expect(orders.map(({ customer }) => customer)).toEqual([{}]);
  });

  it("takes the API's nested shape, without the names of goods", async () => {
    const order = {
      ...{ id: '#7', currency: 'USD', status: 'paid', placedAt: '2024-03-01T00:00:00Z' },
      lines: [{ id: 'l1', name: 'Stoneware mug', quantity: 1, unitPriceMinor: 500 }],
      payments: [{ id: 'pi_1', capturedMinor: 500 }],
      disputes: [{ paymentId: 'pi_1', amountMinor: 500, status: 'lost' }],
    };
    const lines = [order, order, { ...order, placedAt: 5 }, refund].map((it) => JSON.stringify(it));
    const { orders, refunds, bad } = await read([...lines, '{"id":']);

    expect(orders).toMatchObject([{ id: '7', disputes: order.disputes }]);
    expect(JSON.stringify(orders)).not.toContain('Stoneware');
    expect(refunds).toEqual([refund]);
    expect(bad).toEqual([
      '2: the order "7" is already on line 1, which is the one taken',
      expect.stringContaining('3: placedAt:'),
      expect.stringContaining('5: not valid JSON'),
    ]);
  });
});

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

describe('BadRows', () => {
  it('shows 50, and lists all in a form that a spreadsheet does not run', () => {
    const list = path.join(folder, 'bad.csv');
    const badRows = new BadRows(list, []);
    for (let line = 1; line <= 60; line += 1) {
      badRows.add({ file: 'a.xlsx', sheet: '=1+1' }, new BadRow(line, 'why'));
    }

    expect(badRows.finish().slice(-2)).toEqual([
      '  a.xlsx, sheet =1+1, line 50: why',
      `  and 10 more; ${list} lists them all.`,
    ]);
    expect(readFileSync(list, 'utf8').split('\r\n')[60]).toBe("a.xlsx,'=1+1,60,why");
    expect(() => new BadRows(list, [list])).toThrow('it is being imported');
  });
});
