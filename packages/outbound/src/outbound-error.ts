export type OutboundFailure =
  'timeout' | 'unreachable' | 'status' | 'invalid_request' | 'invalid_answer';

interface Details {
  status?: number;
  retryAfterMs?: number;
}

/** Its message names the call and the cause, and never a URL, a header or a body. */
export class OutboundError extends Error {
  override readonly name = 'OutboundError';
  readonly status: number | undefined;
  readonly retryAfterMs: number | undefined;

  constructor(
    message: string,
    readonly failure: OutboundFailure,
    { status, retryAfterMs }: Details = {},
  ) {
    super(message);
    this.status = status;
    this.retryAfterMs = retryAfterMs;
  }

  /** Whether the same call could succeed later, not whether this one had no effect. */
  get retryable(): boolean {
    if (this.status === undefined)
      return this.failure === 'timeout' || this.failure === 'unreachable';
    return this.status >= 500 || [408, 409, 425, 429].includes(this.status);
  }
}

/** `Retry-After` holds seconds or an HTTP date. */
export function parseRetryAfter(header: string | null | undefined): number | undefined {
  if (!header) return undefined;
  const waitMs = /^[\d.]+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return Number.isFinite(waitMs) ? Math.max(0, waitMs) : undefined;
}
