// Every span that Makegood makes. They hold ids, names and numbers, and never an error's message.
import { finished } from 'node:stream';
import type { EventData } from '@makegood/contracts';
import type { Message, Observer } from '@makegood/messaging';
import { SpanKind, SpanStatusCode, type Attributes, type Span } from '@opentelemetry/api';
import type { FastifyReply } from 'fastify';
import { callIn, type Call } from '../calls.js';
import { knownNameOf } from '../message-name.js';
import { traceparentIn, type CaseTracer } from './case-tracer.js';
import type { About } from './tracing.js';

function markFailed(span: Span, type: string): void {
  span.setStatus({ code: SpanStatusCode.ERROR }).setAttribute('error.type', type);
}

async function during(spans: Span[], work: () => Promise<void>): Promise<void> {
  try {
    await work();
  } catch (error) {
    for (const span of spans) markFailed(span, error instanceof Error ? error.name : '_OTHER');
    throw error;
  } finally {
    for (const span of spans) span.end();
  }
}

/** Made afterwards from the call's event, so it has the call's length and ends at the commit. */
function callSpan(tracer: CaseTracer, event: Message, call: Call): void {
  const endMs = Date.parse(event.time);
  const span = tracer.start(`call ${call.target} ${call.name}`, event, event.traceparent, {
    kind: SpanKind.CLIENT,
    startTime: new Date(endMs - call.latencyMs),
    attributes: {
      'makegood.outcome': call.outcome,
      'makegood.retries': call.retries,
      'gen_ai.request.model': call.usage?.model,
      'gen_ai.usage.input_tokens': call.usage?.promptTokens,
      'gen_ai.usage.output_tokens': call.usage?.completionTokens,
    },
  });
  if (call.failed) markFailed(span, call.outcome);
  span.end(new Date(endMs));
}

export function messageSpans(tracer: CaseTracer): Observer {
  function start(operation: 'send' | 'process', message: Message, more?: Attributes): Span {
    return tracer.start(`${operation} ${knownNameOf(message)}`, message, message.traceparent, {
      kind: operation === 'send' ? SpanKind.PRODUCER : SpanKind.CONSUMER,
      attributes: {
        'messaging.operation.type': operation,
        'messaging.message.id': message.id,
        'makegood.request_id': message.requestId,
        ...more,
      },
    });
  }

  return {
    committed(events) {
      for (const event of events) {
        if (event.source === 'intake' && event.sequence === 1) tracer.openCase(event);
        const call = callIn(event);
        if (call) callSpan(tracer, event, call);
      }
    },
    handling(message, handle) {
      const span = start('process', message);
      return during([span], () => handle(traceparentIn(span)));
    },
    sending(messages, carrier, send) {
      const spans = messages.map((message) =>
        start('send', message, {
          'messaging.system': carrier,
          'makegood.state': stateAfter(message),
        }),
      );
      return during(spans, send);
    },
  };
}

function stateAfter({ name, data }: Message): string | undefined {
  return name === 'case.moved' ? (data as EventData<'case.moved'>).to : undefined;
}

export function requestSpan(
  tracer: CaseTracer,
  reply: FastifyReply,
  about: About,
  callersTraceparent: string | undefined,
): string {
  const { method, routeOptions, id } = reply.request;
  const span = tracer.start(`${method} ${routeOptions.url}`, about, callersTraceparent, {
    kind: SpanKind.SERVER,
    startTime: new Date(Date.now() - reply.elapsedTime),
    attributes: {
      'http.request.method': method,
      'http.route': routeOptions.url,
      'makegood.request_id': id,
    },
  });
  finished(reply.raw, () => {
    span.setAttribute('http.response.status_code', reply.statusCode);
    if (reply.statusCode >= 500) markFailed(span, String(reply.statusCode));
    span.end();
  });
  return traceparentIn(span);
}
