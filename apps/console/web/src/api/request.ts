import type { csrfHeader, Problem } from '@makegood/contracts';
import { currentSession, refresh } from './cache.js';

const csrf: typeof csrfHeader = 'x-csrf-token';
const timeoutMs = 30_000;
/** A little longer than the console's server waits for a service, so that its 504 is heard. */
const calculationTimeoutMs = 125_000;

export class ApiError extends Error {
  constructor(
    readonly status: number,
    detail: string,
  ) {
    super(detail);
  }
}

type Method = 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';

export type Parameters = Record<string, string | number | boolean | undefined>;

export function withQuery(path: string, parameters: Parameters): string {
  const given = Object.entries(parameters).filter(([, value]) => (value ?? '') !== '');
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  return given.length > 0 ? `${path}?${query.toString()}` : path;
}

function headersFor(method: Method, isJson: boolean, token?: string): Headers {
  const headers = new Headers(isJson ? { 'content-type': 'application/json' } : {});
  const csrfToken = currentSession()?.csrfToken;
  if (token) headers.set('authorization', `Bearer ${token}`);
  else if (method !== 'GET' && csrfToken) headers.set(csrf, csrfToken);
  return headers;
}

async function refusalOf(response: Response): Promise<ApiError> {
  const problem = (await response.json().catch(() => null)) as Partial<Problem> | null;
  return new ApiError(response.status, problem?.detail ?? `The answer was ${response.status}.`);
}

interface Options {
  /** Acts as its holder, and not as the person who is signed in. */
  token?: string;
  /** It changes nothing, whatever its method, and may take long. */
  isCalculation?: boolean;
}

export async function request<T>(
  method: Method,
  path: string,
  body?: unknown,
  { token, isCalculation }: Options = {},
): Promise<T> {
  const isFile = body instanceof Blob;
  const response = await fetch(path, {
    method,
    headers: headersFor(method, body !== undefined && !isFile, token),
    body: body === undefined || isFile ? body : JSON.stringify(body),
    cache: 'no-store',
    signal: AbortSignal.timeout(isCalculation || isFile ? calculationTimeoutMs : timeoutMs),
  }).catch(() => {
    const advice =
      method === 'GET' || isCalculation ? 'your connection' : 'whether this took effect';
    throw new ApiError(0, `Makegood did not answer. Check ${advice}, then try again.`);
  });

  if (!response.ok) {
    // The session may have ended, or have been replaced in another tab.
    const isDenied = response.status === 401 || response.status === 403;
    if (isDenied && path !== '/v1/session') refresh('session');
    throw await refusalOf(response);
  }
  const text = await response.text();
  return (text === '' ? undefined : JSON.parse(text)) as T;
}

/** For a read where one status means "there is none". */
export async function nullOn<T>(status: number, answer: Promise<T>): Promise<T | null> {
  try {
    return await answer;
  } catch (error) {
    if (error instanceof ApiError && error.status === status) return null;
    throw error;
  }
}

/** For an answer that is a file. It has no deadline, since the file may be large. */
export async function requestFile(path: string, body: unknown): Promise<Blob> {
  const brokeOff = (): never => {
    throw new ApiError(0, 'The download broke off. Check your connection, then try again.');
  };
  const options = { method: 'POST', headers: headersFor('POST', true), body: JSON.stringify(body) };
  const response = await fetch(path, options).catch(brokeOff);
  if (!response.ok) throw await refusalOf(response);
  return response.blob().catch(brokeOff);
}
