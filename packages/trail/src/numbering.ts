// Each service numbers its events on each subject from 1. They reach the trail in any order.
import { hash } from 'node:crypto';

/** Numbers that arrived one after another, and where in the trail the first of them is. */
export type Run = [source: string, subject: string, first: number, last: number, position: number];

/** Somewhere outside memory, for the runs of a long trail. */
export interface Shelf {
  put(drawer: string, runs: Run[]): void;
  /** All that was put, one drawer at a time. */
  drawers(): Iterable<Run[]>;
}

export interface Gap {
  source: string;
  subject: string;
  first: number;
  last: number;
  /** The earliest record that has a higher number. */
  shownBy: number;
}

export interface Repeat {
  source: string;
  subject: string;
  first: number;
  last: number;
}

export interface Listing<T> {
  count: number;
  /** No more than a hundred. */
  some: T[];
}

export interface NumberingReport {
  missing: Listing<Gap>;
  /** Gaps so recent that their events may still be on the way. */
  awaited: Listing<Gap>;
  /** Numbers that two events bear. A restore from backup sets the counters back. */
  repeated: Listing<Repeat>;
}

export interface Expectation {
  /** False for a period, before which lower numbers may lie. */
  startsAtOne: boolean;
  /** A gap that this record or an earlier one shows has had its time to fill. */
  overdueThrough: number;
}

const mostListed = 100;

function list<T>(listing: Listing<T>, item: T): void {
  listing.count += 1;
  if (listing.some.length < mostListed) listing.some.push(item);
}

function keyOf(source: string, subject: string): string {
  return `${source}\n${subject}`;
}

function addTo<T>(groups: Map<string, T[]>, key: string, item: T): void {
  const group = groups.get(key);
  if (group) group.push(item);
  else groups.set(key, [item]);
}

/** Takes all the runs of one service on one subject. */
function judge(runs: Run[], expected: Expectation, report: NumberingReport): void {
  runs.sort((one, other) => one[2] - other[2]);
  const earliestFrom = runs.map((run) => run[4]);
  for (let index = runs.length - 2; index >= 0; index -= 1) {
    earliestFrom[index] = Math.min(...earliestFrom.slice(index, index + 2));
  }

  let highest = expected.startsAtOne ? 0 : undefined;
  runs.forEach(([source, subject, first, last, position], index) => {
    highest ??= first - 1;
    if (first > highest + 1) {
      const shownBy = earliestFrom[index] ?? position;
      const listing = shownBy <= expected.overdueThrough ? report.missing : report.awaited;
      list(listing, { source, subject, first: highest + 1, last: first - 1, shownBy });
    } else if (first <= highest) {
      list(report.repeated, { source, subject, first, last: Math.min(last, highest) });
    }
    highest = Math.max(highest, last);
  });
}

export class Numbering {
  #runs = new Map<string, Run[]>();
  #held = 0;
  #hasShelved = false;

  constructor(
    private readonly shelf: Shelf,
    private readonly mostHeld = 20_000,
  ) {}

  add(source: string, subject: string, number: number, position: number): void {
    const key = keyOf(source, subject);
    const latest = this.#runs.get(key)?.at(-1);
    if (latest && latest[3] + 1 === number) {
      latest[3] = number;
      return;
    }
    addTo(this.#runs, key, [source, subject, number, number, position]);
    this.#held += 1;
    if (this.#held >= this.mostHeld) this.shelve();
  }

  report(expected: Expectation): NumberingReport {
    const report: NumberingReport = {
      missing: { count: 0, some: [] },
      awaited: { count: 0, some: [] },
      repeated: { count: 0, some: [] },
    };
    for (const runs of this.everyKeysRuns()) judge(runs, expected, report);
    return report;
  }

  private *everyKeysRuns(): Generator<Run[]> {
    if (!this.#hasShelved) return yield* this.#runs.values();
    this.shelve();
    for (const drawer of this.shelf.drawers()) {
      const byKey = new Map<string, Run[]>();
      for (const run of drawer) addTo(byKey, keyOf(run[0], run[1]), run);
      yield* byKey.values();
    }
  }

  /** A key always goes to the same one of 256 drawers, so each can be judged alone. */
  private shelve(): void {
    const drawers = new Map<string, Run[]>();
    for (const [key, runs] of this.#runs) {
      const drawer = hash('sha256', key).slice(0, 2);
      for (const run of runs) addTo(drawers, drawer, run);
    }
    for (const [drawer, runs] of drawers) this.shelf.put(drawer, runs);
    this.#runs = new Map();
    this.#held = 0;
    this.#hasShelved = true;
  }
}
