import { STATUS_CODES } from 'node:http';
import { decodeTextFile, describeIssues, type Problem } from '@makegood/contracts';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { z } from 'zod';

/** A refusal whose message is meant for the caller. */
export class HttpError extends Error {
  constructor(
    readonly statusCode: number,
    message: string,
  ) {
    super(message);
  }
}

export function sendProblem(reply: FastifyReply, status: number, detail: string): FastifyReply {
  const title = STATUS_CODES[status] ?? 'Error';
  const problem: Problem = { type: 'about:blank', title, status, detail };
  return reply.code(status).type('application/problem+json').send(problem);
}

const mostIssuesShown = 10;

export function validate<T>(schema: z.ZodType<T>, input: unknown): T {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  throw new HttpError(400, describeIssues(result.error).slice(0, mostIssuesShown).join('; '));
}

export function rawBody(request: FastifyRequest): Buffer {
  return Buffer.isBuffer(request.body) ? request.body : Buffer.alloc(0);
}

/** An empty body counts as `{}`, since several routes have only optional fields. */
export function jsonBody(request: FastifyRequest): unknown {
  const text = decodeTextFile(rawBody(request)).trim();
  try {
    return JSON.parse(text || '{}');
  } catch (error) {
    throw new HttpError(400, `The body is not valid JSON: ${(error as Error).message}`);
  }
}
