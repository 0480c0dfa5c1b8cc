import { answerWith, ScriptedVendor } from './scripted-vendor.js';

type Attributes = { key: string; value: Record<string, unknown> }[];

export interface ExportedSpan {
  service: string;
  name: string;
  traceId: string;
  spanId: string;
  parentSpanId?: string;
  attributes: Attributes;
  links: { traceId: string; spanId: string }[];
  /** 2 is an error. */
  status: { code: number };
}

interface Export {
  resourceSpans: {
    resource: { attributes: Attributes };
    scopeSpans: { spans: ExportedSpan[] }[];
  }[];
}

export function attribute({ attributes }: { attributes: Attributes }, name: string): unknown {
  return Object.values(attributes.find(({ key }) => key === name)?.value ?? {})[0];
}

/** The span's ancestors and itself, root first. Throws while one of them has not arrived. */
export function lineOf(span: ExportedSpan | undefined, spans: ExportedSpan[]): string[] {
  if (!span)
    throw new Error(`A span is missing among: ${spans.map(({ name }) => name).join(', ')}`);
  const own = `${span.service}: ${span.name}`;
  if (!span.parentSpanId) return [own];
  const parent = spans.find(({ spanId }) => spanId === span.parentSpanId);
  return [...lineOf(parent, spans), own];
}

/** An OpenTelemetry collector on loopback, which takes OTLP as JSON. */
export class FakeCollector {
  readonly #server = new ScriptedVendor<Export>();

  /** Gives the variables that make a service export to it. */
  async start(): Promise<Record<string, string>> {
    this.#server.on('resourceSpans', answerWith({}));
    const url = await this.#server.start();
    return { OTEL_EXPORTER_OTLP_ENDPOINT: url, OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json' };
  }

  stop(): void {
    this.#server.stop();
  }

  get everything(): Export[] {
    return this.#server.requestsWith('resourceSpans');
  }

  spansOf(caseId: string): ExportedSpan[] {
    return this.everything
      .flatMap(({ resourceSpans }) => resourceSpans)
      .flatMap(({ resource, scopeSpans }) => {
        const service = String(attribute(resource, 'service.name'));
        return scopeSpans.flatMap(({ spans }) => spans.map((span) => ({ ...span, service })));
      })
      .filter((span) => attribute(span, 'makegood.case') === caseId);
  }
}
