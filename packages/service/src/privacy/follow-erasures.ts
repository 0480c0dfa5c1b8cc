import type { ServiceName } from '@makegood/contracts';
import { event, mayHoldProse, originOf, type Messaging } from '@makegood/messaging';
import { eraseIn, inParts, type PersonalData } from './personal-data.js';

/** Does this service's share of each erasure, and confirms it. */
export function followErasures(
  service: ServiceName,
  messaging: Messaging,
  data: PersonalData,
): void {
  const { committer } = messaging;
  messaging.on(`erase-in-${service}`, async (order) => {
    const { erasureId, scope } = order.data;
    const cause = originOf(order);
    for (const part of inParts(scope)) {
      await committer.transaction((tx) => eraseIn(tx, data, { cause, erasureId, scope: part }));
    }

    // BullMQ deletes a job once it is done, and a running one cannot be taken from it.
    const caseIds = new Set(scope.caseIds);
    const running = (await messaging.jobsInHand()).find(
      (job) => job.shopId === order.shopId && caseIds.has(job.subject) && mayHoldProse(job),
    );
    if (running) throw new Error(`A ${running.name} job of an erased case is still in the queue`);
    await committer.send(order, event('erasure.confirmed', { erasureId }));
  });
}
