import { caseStateSchema, type EventData, type ServiceName } from '@makegood/contracts';
import type { Message } from '@makegood/messaging';
import { Counter, Histogram, type Registry } from 'prom-client';
import { callIn, type Call } from '../calls.js';

const callSeconds = [0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60];
const callLabels = ['shop', 'target', 'call'];
const refundOutcomes = ['succeeded', 'pending', 'in_doubt', 'failed', 'unresolved'];
/** An admin can publish any model's name. */
const maxModels = 50;

/** Counts what a service's committed events tell of: calls, tokens, and outcomes. */
export class EventMetrics {
  private readonly callDuration: Histogram;
  private readonly calls: Counter;
  private readonly errors: Counter;
  private readonly retries: Counter;
  private readonly tokens: Counter;
  private readonly cost: Counter;
  private readonly moves: Counter;
  private readonly refunds: Counter;
  private readonly models = new Set<string>();

  constructor(registry: Registry, service: ServiceName, shopIds: string[]) {
    const registers = [registry];
    const counter = (name: string, help: string, labelNames: string[]): Counter =>
      new Counter({ name, help, labelNames, registers });

    this.callDuration = new Histogram({
      name: 'makegood_call_duration_seconds',
      help: 'How long calls to the outside took, with their retries',
      labelNames: callLabels,
      buckets: callSeconds,
      registers,
    });
    this.calls = counter('makegood_calls_total', 'Calls to the outside', [
      ...callLabels,
      'outcome',
    ]);
    this.errors = counter('makegood_call_errors_total', 'Calls that failed', callLabels);
    this.retries = counter('makegood_call_retries_total', 'Further tries of a call', callLabels);
    this.tokens = counter('makegood_model_tokens_total', 'Tokens used', ['shop', 'model', 'kind']);
    this.cost = counter('makegood_model_cost_total', "In the prices' currency", ['shop', 'model']);
    this.moves = counter('makegood_case_moves_total', 'Cases entering a state', ['shop', 'state']);
    this.refunds = counter('makegood_refunds_total', 'Outcomes of refunds', ['shop', 'outcome']);

    // Prometheus sees no increase in a series whose first sample is already 1.
    for (const shop of shopIds) {
      if (service === 'intake') {
        for (const state of caseStateSchema.options) this.moves.inc({ shop, state }, 0);
      }
      if (service === 'refund-executor') {
        for (const outcome of refundOutcomes) this.refunds.inc({ shop, outcome }, 0);
      }
    }
  }

  count(event: Message): void {
    const shop = event.shopId;
    const call = callIn(event);
    if (call) this.countCall(shop, call);
    if (event.name === 'case.moved') {
      this.moves.inc({ shop, state: (event.data as EventData<'case.moved'>).to });
    }
    const outcome = refundOutcomes.find((each) => event.name === `refund.${each}`);
    if (outcome) this.refunds.inc({ shop, outcome });
  }

  private countCall(shop: string, call: Call): void {
    const labels = { shop, target: call.target, call: call.name };
    this.calls.inc({ ...labels, outcome: call.outcome });
    this.callDuration.observe(labels, call.latencyMs / 1000);
    this.errors.inc(labels, Number(call.failed));
    this.retries.inc(labels, call.retries);
    if (!call.usage) return;

    const { promptTokens, completionTokens, costMicros } = call.usage;
    if (this.models.size < maxModels) this.models.add(call.usage.model);
    const model = this.models.has(call.usage.model) ? call.usage.model : 'other';
    this.tokens.inc({ shop, model, kind: 'prompt' }, promptTokens);
    this.tokens.inc({ shop, model, kind: 'completion' }, completionTokens);
    if (costMicros !== null) this.cost.inc({ shop, model }, costMicros / 1e6);
  }
}
