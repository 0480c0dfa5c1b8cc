import type { ServiceName } from '@makegood/contracts';
import { unobserved, type Observer } from '@makegood/messaging';
import type { FastifyInstance } from 'fastify';
import type { Logger } from 'pino';
import { Counter, Gauge, Histogram, Registry } from 'prom-client';
import { knownNameOf } from '../message-name.js';
import { EventMetrics } from './event-metrics.js';
import { Readings } from './readings.js';

const requestSeconds = [0.005, 0.025, 0.1, 0.25, 1, 2.5, 10, 60];
const probes = /^\/(health\/|metrics$)/;

/** The library's default set is left out: it wakes an idle process a hundred times a second. */
function addProcessMetrics(registry: Registry): void {
  const memory: Gauge = new Gauge({
    name: 'process_resident_memory_bytes',
    help: 'Resident memory',
    registers: [registry],
    collect: () => memory.set(process.memoryUsage.rss()),
  });
  const cpu: Counter = new Counter({
    name: 'process_cpu_seconds_total',
    help: 'User and system CPU time',
    registers: [registry],
    collect() {
      const { user, system } = process.cpuUsage();
      cpu.reset();
      cpu.inc((user + system) / 1e6);
    },
  });
}

/** One process's Prometheus metrics. */
export class Metrics {
  readonly readings: Readings;
  readonly observer: Observer;
  private readonly registry = new Registry();

  constructor(service: ServiceName, shopIds: string[], log: Logger) {
    const { registry } = this;
    registry.setDefaultLabels({ service });
    addProcessMetrics(registry);
    this.readings = new Readings(registry, log);

    const events = new EventMetrics(registry, service, shopIds);
    const tries = new Counter({
      name: 'makegood_messages_total',
      help: 'Tries at handling an event or a job. One that failed is retried, or a dead letter',
      labelNames: ['name', 'outcome'],
      registers: [registry],
    });
    this.observer = {
      ...unobserved,
      committed: (committed) => committed.forEach((event) => events.count(event)),
      async handling(message, handle) {
        const name = knownNameOf(message);
        try {
          await handle(message.traceparent);
          tries.inc({ name, outcome: 'handled' });
        } catch (error) {
          tries.inc({ name, outcome: 'failed' });
          throw error;
        }
      },
    };
  }

  /** Labelled by the route's pattern, so that no id or text from a path becomes a label. */
  watchRequests(fastify: FastifyInstance): void {
    const registers = [this.registry];
    const requests = new Counter({
      name: 'makegood_http_requests_total',
      help: 'Requests that were answered',
      labelNames: ['method', 'route', 'status'],
      registers,
    });
    const duration = new Histogram({
      name: 'makegood_http_request_duration_seconds',
      help: 'How long an answer took, to its last byte',
      labelNames: ['method', 'route'],
      buckets: requestSeconds,
      registers,
    });
    fastify.addHook('onResponse', ({ method, routeOptions: { url } }, reply, done) => {
      const labels = url ? { method, route: url } : { method: 'any', route: 'unmatched' };
      if (!probes.test(labels.route)) {
        requests.inc({ ...labels, status: reply.statusCode });
        duration.observe(labels, reply.elapsedTime / 1000);
      }
      done();
    });
  }

  async scrape(): Promise<string> {
    await this.readings.refresh();
    return this.registry.metrics();
  }
}
