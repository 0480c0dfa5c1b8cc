import { expect, it } from '@jest/globals';
import { Remarks } from './remarks.js';

it('gives the first lines of each remark, and counts the rest', () => {
  const remarks = new Remarks();
  for (let line = 2; line <= 8; line += 1) remarks.add('Not sent', line);
  remarks.add('Assumed', 9);

  expect(remarks.describe()).toEqual([
    '  Not sent: lines 2, 3, 4, 5, 6 and 2 more',
    '  Assumed: line 9',
  ]);
});
