import { csrfHeader, sessionViewSchema } from '@makegood/contracts';
import type { Logger } from 'pino';
import { forward } from './forward.js';
import { sendProblem, type Exchange } from './problem.js';

/** Under /v1, since the session's cookie is sent nowhere else. */
export const sandboxOrdersPath = '/v1/sandbox/orders';

interface Sandbox {
  sandboxUrl: string;
  approvalUrl: string;
  log: Logger;
}

const timeoutMs = 10_000;

async function isSignedInAdmin({ request }: Exchange, approvalUrl: string): Promise<boolean> {
  const answer = await fetch(new URL('/v1/session', approvalUrl), {
    headers: { cookie: request.headers.cookie ?? '' },
    signal: AbortSignal.timeout(timeoutMs),
  });
  const body: unknown = await answer.json();
  if (answer.status === 401) return false;
  const { role, csrfToken } = sessionViewSchema.parse(body);
  return role === 'admin' && csrfToken === request.headers[csrfHeader];
}

/** For "Try it". The sandbox asks for no key, so here alone the console checks who is calling. */
export async function forwardSandboxOrder(exchange: Exchange, sandbox: Sandbox): Promise<void> {
  const { sandboxUrl, approvalUrl, log } = sandbox;
  const isAllowed = await isSignedInAdmin(exchange, approvalUrl).catch(() => undefined);
  if (isAllowed === undefined) {
    const detail = 'The approval service is not available; try again shortly.';
    return sendProblem(exchange, 503, detail, { 'retry-after': '2' });
  }
  if (!isAllowed) return sendProblem(exchange, 403, 'Only a signed-in admin may add an order.');

  const { headers } = exchange.request;
  for (const name of ['cookie', 'authorization', csrfHeader]) delete headers[name];
  const url = new URL('/sandbox/orders', sandboxUrl);
  return forward(exchange, { service: 'sandbox', url, answerTimeoutMs: timeoutMs }, log);
}
