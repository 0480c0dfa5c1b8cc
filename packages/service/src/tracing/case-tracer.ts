import {
  isSpanContextValid,
  ROOT_CONTEXT,
  trace,
  TraceFlags,
  type Span,
  type SpanContext,
  type SpanOptions,
  type Tracer,
} from '@opentelemetry/api';
import { RandomIdGenerator, type IdGenerator } from '@opentelemetry/sdk-trace';
import { z } from 'zod';
import type { About } from './tracing.js';

const caseIdSchema = z.uuid();

/** Derived from the case's id, so that any service finds it at any time, with nothing stored. */
function rootOf({ subject }: About): SpanContext | undefined {
  if (!caseIdSchema.safeParse(subject).success) return undefined;
  const traceId = subject.replaceAll('-', '').toLowerCase();
  return { traceId, spanId: traceId.slice(16), traceFlags: TraceFlags.SAMPLED, isRemote: true };
}

function contextIn(traceparent = ''): SpanContext | undefined {
  const [, traceId = '', spanId = '', flags = ''] = traceparent.split('-');
  const context = { traceId, spanId, traceFlags: Number.parseInt(flags, 16), isRemote: true };
  return isSpanContextValid(context) ? context : undefined;
}

export function traceparentIn(span: Span): string {
  const { traceId, spanId, traceFlags } = span.spanContext();
  return `00-${traceId}-${spanId}-${traceFlags.toString(16).padStart(2, '0')}`;
}

/** The SDK has no other way to give a span the ids that its children already name. */
export class SteerableIds implements IdGenerator {
  chosen: SpanContext | undefined;
  private readonly random = new RandomIdGenerator();

  generateTraceId(): string {
    return this.chosen?.traceId ?? this.random.generateTraceId();
  }

  generateSpanId(): string {
    return this.chosen?.spanId ?? this.random.generateSpanId();
  }
}

/** Puts whatever concerns a case into that case's one trace. */
export class CaseTracer {
  constructor(
    private readonly tracer: Tracer,
    private readonly ids: SteerableIds,
  ) {}

  /**
   * A span is the child of its cause. Where the cause is outside the case's trace, as a reviewer's
   * request or a provider's webhook is, it is a child of the case's root, with a link to the cause.
   */
  start(name: string, about: About, traceparent: string | undefined, options: SpanOptions): Span {
    const cause = contextIn(traceparent);
    const root = rootOf(about);
    const parent = root && root.traceId !== cause?.traceId ? root : cause;
    const links = cause && cause !== parent ? [{ context: cause }] : [];
    const attributes = {
      ...options.attributes,
      'makegood.shop': about.shopId,
      ...(root && { 'makegood.case': about.subject }),
    };
    const context = parent ? trace.setSpanContext(ROOT_CONTEXT, parent) : ROOT_CONTEXT;
    return this.tracer.startSpan(name, { ...options, attributes, links }, context);
  }

  /** It marks the start only, since a case can always be reopened. */
  openCase(about: About): void {
    this.ids.chosen = rootOf(about);
    if (!this.ids.chosen) return;
    const attributes = { 'makegood.shop': about.shopId, 'makegood.case': about.subject };
    const span = this.tracer.startSpan('case', { attributes }, ROOT_CONTEXT);
    this.ids.chosen = undefined;
    span.end();
  }
}
