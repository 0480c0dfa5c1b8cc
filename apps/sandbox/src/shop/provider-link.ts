import type { FastifyInstance } from 'fastify';
import { callOverHttp, type HttpAnswer } from '../http-call.js';
import { HttpError } from '../problem.js';

export type Method = 'GET' | 'POST' | 'DELETE';

/** Reaches the provider's steering routes. `url` is a path with its query. */
export type ProviderLink = (method: Method, url: string, body?: Buffer) => Promise<HttpAnswer>;

/** Longer than the longest wait for a pause. */
const timeoutMs = 70_000;

export function linkInProcess(steering: FastifyInstance): ProviderLink {
  return async (method, url, payload) => {
    const response = await steering.inject({ method, url, payload });
    return { status: response.statusCode, text: response.body };
  };
}

export function linkOverHttp(steeringUrl: string): ProviderLink {
  const base = steeringUrl.replace(/\/+$/, '');
  return async (method, url, body) => {
    try {
      return await callOverHttp({ method, url: `${base}${url}`, body, timeoutMs });
    } catch {
      throw new HttpError(503, 'The provider does not answer at SANDBOX_PROVIDER_STEERING_URL.');
    }
  };
}
