import { randomUUID } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { finished } from 'node:stream';
import { maxBodyBytes } from '@makegood/contracts';
import type { CanActivate, DynamicModule } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter, type NestFastifyApplication } from '@nestjs/platform-fastify';
import { errorCodes, type FastifyInstance, type FastifyReply } from 'fastify';
import type { Logger } from 'pino';
import type { Request } from './access.js';
import { ProblemFilter, Refusal, sendProblem } from './problem.js';
import { fileType, formType, takesFile, takesForm } from './route-marks.js';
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

const declaredTypes = new WeakMap<Request, string>();

/** Tools label a file in many ways, and no label may send it to the parser of JSON or of forms. */
function relabelFile(request: Request, _: FastifyReply, done: () => void): void {
  if (takesFile(request)) {
    declaredTypes.set(request, request.headers['content-type'] ?? fileType);
    request.raw.headers['content-type'] = fileType;
  }
  done();
}

/** It stays unread until its sender has been admitted, so a stranger's file takes no memory. */
function leaveFileUnread(request: Request): Promise<undefined> {
  if (request.is404 || takesFile(request)) return Promise.resolve(undefined);
  return Promise.reject(new errorCodes.FST_ERR_CTP_INVALID_MEDIA_TYPE());
}

/** The body of a request to a route that `TakesFile`. */
export async function fileIn(
  request: Request,
  maxBytes: number,
): Promise<{ bytes: Buffer; mediaType: string }> {
  const mediaType = declaredTypes.get(request) ?? fileType;
  if (/^multipart\//i.test(mediaType)) {
    throw new Refusal(415, "Send the file's bytes as the body, and not as a part of a form.");
  }
  const tooLarge = new Refusal(413, `A file may be ${maxBytes / 1024 / 1024} MB at most.`);
  if (Number(request.headers['content-length']) > maxBytes) throw tooLarge;

  const chunks: Buffer[] = [];
  let size = 0;
  await new Promise<void>((resolve, reject) => {
    request.raw.on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size > maxBytes) reject(tooLarge);
      else chunks.push(chunk);
    });
    finished(request.raw, (error) =>
      error ? reject(new Refusal(400, 'The upload broke off.')) : resolve(),
    );
  });
  return { bytes: Buffer.concat(chunks), mediaType };
}

export async function createHttpServer(
  module: DynamicModule,
  guard: CanActivate,
  log: Logger,
  watch: (fastify: FastifyInstance) => void,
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
  fastify.addContentTypeParser(fileType, leaveFileUnread);
  fastify.addHook('onRequest', relabelFile);
  watch(fastify);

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
