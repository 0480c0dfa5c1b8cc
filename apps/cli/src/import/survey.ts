// The first pass over a file: it settles how values are written, before anything is sent.
import { CommandError } from '../command-error.js';
import { quoted, valueOf } from './cells/cell-value.js';
import { currencyNamedBy } from './cells/currencies.js';
import { readTime } from './cells/dates.js';
import { readNumber } from './cells/numbers.js';
import type { Layout } from './layout.js';
import type { DateOrder, DecimalMark, ReadOptions } from './options.js';
import { orderGrouping } from './order-grouping.js';
import { placeOf, type Table, type TableRow } from './tables.js';

export interface SurveyedTable {
  table: Table;
  layouts: Set<Layout>;
  rows: number;
  rowsPerOrder: Map<string, number>;
}

/** Lines of JSON may each have other keys. */
const maxLayoutsShown = 100;

interface Sighting {
  place: string;
  value: string;
}

/** What a file's values say about a convention that has two ways. */
class Evidence<Way extends string> {
  #doubt?: Sighting;
  readonly #proofs = new Map<Way, Sighting>();

  constructor(
    private readonly flag: string,
    private readonly meanings: Record<Way, string>,
  ) {}

  see(readings: Partial<Record<Way, unknown>>, sighting: () => Sighting): void {
    const [one, other] = Object.keys(this.meanings) as [Way, Way];
    if (readings[one] === readings[other]) return;
    const proven = readings[one] === undefined ? other : readings[other] === undefined ? one : null;
    if (!proven) this.#doubt ??= sighting();
    else if (!this.#proofs.has(proven)) this.#proofs.set(proven, sighting());
  }

  /** Undefined when every value can be read in only one way. */
  settle(note: (text: string) => void): Way | undefined {
    if (!this.#doubt) return undefined;
    const [first, second] = this.#proofs;
    if (first && !second) {
      const [way, { place, value }] = first;
      note(`${place}: ${value} shows that the file has ${this.meanings[way]}.`);
      return way;
    }
    const ways = Object.keys(this.meanings) as Way[];
    const examples = [...this.#proofs.values()].map(({ place, value }) => `${value} in ${place}`);
    const cause = first
      ? `the file has both (${examples.join('; ')})`
      : 'no other value shows which';
    throw new CommandError(
      `${this.#doubt.place}: ${this.#doubt.value} can be read with ` +
        `${ways.map((way) => this.meanings[way]).join(' or ')}, and ${cause}. ` +
        `Give ${ways.map((way) => `${this.flag} ${way}`).join(' or ')}.`,
    );
  }
}

export class Survey {
  hasLocalTimes = false;
  #withoutCurrency?: Sighting;
  readonly #year = new Evidence('--dates', { ymd: 'the year first', dmy: 'the year last' });
  readonly #dates = new Evidence('--dates', {
    dmy: 'the day first',
    mdy: 'the month first',
  });
  readonly #decimal = new Evidence<DecimalMark>('--decimal', {
    comma: 'a decimal comma',
    point: 'a decimal point',
  });

  async read(table: Table, onRow: (rows: number) => void): Promise<SurveyedTable> {
    const found: SurveyedTable = { table, layouts: new Set(), rows: 0, rowsPerOrder: new Map() };
    const orderOf = orderGrouping();
    for await (const entry of table.entries()) {
      found.rows += 1;
      onRow(found.rows);
      if (!('layout' in entry)) continue;
      const orderId = entry.layout.kind === 'orders' ? orderOf(entry) : undefined;
      const earlierRows = orderId === undefined ? 0 : (found.rowsPerOrder.get(orderId) ?? 0);
      if (orderId !== undefined) found.rowsPerOrder.set(orderId, earlierRows + 1);
      if (entry.fault) continue;
      if (found.layouts.size < maxLayoutsShown) found.layouts.add(entry.layout);
      this.#seeRow(table, entry, earlierRows > 0);
    }
    return found;
  }

  #seeRow(table: Table, { line, layout, cells }: TableRow, continuesAnOrder: boolean): void {
    let hasCurrency = continuesAnOrder || layout.columns.has('currency');
    let bareAmount: (() => Sighting) | undefined;
    for (const column of layout.columns.values()) {
      const value = column.type && valueOf(cells[column.index]);
      if (value === undefined || typeof value === 'object') continue;
      const sighting = (): Sighting => ({
        place: placeOf(table, line),
        value: `${column.text} ${quoted(value)}`,
      });

      if (column.type === 'time') {
        const time = readTime(value);
        if (!time) continue;
        const { dmy, mdy, ymd } = time.readings;
        this.#year.see({ ymd, dmy: dmy ?? mdy }, sighting);
        this.#dates.see({ dmy, mdy }, sighting);
        if (time.offsetMinutes === undefined && !column.utc) this.hasLocalTimes = true;
        continue;
      }
      const number = readNumber(value);
      if (number) this.#decimal.see(number.readings, sighting);
      if (!number || column.type !== 'money') continue;
      hasCurrency ||= Boolean(column.currency ?? currencyNamedBy(number.mark ?? ''));
      // An outcome is in its order's currency, which matters only to find its minor units.
      const isOutcome = layout.kind === 'tickets' || layout.kind === 'outcomes';
      const isZero = Number(number.readings.point) === 0 || Number(number.readings.comma) === 0;
      if (!isZero && !(isOutcome && column.minor)) bareAmount ??= sighting;
    }
    if (!hasCurrency) this.#withoutCurrency ??= bareAmount?.();
  }

  /** Throws when a value stays ambiguous. */
  settle(
    options: ReadOptions,
    note: (text: string) => void,
  ): { dates?: DateOrder; decimal?: DecimalMark } {
    if (this.#withoutCurrency && !options.currency) {
      const { place, value } = this.#withoutCurrency;
      throw new CommandError(
        `${place}: ${value} does not say which currency it is in, and there is no currency ` +
          'column. Give it, as in --currency USD.',
      );
    }
    return {
      dates:
        options.dates ?? (this.#year.settle(note) === 'ymd' ? 'ymd' : this.#dates.settle(note)),
      decimal: options.decimal ?? this.#decimal.settle(note),
    };
  }
}
