import { randomUUID } from 'node:crypto';
import { expect, it } from '@jest/globals';
import { newOrigin, type Message } from '@makegood/messaging';
import { pino } from 'pino';
import { Registry } from 'prom-client';
import { Metrics } from './metrics.js';
import { Readings } from './readings.js';

const quiet = pino({ enabled: false });

function anEvent(name: string, data: unknown): Message {
  const actor = { kind: 'service', id: 'intake' } as const;
  const envelope = { id: randomUUID(), time: new Date().toISOString(), sequence: 1, actor };
  return {
    ...newOrigin('pottery', 'shop'),
    ...envelope,
    kind: 'event',
    source: 'intake',
    name,
    data,
  };
}

async function linesAfter(...events: Message[]): Promise<string[]> {
  const metrics = new Metrics('intake', ['pottery'], quiet);
  metrics.observer.committed(events);
  const text = await metrics.scrape();
  return text.replaceAll(/shop="pottery",|,?service="intake",?/g, '').split('\n');
}

const modelCall = {
  model: 'small',
  outcome: 'answered',
  latencyMs: 500,
  promptTokens: 300,
  completionTokens: 40,
  costMicros: 1000,
};

it('counts calls, their errors and their retries from the events that tell of them', async () => {
  const read = { call: 'read_order', status: null, latencyMs: 250, attempts: 1 };
  const lines = await linesAfter(
    anEvent('outside.called', { ...read, outcome: 'answered', attempts: 2 }),
    anEvent('outside.called', { ...read, outcome: 'status', status: 404 }),
    anEvent('outside.called', { ...read, outcome: 'status', status: 503, attempts: 3 }),
    anEvent('outside.called', { ...read, call: 'verify_identity', outcome: 'status', status: 404 }),
    anEvent('outside.called', { ...read, call: 'read_payments', outcome: 'timeout' }),
    anEvent('provider.called', { call: 'send', answer: 'unknown', latencyMs: 1 }),
    anEvent('provider.called', { call: 'look_up', answer: 'not_found', latencyMs: 1 }),
  );
  expect(lines).toEqual(
    expect.arrayContaining([
      'makegood_calls_total{target="outside",call="read_order",outcome="status"} 2',
      'makegood_call_errors_total{target="outside",call="read_order"} 1',
      'makegood_call_retries_total{target="outside",call="read_order"} 3',
      'makegood_call_errors_total{target="outside",call="verify_identity"} 0',
      'makegood_call_errors_total{target="provider",call="read_payments"} 1',
      'makegood_call_duration_seconds_sum{target="outside",call="read_order"} 0.75',
      'makegood_call_errors_total{target="provider",call="send"} 1',
      'makegood_call_errors_total{target="provider",call="look_up"} 0',
    ]),
  );
});

it('counts tokens and cost in any event with a model call', async () => {
  const lines = await linesAfter(
    anEvent('message.classified', { modelCall }),
    anEvent('message.classified', { modelCall: null }),
    anEvent('reply.drafted', { modelCall: { ...modelCall, outcome: 'invalid', costMicros: null } }),
  );
  expect(lines).toEqual(
    expect.arrayContaining([
      'makegood_calls_total{target="model",call="message.classified",outcome="answered"} 1',
      'makegood_call_errors_total{target="model",call="reply.drafted"} 1',
      'makegood_model_tokens_total{model="small",kind="prompt"} 600',
      'makegood_model_tokens_total{model="small",kind="completion"} 80',
      'makegood_model_cost_total{model="small"} 0.001',
      'makegood_case_moves_total{state="refunded"} 0',
    ]),
  );
});

it('has a bounded number of series, however many models are named', async () => {
  const events = Array.from({ length: 200 }, (_, index) =>
    anEvent('reply.drafted', { modelCall: { ...modelCall, model: `model-${index}` } }),
  );
  const lines = await linesAfter(...events);
  expect(lines.filter((line) => line.startsWith('makegood_model_cost_total'))).toHaveLength(51);
});

it('leaves out a gauge whose server fails or hangs, and asks a hanging one only once', async () => {
  const registry = new Registry();
  const readings = new Readings(registry, quiet, 20);
  const answers = [
    () => Promise.resolve(7),
    () => Promise.reject(new Error('down')),
    () => new Promise<number>(() => undefined),
    () => Promise.resolve(8),
  ];
  const samplesOf = (value: number) => [{ labels: {}, value }];
  readings.add({
    name: 'consumer',
    read: () => answers.shift()!(),
    gauges: [{ name: 'lag', help: 'Lag', labelNames: [], samplesOf }],
  });
  const scrape = async () => {
    await readings.refresh();
    return (await registry.metrics()).split('\n').filter((line) => /^\w/.test(line));
  };
  const unread = ['makegood_reading_ok{reading="consumer"} 0'];

  expect(await scrape()).toEqual(['makegood_reading_ok{reading="consumer"} 1', 'lag 7']);
  expect([await scrape(), await scrape(), await scrape()]).toEqual([unread, unread, unread]);
});
