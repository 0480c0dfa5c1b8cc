import { generateKeyPairSync } from 'node:crypto';
import { describe, expect, it } from '@jest/globals';
import {
  bundleFormat,
  type BundleLine,
  type BundleOpening,
  type ChainHead,
  type TrailRecord,
} from '@makegood/contracts';
import { BundleCheck, type Trust } from './bundle-check.js';
import { BundleDigest } from './bundle-digest.js';
import { signCheckpoint } from './checkpoint.js';
import { Signer } from './keys.js';
import { emptyChain, seal } from './seal.js';

function newSigner(): Signer {
  const { privateKey } = generateKeyPairSync('ed25519');
  return Signer.from(privateKey.export({ type: 'pkcs8', format: 'der' }).toString('base64'))!;
}

const [audit, stranger] = [newSigner(), newSigner()];
const caseId = '00000000-0000-4000-8000-000000000001';
const minute = (count: number) => new Date(Date.UTC(2026, 0, 1, 0, count));

function anEvent(number: number, changes = {}) {
  const about = { shopid: 'demo', source: '/makegood/intake', subject: caseId };
  return { id: `e${number}`, ...about, subjectsequence: number, time: minute(number), ...changes };
}

const events = (count: number) => Array.from({ length: count }, (_, index) => anEvent(index + 1));

function chainOf(some: ReturnType<typeof anEvent>[]): TrailRecord[] {
  let head: ChainHead = emptyChain;
  return some.map((event) => {
    const sealed = seal(head, JSON.stringify(event));
    head = sealed;
    return { ...sealed, id: event.id, subject: event.subject };
  });
}

function signed(record: TrailRecord | undefined, at = 10, signer = audit) {
  return { checkpoint: signCheckpoint(signer, 'demo', record!, minute(at)) };
}

/** As audit would send these rows, whatever has been done to them. */
function bundleOf(lines: BundleLine[], changes: Partial<BundleOpening> = {}, signer = audit) {
  const opening: BundleOpening = {
    format: bundleFormat,
    shopId: 'demo',
    scope: {},
    after: emptyChain,
    time: minute(60).toISOString(),
    publicKeys: [signer.publicKey],
    ...changes,
  };
  const digest = new BundleDigest(opening);
  for (const line of lines) {
    if ('event' in line) digest.addRecord(line);
    if ('checkpoint' in line) digest.addCheckpoint(line.checkpoint);
  }
  return { opening, lines: [...lines, { closing: signer.sign(digest.textToSign()) }] };
}

function verify({ opening, lines }: ReturnType<typeof bundleOf>, trust: Partial<Trust> = {}) {
  const shelf = { put: () => undefined, drawers: () => [] };
  const given = { pinnedKeys: [], saved: [], graceMs: 20 * 60_000, ...trust };
  const check = new BundleCheck(opening, given, shelf);
  for (const line of lines) if (check.wantsMore) check.add(line);
  return check.verdict();
}

const records = chainOf(events(6));
const [r1, r2, r3, r4, r5, r6] = records;
const [c2, c6] = [signed(r2), signed(r6)];
const whole = [r1, r2, c2, r3, r4, r5, r6, c6];
const forged = chainOf(events(6).with(3, anEvent(4, { data: 'forged' })));

describe('the whole trail', () => {
  it('verifies as it was written, and when it is empty', () => {
    expect(verify(bundleOf(whole))).toMatchObject({ fault: null, records: 6, checkpoints: 2 });
    expect(verify(bundleOf([]))).toMatchObject({ fault: null, records: 0 });
  });

  it.each<[string, BundleLine[], string, number]>([
    ['an edited event', [r3, { ...r4, event: forged[3].event }, r5, r6, c6], 'changed', 4],
    ['an edited hash', [r3, { ...r4, hash: r5.hash }, r5, r6, c6], 'changed', 4],
    ['an edited subject', [r3, { ...r4, subject: 'shop' }, r5, r6, c6], 'changed', 4],
    ['an edited id', [r3, { ...r4, id: 'e9' }, r5, r6, c6], 'changed', 4],
    ['a removed record', [r3, r5, r6, c6], 'removed', 4],
    ['a removed tail', [r3, r4, c6], 'removed', 5],
    ['a repeated record', [r3, r3, r4, r5, r6, c6], 'reordered', 4],
    ['swapped lines', [r3, r5, r4, r6, c6], 'reordered', 4],
    ['swapped rows', [r3, { ...r6, position: 4 }, r5, { ...r4, position: 6 }, c6], 'reordered', 4],
    [
      'swapped events',
      [r3, { ...r4, event: r6.event }, r5, { ...r6, event: r4.event }, c6],
      'reordered',
      4,
    ],
    ['a rewritten chain', [...forged.slice(2), c6], 'rewritten', 3],
    [
      'a chain signed anew',
      [...forged.slice(2), signed(forged[5], 10, stranger)],
      'bad_checkpoint',
      6,
    ],
    [
      'an edited checkpoint',
      [...forged.slice(2), { checkpoint: { ...c6.checkpoint, hash: forged[5].hash } }],
      'bad_checkpoint',
      6,
    ],
    ['an unsigned end', forged.slice(2), 'bad_checkpoint', 3],
  ])('names the first record after %s', (_, rest, kind, position) => {
    expect(verify(bundleOf([r1, r2, c2, ...rest])).fault).toMatchObject({ kind, position });
  });

  it("refuses another shop's event, and text that is no event", () => {
    const [foreign] = chainOf([anEvent(1, { shopid: 'outlet' })]);
    const noEvent = { ...r1, ...seal(emptyChain, 'null') };
    for (const record of [foreign, noEvent]) {
      expect(verify(bundleOf([record, signed(record)])).fault).toMatchObject({ position: 1 });
    }
  });

  it('insists on the checkpoint of every thousandth record', () => {
    const long = chainOf(events(1001));
    const lines = [...long, signed(long[1000])];
    expect(verify(bundleOf(lines)).fault).toMatchObject({ kind: 'bad_checkpoint', position: 1 });
    expect(verify(bundleOf(lines.toSpliced(1000, 0, signed(long[999])))).fault).toBeNull();
  });
});

describe('a saved checkpoint', () => {
  const saved = [c6.checkpoint];

  it('agrees with a trail that has it, or has grown since', () => {
    expect(verify(bundleOf(whole), { saved: [c2.checkpoint, ...saved] }).fault).toBeNull();
  });

  it('shows a cut tail, which nothing else does', () => {
    expect(verify(bundleOf([r1, r2, c2])).fault).toBeNull();
    const { fault } = verify(bundleOf([r1, r2, c2]), { saved });
    expect(fault).toMatchObject({ kind: 'cut', position: 3 });
  });

  it("shows a rewriting by someone who has audit's key", () => {
    const { fault } = verify(bundleOf([...forged, signed(forged[5])]), { saved });
    expect(fault).toMatchObject({ kind: 'rewritten', position: 6 });
  });

  it.each<[string, Partial<BundleOpening>, BundleLine[], RegExp]>([
    ['another shop', { shopId: 'outlet' }, [], /of the shop demo/],
    ['a case', { scope: { caseId } }, whole, /cannot be compared/],
    ['an earlier period', { scope: { to: minute(3).toISOString() } }, [r1, r2, c2], /after this/],
    ['an older bundle', { time: minute(5).toISOString() }, [r1, r2, c2], /newer than/],
  ])('is never passed over for %s', (_, opening, lines, message) => {
    expect(verify(bundleOf(lines, opening), { saved }).fault?.message).toMatch(message);
  });
});

describe('keys', () => {
  it("lets a stranger's own trail pass only while no key is pinned", () => {
    const theirs = bundleOf([...forged, signed(forged[5], 10, stranger)], {}, stranger);
    expect(verify(theirs)).toMatchObject({ fault: null, signedWith: stranger.publicKey });
    expect(verify(theirs, { pinnedKeys: [audit.publicKey] }).fault?.kind).toBe('untrusted_key');
  });

  it('accepts the checkpoints of a retired key that the pinned one vouches for', () => {
    const next = newSigner();
    const rotated = bundleOf(whole, { publicKeys: [next.publicKey, audit.publicKey] }, next);
    const trust = { pinnedKeys: [next.publicKey], saved: [c2.checkpoint] };
    expect(verify(rotated, trust).fault).toBeNull();
    expect(verify(bundleOf(whole, {}, next), trust).fault?.kind).toBe('bad_checkpoint');
  });
});

describe("a case's bundle", () => {
  const { opening, lines } = bundleOf([r2, r4, r5, c6], { scope: { caseId } });

  it('notices any line that is dropped, doubled or moved', () => {
    expect(verify({ opening, lines }).fault).toBeNull();
    lines.forEach((line, index) => {
      const without = lines.toSpliced(index, 1);
      const moved = without.toSpliced((index + 1) % lines.length, 0, line);
      for (const altered of [without, lines.toSpliced(index, 0, line), moved]) {
        expect(verify({ opening, lines: altered }).fault?.kind).toBe('bad_bundle');
      }
    });
  });

  it('notices an edited record, even with a new hash, and an edited opening', () => {
    const edited = lines.with(1, { ...r4, event: forged[3].event });
    expect(verify({ opening, lines: edited }).fault).toMatchObject({ position: 4 });
    expect(verify({ opening, lines: lines.with(1, forged[3]) }).fault?.kind).toBe('bad_bundle');
    const later = { ...opening, time: minute(61).toISOString() };
    expect(verify({ opening: later, lines }).fault?.kind).toBe('bad_bundle');
  });
});

describe('a gap in the numbers', () => {
  const gapped = chainOf([anEvent(4), anEvent(1), anEvent(3)]);
  const gap = { count: 1, some: [{ subject: caseId, first: 2, last: 2, shownBy: 1 }] };
  const none = { count: 0 };

  it('is awaited while it is newly sealed, however old its events are', () => {
    expect(verify(bundleOf([...gapped, signed(gapped[2], 41)]))).toMatchObject({
      numbering: { awaited: gap, missing: none },
    });
  });

  it('is missing once its grace is over', () => {
    expect(verify(bundleOf([...gapped, signed(gapped[2], 40)]))).toMatchObject({
      numbering: { awaited: none, missing: gap },
    });
  });

  it('is not made up of what lies outside a period', () => {
    const scope = { from: minute(3).toISOString() };
    expect(verify(bundleOf([...gapped, signed(gapped[2])], { scope }))).toMatchObject({
      numbering: { awaited: none, missing: none },
    });
  });
});
