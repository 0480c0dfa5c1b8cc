export interface Answer<T = unknown> {
  status: number;
  headers: Headers;
  /** Parsed when it is JSON, and otherwise the text. */
  body: T;
}

export interface Request {
  /** Sent as JSON. */
  body?: unknown;
  /** Sent as it is, labelled as JSON. */
  rawBody?: string | Uint8Array;
  headers?: Record<string, string>;
}

const timeoutMs = 30_000;

/** Resolves for every status. */
export async function request<T = unknown>(
  method: string,
  url: string,
  { body, rawBody, headers }: Request = {},
): Promise<Answer<T>> {
  const payload = rawBody ?? (body === undefined ? undefined : JSON.stringify(body));
  const response = await fetch(url, {
    method,
    body: payload,
    headers: { ...(payload !== undefined && { 'content-type': 'application/json' }), ...headers },
    signal: AbortSignal.timeout(timeoutMs),
  });
  const text = await response.text();
  const isJson = text !== '' && /[/+]json/.test(response.headers.get('content-type') ?? '');
  const parsed: unknown = isJson ? JSON.parse(text) : text;
  return { status: response.status, headers: response.headers, body: parsed as T };
}

/** The body of an answer that has to be a success. */
export async function bodyOf<T>(answer: Promise<Answer<T>>): Promise<T> {
  const { status, body } = await answer;
  if (status >= 300) throw new Error(`Answered with ${status}: ${JSON.stringify(body)}`);
  return body;
}
