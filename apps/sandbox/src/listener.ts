import { createHash, timingSafeEqual } from 'node:crypto';
import type { AddressInfo } from 'node:net';
import { ConfigError, maxBodyBytes } from '@makegood/contracts';
import Fastify, {
  type FastifyBaseLogger,
  type FastifyError,
  type FastifyInstance,
  type FastifyReply,
  type FastifyRequest,
} from 'fastify';
import type { Logger } from 'pino';
import type { Address } from './config.js';
import { HttpError, sendProblem } from './problem.js';

export type RequestWithId = FastifyRequest<{ Params: { id: string } }>;
export type SendError = (reply: FastifyReply, status: number, message: string) => FastifyReply;

/** An id of 255 characters, each of which may take nine when percent-encoded. */
const maxParamLength = 255 * 9;
const stopDeadlineMs = 5000;

/** Routes get their bodies as bytes, because signatures and idempotency keys need them so. */
export function createListener(log: Logger, sendError: SendError = sendProblem): FastifyInstance {
  // Fastify logs every request at `info`, and the call log serves that purpose better.
  const warnings: FastifyBaseLogger = log.child({}, { level: 'warn' });
  const app = Fastify({
    loggerInstance: warnings,
    bodyLimit: maxBodyBytes,
    routerOptions: { maxParamLength },
    frameworkErrors: (error, _request, reply) => void sendError(reply, 400, error.message),
  });

  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, body, done) => done(null, body));

  app.setNotFoundHandler((request, reply) =>
    sendError(reply, 404, `There is no route ${request.method} ${pathOf(request)}.`),
  );
  app.setErrorHandler((error: FastifyError, request, reply) => {
    const status = error.statusCode ?? 500;
    if (status < 500 || error instanceof HttpError) return sendError(reply, status, error.message);
    request.log.error({ err: error }, 'request failed');
    return sendError(reply, 500, 'The sandbox failed. Its log has the cause.');
  });

  app.get('/health/live', () => ({ status: 'live' }));
  app.get('/health/ready', () => ({ status: 'ready' }));
  return app;
}

/** Returns the URL. `setting` names the port's variable, for the error. */
export async function listen(
  app: FastifyInstance,
  { host, port }: Address,
  setting: string,
): Promise<string> {
  await app.ready();
  try {
    await app.listen({ host, port });
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const cause = code === 'EADDRINUSE' ? 'it is in use' : message;
    throw new ConfigError(`${setting}: cannot listen on ${host}:${port}, because ${cause}`);
  }
  const bound = app.server.address() as AddressInfo;
  return `http://${host.includes(':') ? `[${host}]` : host}:${bound.port}`;
}

/** Lets running requests finish, and closes each connection as soon as it falls idle. */
export async function stopListening(app: FastifyInstance): Promise<void> {
  const sweep = setInterval(() => app.server.closeIdleConnections(), 20);
  const deadline = setTimeout(() => app.server.closeAllConnections(), stopDeadlineMs);
  await app.close();
  clearInterval(sweep);
  clearTimeout(deadline);
}

export function pathOf(request: FastifyRequest): string {
  return request.url.replace(/\?.*/s, '');
}

export function requireKey(request: FastifyRequest, keySha256: string): void {
  const key = /^Bearer +(.+)$/i.exec(request.headers.authorization ?? '')?.[1];
  if (key === undefined) throw new HttpError(401, 'Send the API key as Authorization: Bearer.');
  const hash = createHash('sha256').update(key).digest();
  if (!timingSafeEqual(hash, Buffer.from(keySha256, 'hex'))) {
    throw new HttpError(401, 'Invalid API key.');
  }
}

/** The caller sees ECONNRESET in place of an answer. */
export function resetConnection(reply: FastifyReply): void {
  reply.hijack();
  const { socket } = reply.request.raw;
  if (!socket.destroyed) socket.resetAndDestroy();
}
