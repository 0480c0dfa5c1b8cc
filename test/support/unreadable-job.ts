import { randomUUID } from 'node:crypto';
import type { ServiceName } from '@makegood/contracts';
import { jobQueueOf, newOrigin, Queues } from '@makegood/messaging';
import { pino } from 'pino';
import type { Stack } from './stack.js';

/** It becomes a dead letter with the same id, and belongs to no case. */
export async function sendUnreadableJob(stack: Stack, shopId: string, worker: ServiceName) {
  const { queueUrl, namespace } = stack.connection.servers;
  const queues = await Queues.open(queueUrl, namespace, pino({ enabled: false }));
  const job = {
    ...newOrigin(shopId, randomUUID()),
    id: randomUUID(),
    kind: 'job',
    name: 'from-a-newer-release',
    source: 'intake',
    actor: { kind: 'service', id: 'intake' },
    time: new Date().toISOString(),
    sequence: 0,
    data: {},
  };
  await queues.add(jobQueueOf(worker), [{ name: job.name, data: job }]);
  await queues.close();
  return job;
}
