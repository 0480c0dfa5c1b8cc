// What happens to one order: who asks for what, and what goes wrong outside Makegood.
import { refundFaultNames } from '../apps/sandbox/src/faults.js';
import type { Random } from './random.js';

export interface Line {
  id: string;
  name: string;
  priceMinor: number;
}

export interface Ask {
  ticketId: string;
  line: Line;
  /** A chat waits for a confirmation, and a change of mind for the goods. */
  kind: 'email' | 'chat' | 'changed_mind';
  /** How many copies of the message are sent at once. */
  copies: number;
  /** The customer takes the request back after this long. */
  withdrawsAfterMs: number | null;
  replyFault: string | null;
}

export interface Story {
  orderId: string;
  currency: string;
  lines: Line[];
  splitTender: boolean;
  asks: Ask[];
  faults: { fault: string; count: number; webhook?: boolean }[];
  /** Done at the provider. The first two race the tickets. */
  twist: 'refund_by_hand' | 'dispute' | 'fails_later' | null;
}

export const orderFaultNames = [...refundFaultNames, 'fail_reads', 'fail_order_reads'];

const goods = ['mug', 'lamp', 'teapot', 'blanket', 'mirror', 'kettle'];
/** Never asked for. It keeps so much on the payment that the provider would pay any duplicate. */
const ballast: Line = { id: 'ballast', name: 'sofa', priceMinor: 900_000 };

export class Storyteller {
  private orders = 0;
  private readonly nextFault: () => string;

  constructor(private readonly random: Random) {
    this.nextFault = random.deck(orderFaultNames);
  }

  /** One email that is paid automatically, and so is sure to reach the provider. */
  plain(): Story {
    const story = this.order();
    const line = this.random.pick(story.lines.filter((line) => line !== ballast));
    const ticketId = `${story.orderId}-1`;
    const calm = { kind: 'email', copies: 1, withdrawsAfterMs: null, replyFault: null } as const;
    return { ...story, asks: [{ ticketId, line, ...calm }] };
  }

  any(maxAsks: number): Story {
    const { random } = this;
    const story = this.order();
    const lines = story.lines.filter((line) => line !== ballast);
    // Above the automatic limit, so that it goes before a reviewer.
    if (random.chance(0.08)) random.pick(lines).priceMinor += 20_000;

    const askCount = Math.min(maxAsks, random.chance(0.25) ? random.between(2, 3) : 1);
    const asks = Array.from({ length: askCount }, (_, index) =>
      this.ask(`${story.orderId}-${index + 1}`, random.pick(lines)),
    );
    const faultCount = random.chance(0.3) ? random.between(1, 2) : 0;
    return {
      ...story,
      asks,
      splitTender: random.chance(0.1),
      faults: Array.from({ length: faultCount }, () => this.fault()),
      twist: random.chance(0.06) ? random.pick(['refund_by_hand', 'dispute', 'fails_later']) : null,
    };
  }

  private order(): Story {
    this.orders += 1;
    const lines = this.random
      .shuffled(goods)
      .slice(0, 2)
      .map((name) => ({ id: name, name, priceMinor: this.random.between(50, 400) * 10 }));
    return {
      orderId: `ORD${1_000_000 + this.orders}`,
      currency: this.random.pick(['USD', 'USD', 'EUR', 'JPY', 'KWD']),
      lines: [...lines, ballast],
      splitTender: false,
      asks: [],
      faults: [],
      twist: null,
    };
  }

  private ask(ticketId: string, line: Line): Ask {
    const { random } = this;
    const replyFaults = ['fail_reply', 'accept_reply_then_reset'];
    return {
      ticketId,
      line,
      kind: random.chance(0.12) ? random.pick(['chat', 'changed_mind']) : 'email',
      copies: random.chance(0.2) ? random.between(2, 4) : 1,
      withdrawsAfterMs: random.chance(0.04) ? random.between(0, 600) : null,
      replyFault: random.chance(0.04) ? random.pick(replyFaults) : null,
    };
  }

  /** Without its webhook, only a look-up can find a refund whose receipt was lost. */
  private fault(): Story['faults'][number] {
    const fault = this.nextFault();
    const count = this.random.pick([1, 1, 2, 3]);
    const isOnReads = fault.endsWith('_reads');
    return isOnReads ? { fault, count } : { fault, count, webhook: this.random.chance(0.4) };
  }
}
