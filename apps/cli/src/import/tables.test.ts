import { describe, expect, it } from '@jest/globals';
import { strToU8, zipSync } from 'fflate';
import { read, refund, refundsHeader } from './test-reader.js';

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
    ['an exponent', clean.replace('1234.50', '1.2345E+03')],
    ['a NUL after a value', clean.replace('rü1', 'rü1\0')],
    ['a separator after each row', clean.replace('EUR', 'EUR,')],
    ["a data frame's id and date", clean.replace('1001,2024-03-15', '1001.0,2024-03-15 00:00:00')],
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

  it('says what it takes for a title, and takes no table for one', async () => {
    const titled = await read(`Refunds\n${clean}`);
    const joined = await read(`${clean}${refundsHeader},reason\nr2,1,2024-03-15,5,EUR,damaged`);

    expect(titled.notes[0]).toContain('line 2: the header; what is above it is passed over');
    expect(joined.refunds).toEqual([refund]);
    expect(joined.bad).toEqual([expect.stringContaining('4: it has 6 cells')]);
  });

  it('passes over a row of totals, but not a record of that name', async () => {
    const { refunds, bad, remarks } = await read(
      `${clean}Total,1,2024-03-15,5,EUR\nTotal,,,1239.50,`,
    );

    expect(refunds.map(({ id }) => id)).toEqual(['rü1', 'Total']);
    expect({ bad, remarks }).toEqual({ bad: [], remarks: ['Passed over as a row of totals'] });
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
    ['%PDF-1.7', 'is a PDF'],
    ['a\u0001\0\0', 'is not CSV'],
    [Buffer.from('504b03040000', 'hex'), 'cannot be read as xlsx'],
    [`${clean}r2,"1002,2024-03-15,1,EUR\nr3`, 'line 3: a quote is never closed'],
    ['order_id,refunded_at,Betrag', '--column "Their header=amount"'],
    [`${refundsHeader},Amount`, 'the columns "amount" and "Amount" are both amount'],
  ])('stops at a file that cannot be read (%#)', async (content, message) => {
    await expect(read(content)).rejects.toThrow(message);
  });
});
