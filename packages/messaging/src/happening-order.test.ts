import { expect, it } from '@jest/globals';
import { inOrderOfHappening } from './happening-order.js';

const anEvent = (id: string, source: 'intake' | 'approval', sequence: number) => ({
  id,
  source,
  sequence,
});

it('goes by the clock between services, whatever the order of arrival', () => {
  const events = [
    anEvent('a', 'intake', 1),
    anEvent('b', 'approval', 1),
    anEvent('c', 'intake', 2),
  ];

  expect(inOrderOfHappening(events.toReversed())).toEqual(events);
});

it("goes by a service's own numbers when its replicas' clocks differ", () => {
  const events = [
    anEvent('c', 'intake', 1),
    anEvent('b', 'approval', 1),
    anEvent('a', 'intake', 2),
  ];

  expect(inOrderOfHappening(events.toReversed())).toEqual(events);
});
