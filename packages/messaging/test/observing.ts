import { expect, it } from '@jest/globals';
import { eventually } from '../../../test/support/eventually.js';
import { FakeCollector, lineOf } from '../../../test/support/fake-collector.js';
import { exportTraces } from '../../service/src/tracing/export-traces.js';
import { cancelJob, job, readOutboxBacklog, unobserved, type Message } from '../src/index.js';
import { expectHandled, withdrawn, type Services } from './delivery.js';
import { aCase, inMs, quiet, type Installation, type TestService } from './installation.js';

/** Holds a handler until it is opened. */
function aGate(): { passed: Promise<void>; open: () => void } {
  let open = (): void => undefined;
  const passed = new Promise<void>((resolve) => (open = resolve));
  return { passed, open };
}

async function jobBacklogOf({ database }: TestService) {
  return (await readOutboxBacklog(database)).find(({ kind }) => kind === 'job')!;
}

/** What metrics and traces read, on either profile. */
export function itCanBeObserved(installation: Installation, services: Services): void {
  it("a job's age counts from when it fell due, through every lease, and a timer has none", async () => {
    const { intake } = services;
    const [origin, gate] = [aCase(), aGate()];
    intake.on(origin, (message) => gate.passed.then(() => intake.handle(message)));
    await intake.send(aCase(), job('lapse-question', {}, { at: inMs(100_000), key: 'distant' }));
    await eventually(async () =>
      expect(await jobBacklogOf(intake)).toMatchObject({ rows: 0, oldestSeconds: 0 }),
    );

    await intake.send(origin, job('lapse-question', {}));
    await eventually(async () => (await intake.outbox(origin))[0]!.dispatches >= 3);
    const backlog = await jobBacklogOf(intake);
    const depths = await intake.messaging.queueDepths();
    gate.open();

    expect(backlog.rows).toBe(1);
    // Two leases have run out: 0.5 s and 1 s.
    expect(backlog.oldestSeconds).toBeGreaterThanOrEqual(1.5);
    expect(depths).toEqual([
      { queue: 'jobs-intake', depth: 1 },
      { queue: 'slow-jobs-intake', depth: 0 },
    ]);
    await eventually(async () => (await jobBacklogOf(intake)).rows === 0);
    await intake.send(origin, cancelJob('distant'));
  });

  it('a consumer lags until it has handled its event', async () => {
    const { intake, approval } = services;
    const [origin, gate] = [aCase(), aGate()];
    approval.on(origin, (message) => gate.passed.then(() => approval.handle(message)));
    await eventually(async () => (await approval.messaging.consumerLag()) === 0);

    await intake.send(origin, withdrawn);
    await eventually(async () => expect(await approval.messaging.consumerLag()).toBe(1)).finally(
      gate.open,
    );

    await eventually(async () => (await approval.messaging.consumerLag()) === 0);
  });

  it('one trace follows a job, a timer and an event, and marks the try that failed', async () => {
    const collector = new FakeCollector();
    const variables = await collector.start();
    Object.assign(process.env, variables);
    const tracing = await exportTraces('intake', { protocol: 'http/json', share: 1 }, quiet);
    for (const name of Object.keys(variables)) delete process.env[name];
    Object.assign(installation.observer, tracing.observer);
    const { intake, approval } = services;

    const origin = aCase();
    const steps = [
      (message: Message) => intake.handle(message, job('lapse-question', {}, { at: inMs(50) })),
      () => Promise.reject(new Error('the words of a customer')),
      (message: Message) => intake.handle(message, withdrawn),
    ];
    intake.on(origin, (message) => steps.shift()?.(message) ?? intake.handle(message));
    await intake.send(origin, job('lapse-question', {}));
    await expectHandled(approval, origin);

    await eventually(() => {
      const spans = collector.spansOf(origin.subject);
      const last = spans.find(({ name }) => name === 'process request.withdrawn');
      expect(lineOf(last, spans).map((step) => step.split(': ')[1])).toEqual([
        'case',
        'process lapse-question',
        'process lapse-question',
        'process request.withdrawn',
      ]);
      expect(spans.filter(({ status }) => status.code === 2)).not.toEqual([]);
    }).finally(async () => {
      Object.assign(installation.observer, unobserved);
      await tracing.stop();
      collector.stop();
    });
    expect(JSON.stringify(collector.everything)).not.toContain('words of a customer');
  }, 120_000);
}
