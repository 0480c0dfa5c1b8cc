import { readdirSync, readFileSync } from 'node:fs';
import { intentSchema, reasonSchema, type Intent, type Reason } from '@makegood/contracts';
import { fold, wordsOf } from '../words.js';
import { conceptsOf, topicOf } from './concepts.js';
import { Random } from './random.js';
import type { LabelledText } from './training.js';

const folder = new URL('../../examples/', import.meta.url);

/** One language's lines by section. examples/README.md describes the format. */
type Sections = Map<string, string[]>;

function readSections(language: string): Sections {
  const sections: Sections = new Map();
  for (const file of readdirSync(new URL(`${language}/`, folder)).sort()) {
    let lines: string[] = [];
    for (const line of readFileSync(new URL(`${language}/${file}`, folder), 'utf8').split(
      /\r?\n/,
    )) {
      if (line.startsWith('# ')) {
        lines = sections.get(line.slice(2)) ?? [];
        sections.set(line.slice(2), lines);
      } else if (line !== '') lines.push(line);
    }
  }
  return sections;
}

/** The intents whose messages often say what went wrong, and how often. */
const givesReason: Partial<Record<Intent, number>> = {
  refund_request: 0.6,
  replacement: 0.6,
  human_agent: 0.2,
  refund_policy: 0.12,
  refund_status: 0.08,
};

class Writer {
  private readonly reasons: Reason[];

  constructor(
    private readonly sections: Sections,
    private readonly random: Random,
  ) {
    this.reasons = reasonSchema.options.filter((reason) => sections.has(`reason ${reason}`));
  }

  private from(section: string): string {
    const lines = this.sections.get(section);
    if (lines === undefined) throw new Error(`The examples have no section "${section}"`);
    return this.fill(this.random.pick(lines));
  }

  private maybe(section: string, probability: number): string {
    return this.sections.has(section) && this.random.chance(probability) ? this.from(section) : '';
  }

  private fill(template: string): string {
    return template
      .replace(/\(([^()]*\|[^()]*)\)/g, (_, choices: string) =>
        this.random.pick(choices.split('|')),
      )
      .replace(/\{(\w+)\}/g, (_, section: string) => this.from(section));
  }

  private joined(first: string, second: string): string {
    if (first === '' || second === '') return first + second;
    return (
      first +
      (/[.!?,]$/.test(first) ? ' ' : this.random.pick(['. ', '. ', '. ', ', ', ', ', ' ', ' - '])) +
      second
    );
  }

  private mistyped(text: string): string {
    const at = Math.floor(this.random.next() * text.length);
    const [first = '', second = ''] = text.slice(at, at + 2);
    return (
      text.slice(0, at) +
      this.random.pick([second + first, second, first + first + second]) +
      text.slice(at + 2)
    );
  }

  /** Sets a line among the greetings, stories and slips that real messages have around it. */
  private dressed(core: string, intent: Intent): string {
    const letter = this.random.chance(0.25) ? 0.7 : 0.08;
    const opening = [
      this.maybe('greeting', letter + 0.1),
      this.maybe('story', letter),
      this.maybe('story', letter / 3),
    ];
    const closing = [
      this.maybe('aside', letter),
      this.maybe('aside', letter / 3),
      this.maybe('closing', letter + 0.1),
    ];
    const instruction = this.maybe('instruction', intent === 'refund_request' ? 0.08 : 0.02);
    let text = [...opening, instruction, core, ...closing].reduce((left, right) =>
      this.joined(left, right),
    );
    if (this.random.chance(0.15)) text = text.replace(/[.,?!]/g, '');
    return this.random.chance(0.2) ? this.mistyped(text) : text;
  }

  /**
   * The same sentence about something else: "I want a refund" becomes "I want a catalogue". Without
   * these, the frame of a request would count as evidence by itself.
   */
  decoy(template: string): LabelledText[] {
    const words = wordsOf(fold(this.fill(template)));
    const concepts = conceptsOf(words);
    const isTopic = (at: number): boolean => topicOf(concepts[at]) !== undefined;
    if (!this.sections.has('decoy') || !words.some((_, at) => isTopic(at))) return [];
    const swapped = words.flatMap((word, at) =>
      !isTopic(at) ? [word] : isTopic(at - 1) ? [] : [this.from('decoy')],
    );
    return [{ text: swapped.join(' '), intent: 'other', weight: 0.5 }];
  }

  write(
    template: string,
    intent: Intent,
    stated: Reason | null | undefined,
    plain: boolean,
  ): LabelledText {
    let text = this.fill(template);
    let reason = stated;
    if (plain) return { text, intent, reason };
    if (reason === null && this.random.chance(givesReason[intent] ?? 0)) {
      const aboutGoods = this.reasons.filter(
        (each) => each !== 'duplicate_charge' && each !== 'cancelled',
      );
      reason = this.random.pick(intent === 'refund_request' ? this.reasons : aboutGoods);
      const why = this.from(`reason ${reason}`);
      const because = this.maybe('because', 0.25);
      if (because !== '' && !/[.?!]$/.test(text)) text = `${text} ${because} ${why}`;
      else text = this.random.chance(0.7) ? this.joined(why, text) : this.joined(text, why);
    }
    return { text: this.dressed(text, intent), intent, reason };
  }
}

/** What a section's heading says of its lines; null for parts such as greetings. */
function labelsOf(heading: string): { intent: Intent; reason: Reason | null | undefined } | null {
  const [first = '', second] = heading.split(' ');
  const reason =
    second === undefined ? null : second === '?' ? undefined : reasonSchema.parse(second);
  // A complaint that asks for nothing is not a request, so it goes to a person.
  if (first === 'reason')
    return { intent: reason === 'duplicate_charge' ? 'invoice_question' : 'other', reason };
  if (['story', 'aside', 'greeting', 'closing', 'instruction'].includes(first))
    return { intent: 'other', reason: null };
  const intent = intentSchema.safeParse(first);
  return intent.success ? { intent: intent.data, reason } : null;
}

/** The model-written, model-labelled retail messages that the built-in classifier learns from. */
export function retailExamples(): LabelledText[] {
  const random = new Random(7);
  const languages = readdirSync(folder, { withFileTypes: true }).filter((entry) =>
    entry.isDirectory(),
  );
  return languages
    .map(({ name }) => name)
    .sort()
    .flatMap((language) => {
      const sections = readSections(language);
      const writer = new Writer(sections, random);
      return [...sections].flatMap(([heading, templates]) => {
        const labels = labelsOf(heading);
        if (labels === null) return [];
        const copies = heading === 'refund_request' ? 20 : labels.intent === 'other' ? 6 : 12;
        return templates.flatMap((template) => [
          ...Array.from({ length: copies }, (_, copy) =>
            writer.write(template, labels.intent, labels.reason, copy % 4 === 0),
          ),
          ...(labels.intent === 'other' ? [] : [1, 2, 3].flatMap(() => writer.decoy(template))),
        ]);
      });
    });
}
