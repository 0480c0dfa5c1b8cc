import type { ServiceName } from '@makegood/contracts';
import { diag, DiagLogLevel } from '@opentelemetry/api';
import { detectResources, envDetector, resourceFromAttributes } from '@opentelemetry/resources';
import {
  BatchSpanProcessor,
  TraceIdRatioBasedSampler,
  TracerProvider,
  type SpanExporter,
} from '@opentelemetry/sdk-trace';
import type { Logger } from 'pino';
import { CaseTracer, SteerableIds } from './case-tracer.js';
import { messageSpans, requestSpan } from './spans.js';
import type { ExportSettings, Tracing } from './tracing.js';

async function exporterFor({ protocol }: ExportSettings): Promise<SpanExporter> {
  const { OTLPTraceExporter } =
    protocol === 'http/json'
      ? await import('@opentelemetry/exporter-trace-otlp-http')
      : await import('@opentelemetry/exporter-trace-otlp-proto');
  return new OTLPTraceExporter();
}

/** The SDK's own words are not logged, since they quote the collector's answer and address. */
function logFailures(log: Logger): void {
  const warn = (): void => log.warn('spans were dropped; is the OpenTelemetry collector up?');
  const ignore = (): void => undefined;
  const logger = { error: warn, warn: ignore, info: ignore, debug: ignore, verbose: ignore };
  diag.setLogger(logger, DiagLogLevel.ERROR);
}

export async function exportTraces(
  service: ServiceName,
  settings: ExportSettings,
  log: Logger,
): Promise<Tracing> {
  logFailures(log);
  const ids = new SteerableIds();
  const exporter = await exporterFor(settings);
  const provider = new TracerProvider({
    resource: detectResources({ detectors: [envDetector] }).merge(
      resourceFromAttributes({ 'service.name': service, 'service.namespace': 'makegood' }),
    ),
    idGenerator: ids,
    // By the trace's id alone, so that every service decides the same about a case.
    sampler: new TraceIdRatioBasedSampler(settings.share),
    spanProcessors: [
      new BatchSpanProcessor({ exporter, scheduledDelayMillis: 1000, maxQueueSize: 8192 }),
    ],
  });
  const tracer = new CaseTracer(provider.getTracer('makegood'), ids);
  return {
    observer: messageSpans(tracer),
    spanOfRequest: (reply, about, given) => requestSpan(tracer, reply, about, given),
    stop: () => provider.shutdown().catch(() => log.warn('the last spans were not exported')),
  };
}
