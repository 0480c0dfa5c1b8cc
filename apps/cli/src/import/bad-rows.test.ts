import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, describe, expect, it } from '@jest/globals';
import { BadRows } from './bad-rows.js';
import { BadRow } from './cells/row.js';

const folder = mkdtempSync(path.join(tmpdir(), 'makegood-import-'));
afterAll(() => rmSync(folder, { recursive: true }));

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
