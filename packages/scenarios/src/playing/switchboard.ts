import { events, jobs } from '@makegood/contracts';
import type { Message, MessageName, MessageOf, Outgoing } from '@makegood/messaging';

type Sendable = Extract<Outgoing, { kind: 'event' | 'job' }>;
type Handler = (message: Message) => void | Promise<void>;

export const shopId = 'scenario';
export const caseId = '00000000-0000-4000-8000-000000000001';

/** Far more than any conversation needs. */
const maxDeliveries = 10_000;

/** The outbox, the queues and the clock of one case, in memory. It delivers in order, and once. */
export class Switchboard {
  private readonly handlers = new Map<string, Handler[]>();
  private waiting: { dueMs: number; outgoing: Sendable }[] = [];
  private deliveries = 0;

  constructor(private nowMs: number) {}

  get now(): string {
    return new Date(this.nowMs).toISOString();
  }

  on<Name extends MessageName>(
    names: Name | readonly Name[],
    handle: (message: MessageOf<Name>) => void | Promise<void>,
  ): void {
    for (const name of [names].flat() as Name[]) {
      this.handlers.set(name, [...(this.handlers.get(name) ?? []), handle as Handler]);
    }
  }

  send(...all: Outgoing[]): void {
    for (const outgoing of all) {
      if ('key' in outgoing && outgoing.key !== undefined) this.cancel(outgoing.key);
      if (outgoing.kind === 'cancel' || outgoing.kind === 'record') continue;
      const at = outgoing.kind === 'job' ? outgoing.at : undefined;
      this.waiting.push({ dueMs: at ? Date.parse(at) : this.nowMs, outgoing });
    }
  }

  /** Delivers all that is due by then, with the clock at each timer's own time. */
  async pass(seconds: number): Promise<void> {
    const untilMs = this.nowMs + Math.round(seconds * 1000);
    for (;;) {
      const [next] = this.waiting.sort((one, other) => one.dueMs - other.dueMs);
      if (!next || next.dueMs > untilMs) break;
      this.waiting.shift();
      this.nowMs = Math.max(this.nowMs, next.dueMs);
      await this.deliver(next.outgoing);
    }
    this.nowMs = untilMs;
  }

  private cancel(key: string): void {
    this.waiting = this.waiting.filter(
      ({ outgoing }) => !('key' in outgoing && outgoing.key === key),
    );
  }

  private async deliver(outgoing: Sendable): Promise<void> {
    this.deliveries += 1;
    if (this.deliveries > maxDeliveries) throw new Error('The case never came to rest');
    const definition = outgoing.kind === 'event' ? events[outgoing.name] : jobs[outgoing.name];
    const message: Message = {
      id: caseId,
      kind: outgoing.kind,
      name: outgoing.name,
      source: 'intake',
      shopId,
      subject: caseId,
      time: this.now,
      actor: outgoing.actor ?? { kind: 'service', id: shopId },
      requestId: shopId,
      traceparent: '',
      causationId: null,
      sequence: this.deliveries,
      // As on the wire, so that a service gets only what the contract carries.
      data: definition.data.parse(JSON.parse(JSON.stringify(outgoing.data))),
    };
    // Each service gets a copy of its own.
    for (const handle of this.handlers.get(outgoing.name) ?? [])
      await handle(structuredClone(message));
  }
}
