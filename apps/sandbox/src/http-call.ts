import { request as httpRequest, type IncomingMessage } from 'node:http';
import { request as httpsRequest } from 'node:https';
import { text } from 'node:stream/consumers';

export interface HttpCall {
  method: string;
  url: string;
  headers?: Record<string, string>;
  body?: Buffer | string;
  timeoutMs: number;
}

export interface HttpAnswer {
  status: number;
  text: string;
}

/** Follows no redirect. With a webhook for every refund, `fetch` costs too much memory and CPU. */
export async function callOverHttp(call: HttpCall): Promise<HttpAnswer> {
  const { method, body = '' } = call;
  const url = new URL(call.url);
  const headers = { ...call.headers, 'content-length': Buffer.byteLength(body) };
  const request = (url.protocol === 'https:' ? httpsRequest : httpRequest)(url, {
    method,
    headers,
  });
  const deadline = setTimeout(() => request.destroy(new Error('timed out')), call.timeoutMs);
  try {
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      request.on('response', resolve).on('error', reject).end(body);
    });
    return { status: response.statusCode ?? 0, text: await text(response) };
  } finally {
    clearTimeout(deadline);
  }
}
