import type { Logger } from 'pino';
import { Gauge, type Registry } from 'prom-client';

export interface Sample {
  labels: Record<string, string>;
  value: number;
}

/** One question to a server, and the gauges that its answer sets. */
export interface Reading<Answer = unknown> {
  name: string;
  read(): Promise<Answer>;
  gauges: {
    name: string;
    help: string;
    labelNames: string[];
    samplesOf(answer: Answer): Sample[];
  }[];
}

/** Well within Prometheus's usual limit of 10 s for a scrape. */
const usualDeadlineMs = 3000;

function within<T>(deadlineMs: number, work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error(`No answer in ${deadlineMs} ms`)), deadlineMs);
    void work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** Gauges that are read at each scrape. One that cannot be read is left out, and never stale. */
export class Readings {
  private readonly refreshers: (() => Promise<void>)[] = [];
  private readonly succeeded: Gauge;

  constructor(
    private readonly registry: Registry,
    private readonly log: Logger,
    private readonly deadlineMs = usualDeadlineMs,
  ) {
    this.succeeded = new Gauge({
      name: 'makegood_reading_ok',
      help: 'Whether Postgres, Redis or Kafka answered this reading in time',
      labelNames: ['reading'],
      registers: [registry],
    });
  }

  add<Answer>(reading: Reading<Answer>): void {
    const gauges = reading.gauges.map((definition) => {
      const { name, help, labelNames } = definition;
      return {
        definition,
        gauge: new Gauge({ name, help, labelNames, registers: [this.registry] }),
      };
    });
    // Shared by scrapes, so that questions do not pile up on a server that hangs.
    let asking: Promise<Answer> | undefined;

    this.refreshers.push(async () => {
      asking ??= reading.read().finally(() => (asking = undefined));
      const result = await within(this.deadlineMs, asking).then(
        (answer) => ({ answer }),
        (error: unknown) =>
          this.log.warn({ err: error, reading: reading.name }, 'a gauge was not read'),
      );
      this.succeeded.set({ reading: reading.name }, result ? 1 : 0);
      for (const { definition, gauge } of gauges) {
        gauge.reset();
        // Without labels, a gauge that is reset would say 0.
        gauge.remove({});
        const samples = result ? definition.samplesOf(result.answer) : [];
        for (const { labels, value } of samples) gauge.set(labels, value);
      }
    });
  }

  async refresh(): Promise<void> {
    await Promise.all(this.refreshers.map((refresh) => refresh()));
  }
}
