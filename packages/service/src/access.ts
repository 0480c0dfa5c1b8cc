import type { Actor, Role } from '@makegood/contracts';
import type { Origin } from '@makegood/messaging';
import {
  createParamDecorator,
  SetMetadata,
  type CanActivate,
  type CustomDecorator,
  type ExecutionContext,
} from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { bearerTokenOf, type Caller, type Callers } from './callers.js';
import { Refusal } from './problem.js';
import { sha256 } from './shops.js';
import { traceparentOf } from './tracing/tracing.js';

/** The guard lets these through: such a route checks its caller itself, or is open to all. */
const selfChecking = ['signature', 'chat_token', 'unguarded'] as const;
/** `staff` is every role but `integration`. */
export type Audience =
  Role | 'any_role' | 'staff' | 'other_services' | (typeof selfChecking)[number];
const audienceKey = 'makegood:audience';

/** A route without it is refused to everyone. An admin may do what any role may. */
export function Allow(audience: Audience): CustomDecorator {
  return SetMetadata(audienceKey, audience);
}

export function audienceOf(handler: object): Audience | undefined {
  return Reflect.getMetadata(audienceKey, handler) as Audience | undefined;
}

export type Request = FastifyRequest & { rawBody?: Buffer };

/** A request with a valid token. */
export interface Visit extends Caller {
  actor: Actor;
  about(subject: string): Origin;
}

const admitted = new WeakMap<FastifyRequest, Caller>();

export function originOfRequest(
  request: FastifyRequest,
  about: { shopId: string; subject: string; actor: Actor },
): Origin {
  const traceparent = traceparentOf(request, about);
  return { ...about, requestId: request.id, traceparent, causationId: null };
}

export const Visitor = createParamDecorator((_: unknown, context: ExecutionContext): Visit => {
  const request = context.switchToHttp().getRequest<FastifyRequest>();
  const caller = admitted.get(request);
  if (!caller) throw new Error('This route takes no token');
  const actor: Actor = {
    kind: caller.role === 'integration' ? 'service' : 'person',
    id: caller.id,
  };
  return {
    ...caller,
    actor,
    about: (subject) => originOfRequest(request, { shopId: caller.shop.id, subject, actor }),
  };
});

export class AccessGuard implements CanActivate {
  constructor(
    private readonly callers: Callers,
    private readonly queryCallerHashes: string[],
  ) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const audience = audienceOf(context.getHandler());
    if (audience === undefined) throw new Refusal(403, 'This route is open to no role.');
    if (selfChecking.some((kind) => kind === audience)) return true;

    const request = context.switchToHttp().getRequest<FastifyRequest>();
    if (audience === 'other_services') {
      if (this.queryCallerHashes.includes(sha256(bearerTokenOf(request)))) return true;
      throw new Refusal(401, 'The token is not known.');
    }
    const caller = await this.callers.of(request);
    const roles = audience === 'staff' ? ['reviewer', 'auditor'] : [audience];
    if (audience !== 'any_role' && !roles.includes(caller.role) && caller.role !== 'admin') {
      throw new Refusal(
        403,
        `This needs the ${roles.join(' or ')} role, and you have ${caller.role}.`,
      );
    }
    admitted.set(request, caller);
    return true;
  }
}
