// What the rest of a service knows of tracing. Nothing here loads OpenTelemetry.
import { httpUrlSchema, parseEnvironment, type ServiceName } from '@makegood/contracts';
import { newTraceparent, type Observer } from '@makegood/messaging';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import type { Logger } from 'pino';
import { z } from 'zod';

export interface About {
  shopId: string;
  subject: string;
}

export interface Tracing {
  observer: Observer;
  /** Starts a span that ends with the answer, and gives its `traceparent`. */
  spanOfRequest(reply: FastifyReply, about: About, callersTraceparent?: string): string;
  /** Sends the spans that are left. */
  stop(): Promise<void>;
}

const protocolSchema = z.enum(['http/protobuf', 'http/json']);

/** The exporter reads the endpoints, and its other standard variables, by itself. */
const settingsSchema = z.object({
  OTEL_EXPORTER_OTLP_ENDPOINT: httpUrlSchema.optional(),
  OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: httpUrlSchema.optional(),
  OTEL_EXPORTER_OTLP_PROTOCOL: protocolSchema.default('http/protobuf'),
  OTEL_EXPORTER_OTLP_TRACES_PROTOCOL: protocolSchema.optional(),
  OTEL_TRACES_SAMPLER_ARG: z.coerce.number().min(0).max(1).default(1),
});

export interface ExportSettings {
  protocol: z.infer<typeof protocolSchema>;
  /** Of cases. A case is traced whole or not at all. */
  share: number;
}

export function exportSettingsOf(variables: NodeJS.ProcessEnv): ExportSettings | undefined {
  const hasEndpoint =
    variables.OTEL_EXPORTER_OTLP_ENDPOINT || variables.OTEL_EXPORTER_OTLP_TRACES_ENDPOINT;
  const isOff =
    variables.OTEL_SDK_DISABLED?.toLowerCase() === 'true' ||
    variables.OTEL_TRACES_EXPORTER === 'none';
  if (!hasEndpoint || isOff) return undefined;
  const settings = parseEnvironment(settingsSchema, variables);
  return {
    protocol: settings.OTEL_EXPORTER_OTLP_TRACES_PROTOCOL ?? settings.OTEL_EXPORTER_OTLP_PROTOCOL,
    share: settings.OTEL_TRACES_SAMPLER_ARG,
  };
}

export async function startTracing(
  service: ServiceName,
  log: Logger,
): Promise<Tracing | undefined> {
  const settings = exportSettingsOf(process.env);
  if (!settings) return undefined;
  const { exportTraces } = await import('./export-traces.js');
  return exportTraces(service, settings, log);
}

const traced = new WeakMap<FastifyRequest, { tracing: Tracing; reply: FastifyReply }>();
const traceparentPattern = /^00-[0-9a-f]{32}-[0-9a-f]{16}-[0-9a-f]{2}$/;

export function traceRequests(fastify: FastifyInstance, tracing: Tracing): void {
  fastify.addHook('onRequest', (request, reply, done) => {
    traced.set(request, { tracing, reply });
    done();
  });
}

/** For the messages that a request sends. Only such a request gets a span. */
export function traceparentOf(request: FastifyRequest, about: About): string {
  const header = String(request.headers.traceparent);
  const given = traceparentPattern.test(header) ? header : undefined;
  const watched = traced.get(request);
  return watched?.tracing.spanOfRequest(watched.reply, about, given) ?? given ?? newTraceparent();
}
