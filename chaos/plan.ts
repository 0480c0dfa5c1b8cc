// The whole run as data. The seed fixes it; the machine's scheduler decides the rest.
import { serviceNames, type Profile } from '@makegood/contracts';
import { Random } from './random.js';
import { Storyteller, type Story } from './stories.js';

export const executors = ['refund-executor', 'refund-executor-2'] as const;
const workers = [...new Set([...serviceNames, ...executors])];

export type Place = 'before_reading' | 'before_paying' | 'after_paying';

export type Strike =
  | { kind: 'kill'; victims: string[] }
  /** Both executors die while the provider holds a call about the bait. */
  | { kind: 'kill_at_provider'; at: Place; bait: Story }
  | { kind: 'freeze_at_provider'; at: Place; bait: Story }
  | { kind: 'freeze'; victim: string }
  | { kind: 'crash_server'; server: 'postgres' | 'kafka' }
  | { kind: 'wipe_redis' }
  | { kind: 'forget_keys' };

/** A strike that falls between two bursts of tickets, while the first is still in flight. */
export interface Act {
  before: Story[];
  strike: Strike;
  during: Story[];
}

export interface Size {
  seed: string;
  profile: Profile;
  cases: number;
  kills: number;
}

const killsPerRoundOfUpsets = 50;

function killsAtProvider(teller: Storyteller): Strike[] {
  const kind = 'kill_at_provider';
  const neverArrives = [{ fault: 'fail_before_paying', count: 1 }];
  const leavesNoTrace = [{ fault: 'pay_then_500_and_forget_key', count: 1, webhook: false }];
  return [
    { kind, at: 'after_paying', bait: { ...teller.plain(), faults: leavesNoTrace } },
    { kind, at: 'before_paying', bait: teller.plain() },
    { kind, at: 'before_reading', bait: { ...teller.plain(), faults: neverArrives } },
  ];
}

/** About two kills in five are aimed at a payment. */
function kills(random: Random, teller: Storyteller, count: number): Strike[] {
  const rounds = Math.round((count * 0.4) / 6);
  const strikes = Array.from({ length: rounds }, () => killsAtProvider(teller)).flat();
  const nextVictim = random.deck(workers);
  for (let left = count - strikes.length * executors.length; left > 0;) {
    const drawn = Array.from({ length: Math.min(left, random.between(1, 3)) }, nextVictim);
    const victims = [...new Set(drawn)];
    strikes.push({ kind: 'kill', victims });
    left -= victims.length;
  }
  return strikes;
}

function upsets(random: Random, teller: Storyteller, { kills, profile }: Size): Strike[] {
  const nextPlace = random.deck<Place>(['before_reading', 'before_paying', 'after_paying']);
  const onFull: Strike[] = [{ kind: 'crash_server', server: 'kafka' }, { kind: 'wipe_redis' }];
  const rounds = Math.max(1, Math.round(kills / killsPerRoundOfUpsets));
  return Array.from({ length: rounds }, (_, round): Strike[] => [
    { kind: 'freeze_at_provider', at: nextPlace(), bait: teller.plain() },
    { kind: 'crash_server', server: 'postgres' },
    { kind: 'forget_keys' },
    ...(profile === 'full' ? onFull : []),
    ...(round > 0 ? [{ kind: 'freeze', victim: random.pick(workers) } as const] : []),
  ]).flat();
}

/** It has exactly `cases` tickets and `kills` kills. */
export function planRun(size: Size): Act[] {
  const random = new Random(size.seed);
  const teller = new Storyteller(random);
  const strikes = [...kills(random, teller, size.kills), ...upsets(random, teller, size)];
  const baits = strikes.filter((strike) => 'bait' in strike).length;
  if (size.cases < baits) {
    throw new RangeError(`${size.kills} kills need at least ${baits} cases.`);
  }

  const stories: Story[] = [];
  for (let left = size.cases - baits; left > 0;) {
    const story = teller.any(left);
    stories.push(story);
    left -= story.asks.length;
  }
  const upTo = (acts: number): number => Math.floor((stories.length * acts) / strikes.length);
  return random.shuffled(strikes).map((strike, index) => {
    const strikeAt = upTo(index + 0.4 + 0.5 * random.fraction());
    return {
      before: stories.slice(upTo(index), strikeAt),
      strike,
      during: stories.slice(strikeAt, upTo(index + 1)),
    };
  });
}
