import { randomUUID } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { maxBodyBytes } from '@makegood/contracts';
import type { CanActivate, DynamicModule } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter, type NestFastifyApplication } from '@nestjs/platform-fastify';
import { errorCodes, type FastifyReply } from 'fastify';
import type { Logger } from 'pino';
import type { Request } from './access.js';
import { ProblemFilter, Refusal, sendProblem } from './problem.js';
import { formType, takesForm } from './route-marks.js';
import { SchemaPipe } from './validation.js';

function requestIdOf({ headers }: IncomingMessage): string {
  const given = headers['x-request-id'];
  return typeof given === 'string' && /^[\w.-]{1,100}$/.test(given) ? given : randomUUID();
}

/** The bytes are kept, since webhook signatures are made over them. */
function parseJsonBody(request: Request, bytes: Buffer): Promise<unknown> {
  request.rawBody = bytes;
  if (bytes.length === 0) return Promise.resolve(undefined);
  try {
    return Promise.resolve(JSON.parse(new TextDecoder().decode(bytes)));
  } catch {
    return Promise.reject(new Refusal(400, 'The body is not valid JSON.'));
  }
}

/** Only where a route asks for it, since any site's page can make a browser post a form. */
function parseFormBody(request: Request, bytes: Buffer): Promise<unknown> {
  if (request.is404) return Promise.resolve(undefined);
  if (!takesForm(request)) return Promise.reject(new errorCodes.FST_ERR_CTP_INVALID_MEDIA_TYPE());
  request.rawBody = bytes;
  return Promise.resolve(Object.fromEntries(new URLSearchParams(bytes.toString())));
}

export async function createHttpServer(
  module: DynamicModule,
  guard: CanActivate,
  log: Logger,
): Promise<NestFastifyApplication> {
  const adapter = new FastifyAdapter({
    bodyLimit: maxBodyBytes,
    requestTimeout: 60_000,
    genReqId: requestIdOf,
    skipMiddie: true,
    frameworkErrors: (error: Error, _: unknown, reply: unknown) =>
      sendProblem(reply as FastifyReply, error, log),
  });
  const fastify = adapter.getInstance();
  fastify.removeAllContentTypeParsers();
  fastify.addContentTypeParser('application/json', { parseAs: 'buffer' }, parseJsonBody);
  fastify.addContentTypeParser(formType, { parseAs: 'buffer' }, parseFormBody);

  const app = await NestFactory.create<NestFastifyApplication>(module, adapter, {
    logger: false,
    bodyParser: false,
    abortOnError: false,
  });
  app.useGlobalGuards(guard);
  app.useGlobalPipes(new SchemaPipe());
  app.useGlobalFilters(new ProblemFilter(log));
  return app.init();
}
