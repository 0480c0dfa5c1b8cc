import { expect, it } from '@jest/globals';
import type { Run } from '@makegood/trail';
import { DiskShelf } from './disk-shelf.js';

it('gives back each drawer whole, whatever its subjects hold', () => {
  const run = (subject: string): Run => ['intake', subject, 1, 2, 3];
  const shelf = new DiskShelf();
  shelf.put('aa', [run('order/a\nb')]);
  shelf.put('bb', [run('shop')]);
  shelf.put('aa', [run('order/é')]);

  const drawers = [...shelf.drawers()];
  shelf.clear();

  expect(drawers).toEqual([[run('order/a\nb'), run('order/é')], [run('shop')]]);
});
