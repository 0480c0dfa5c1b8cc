import { idSchema } from '@makegood/contracts';
import { z } from 'zod';
import { HttpError } from '../problem.js';
import { newId, type Payment } from './records.js';

export const pauseSchema = z.strictObject({
  orderId: idSchema,
  paymentId: idSchema.optional(),
  at: z.enum(['before_paying', 'after_paying', 'before_reading']),
});
type Place = z.infer<typeof pauseSchema>;

class Latch {
  isOpen = false;
  private resolve = (): void => {};
  readonly opened: Promise<void>;

  constructor() {
    this.opened = new Promise((resolve) => (this.resolve = resolve));
  }

  open(): void {
    this.isOpen = true;
    this.resolve();
  }
}

interface Pause extends Place {
  reached: Latch;
  released: Latch;
}

/** A pause holds every call that comes to its place, until it is released. */
export class Pauses {
  private readonly pauses = new Map<string, Pause>();
  private stopping = false;

  add(place: Place): string {
    const id = newId('pause');
    this.pauses.set(id, { ...place, reached: new Latch(), released: new Latch() });
    return id;
  }

  async pass(at: Place['at'], payment: Payment | undefined): Promise<void> {
    if (!payment) return;
    for (const pause of this.pauses.values()) {
      if (pause.at !== at || pause.orderId !== payment.orderId) continue;
      if (pause.paymentId !== undefined && pause.paymentId !== payment.id) continue;
      pause.reached.open();
      await pause.released.opened;
      // Nobody let this call go on, so it must not pay on the way out.
      if (this.stopping) throw new HttpError(503, 'The provider is stopping.');
    }
  }

  /** Waits up to `waitMs` for a call to arrive. */
  async isReached(id: string, waitMs: number): Promise<boolean> {
    const { reached, released } = this.find(id);
    const timeUp = new Latch();
    const timer = setTimeout(() => timeUp.open(), waitMs);
    await Promise.race([reached.opened, released.opened, timeUp.opened]);
    clearTimeout(timer);
    return reached.isOpen;
  }

  /** Returns whether a call had arrived. */
  release(id: string): boolean {
    const { reached, released } = this.find(id);
    this.pauses.delete(id);
    released.open();
    return reached.isOpen;
  }

  stop(): void {
    this.stopping = true;
    for (const id of this.pauses.keys()) this.release(id);
  }

  private find(id: string): Pause {
    const pause = this.pauses.get(id);
    if (!pause) throw new HttpError(404, `There is no pause ${id}.`);
    return pause;
  }
}
