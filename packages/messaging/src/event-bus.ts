import type { Message } from './message.js';

/** Gets CloudEvents as they came off the wire, and resolves once none of them can be lost. */
export type EventConsumer = (cloudEvents: unknown[]) => Promise<void>;

export interface EventBus {
  publish(events: Message[]): Promise<void>;
  subscribe(consume: EventConsumer): void;
  isReady(): boolean;
  close(): Promise<void>;
}
