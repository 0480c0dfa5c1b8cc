import type { Message } from './message.js';

/** Metrics and traces watch the messaging through this. */
export interface Observer {
  /** The events of a transaction that has committed. */
  committed(events: Message[]): void;
  /** Surrounds one try at a message. What the handler sends carries the `traceparent` it is given. */
  handling(message: Message, handle: (traceparent: string) => Promise<void>): Promise<void>;
  /** Surrounds the relay's handing of outbox rows to a broker. */
  sending(messages: Message[], carrier: Carrier, send: () => Promise<void>): Promise<void>;
}

export type Carrier = 'bullmq' | 'kafka';

export const unobserved: Observer = {
  committed: () => undefined,
  handling: (message, handle) => handle(message.traceparent),
  sending: (_messages, _carrier, send) => send(),
};

export function bothObservers(outer: Observer, inner: Observer): Observer {
  return {
    committed(events) {
      outer.committed(events);
      inner.committed(events);
    },
    handling: (message, handle) =>
      outer.handling(message, (traceparent) => inner.handling({ ...message, traceparent }, handle)),
    sending: (messages, carrier, send) =>
      outer.sending(messages, carrier, () => inner.sending(messages, carrier, send)),
  };
}
