import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { eventually } from '../../../test/support/eventually.js';
import { cancelJob, event, job, jobQueueOf, Queues, type Origin } from '../src/index.js';
import {
  aCase,
  inMs,
  namespace,
  quiet,
  shopId,
  type Installation,
  type TestService,
} from './installation.js';

export const withdrawn = event('request.withdrawn', { revision: 1 });
export const described = event('policy.described', {
  policyVersion: 'v1',
  windowDays: 30,
  windowFrom: 'delivery',
  hasExceptions: false,
});

export type Services = Record<'intake' | 'approval' | 'engine', TestService>;

export function runOn(installation: Installation): Services {
  const services = {} as Services;
  beforeAll(async () => {
    await installation.start();
    [services.intake, services.approval, services.engine] = await Promise.all([
      installation.startService('intake'),
      installation.startService('approval'),
      installation.startService('policy-engine'),
    ]);
    await eventually(() => Object.values(services).every(({ messaging }) => messaging.isReady()));
  }, 300_000);
  afterAll(() => installation.remove());
  return services;
}

export async function expectHandled(service: TestService, origin: Origin, n = 1) {
  await eventually(async () => expect(await service.notes(origin)).toHaveLength(n));
}

/** What holds on both profiles. */
export function itDelivers(installation: Installation, services: Services): void {
  it('carries an event with its origin, and then forgets it', async () => {
    const { intake, approval } = services;
    const origin = { ...aCase(), actor: { kind: 'person', id: 'Zoë' } } as const;

    await intake.send(origin, withdrawn);

    await expectHandled(approval, origin);
    expect(approval.deliveriesOf(origin)[0]).toMatchObject({
      ...origin,
      source: 'intake',
      sequence: 1,
      data: { revision: 1 },
    });
    await eventually(async () => expect(await intake.outbox(origin)).toEqual([]));
  });

  it("numbers a case's events without gap or repeat, whoever commits first", async () => {
    const { intake, approval } = services;
    const origin = aCase();
    const sendTwo = () =>
      intake.messaging.committer.transaction(async (tx) => tx.send(origin, withdrawn, withdrawn));

    await Promise.all(Array.from({ length: 10 }, sendTwo));

    await expectHandled(approval, origin, 20);
    const numbers = new Set(approval.deliveriesOf(origin).map(({ sequence }) => sequence));
    expect(numbers).toEqual(new Set(Array.from({ length: 20 }, (_, index) => index + 1)));
  });

  it('sends a job until its worker answers, and commits it once', async () => {
    const { intake, engine } = services;
    const origin = aCase();

    await intake.send(origin, job('describe-policy', {}));

    await eventually(() => engine.deliveriesOf(origin).length >= 2);
    expect(await engine.notes(origin)).toHaveLength(1);
    const [{ id }] = engine.deliveriesOf(origin);
    await engine.send({ ...origin, causationId: id }, described);
    await eventually(async () => expect(await intake.outbox(origin)).toEqual([]));
  });

  it('fires a timer that was neither cancelled nor replaced', async () => {
    const { intake } = services;
    const [cancelled, replaced, kept] = [aCase(), aCase(), aCase()];
    const timer = (key: string, delayMs: number) =>
      job('lapse-question', {}, { key, at: inMs(delayMs) });

    await intake.send(cancelled, timer('first', 3_600_000));
    await intake.send(replaced, timer('second', 3_600_000));
    await intake.send(cancelled, cancelJob('first'));
    await intake.send(kept, timer('second', 200));

    await expectHandled(intake, kept);
    for (const origin of [cancelled, replaced, kept])
      expect(await intake.outbox(origin)).toEqual([]);
    expect([...intake.deliveriesOf(cancelled), ...intake.deliveriesOf(replaced)]).toEqual([]);
  });

  it('sets a failing event aside, handles the next, and can redrive it', async () => {
    const { intake, approval } = services;
    const origin = aCase();
    let isMended = false;
    approval.on(origin, async (message) => {
      // A TypeError is one of those that stop a kafkajs consumer for good.
      if (message.sequence === 1 && !isMended) throw new TypeError('a bug');
      await approval.handle(message);
    });

    await intake.send(origin, withdrawn, withdrawn);

    await expectHandled(approval, origin);
    await eventually(async () =>
      expect(await approval.deadLetters(origin)).toMatchObject([
        { name: 'request.withdrawn', attempts: 3, error: 'a bug' },
      ]),
    );
    const [{ id }] = await approval.deadLetters(origin);
    const { deadLetters } = approval.messaging;
    expect(await deadLetters.list('another', { limit: 10 })).toMatchObject({ items: [] });
    expect(await deadLetters.redrive({ ...origin, shopId: 'another' }, id)).toBe(false);

    isMended = true;
    expect(await deadLetters.redrive({ ...origin, shopId }, id)).toBe(true);
    await expectHandled(approval, origin, 2);
    expect(await approval.deadLetters(origin)).toEqual([]);
    expect(await deadLetters.redrive(origin, id)).toBe(false);
  });

  it('passes over a job that is no message', async () => {
    const { intake } = services;
    const origin = aCase();
    const queues = await Queues.open(installation.queueUrl, namespace, quiet);
    await queues.add(jobQueueOf('intake'), [{ name: 'junk', data: { id: 7 } }]);
    await queues.close();

    await intake.send(origin, job('lapse-question', {}));

    await expectHandled(intake, origin);
  });

  it('keeps events and timers for a service that is stopped', async () => {
    const [missed, timed] = [aCase(), aCase()];
    await installation.stopService(services.approval);
    await services.intake.send(missed, withdrawn);
    await eventually(async () => expect(await services.intake.outbox(missed)).toEqual([]));
    await services.intake.send(timed, job('lapse-question', {}, { at: inMs(300) }));
    await installation.stopService(services.intake);

    services.intake = await installation.startService('intake');
    services.approval = await installation.startService('approval');

    await expectHandled(services.approval, missed);
    await expectHandled(services.intake, timed);
  });
}
