import type { Variables } from '@makegood/policy';
import type { Mark } from '../past-case.js';
import { roundSteps } from '../round-steps.js';
import { RowSet } from './row-set.js';
import { labels, measures, type Label, type Measure } from './traits.js';

export interface Condition {
  name: string;
  /** All of them must hold. */
  cel: string[];
  words: string;
  /** With those for which it cannot be evaluated, since a rule sends those to a reviewer too. */
  rows: RowSet;
}

interface LabelColumn {
  label: Label;
  rowsByValue: Map<string, number[]>;
  unknown: number[];
}

const thresholdsPerMeasure = 32;
const valuesPerLabel = 40;
const currenciesWithThresholds = 3;

/** The traits of many cases, kept by column to stay small. */
export class TraitTable {
  private readonly marks: Mark[] = [];
  private readonly currencies: string[] = [];
  private readonly measured = measures.map((measure) => ({ measure, values: [] as number[] }));
  private readonly labelled = labels.map((label): LabelColumn => ({
    label,
    rowsByValue: new Map(),
    unknown: [],
  }));

  get size(): number {
    return this.marks.length;
  }

  add(variables: Variables, mark: Mark): void {
    const row = this.size;
    this.marks.push(mark);
    this.currencies.push(variables.currency);
    for (const { measure, values } of this.measured) values.push(Number(measure.of(variables)));
    for (const { label, rowsByValue, unknown } of this.labelled) {
      const values = label.of(variables);
      if (!values) unknown.push(row);
      for (const value of values ?? []) {
        const rows = rowsByValue.get(value);
        if (rows) rows.push(row);
        else rowsByValue.set(value, [row]);
      }
    }
  }

  marked(...marks: Mark[]): RowSet {
    return RowSet.where(this.size, (row) => marks.includes(this.marks[row] ?? 'unknown'));
  }

  /** Only values and thresholds that the wrong cases show are worth trying. */
  conditions(): Condition[] {
    const wrong = this.marks.flatMap((mark, row) => (mark === 'wrong' ? row : []));
    const currencies = this.labelled.find(({ label }) => label.name === 'currency');
    const mainCurrencies = currencies ? this.valuesAmongWrong(currencies) : [];
    return [
      ...this.labelled.flatMap((column) => this.labelConditions(column)),
      ...this.measured.flatMap(({ measure, values }) => {
        const scopes = measure.isMoney ? mainCurrencies.slice(0, currenciesWithThresholds) : [null];
        return scopes.flatMap((currency) => this.thresholds(measure, values, wrong, currency));
      }),
    ];
  }

  private valuesAmongWrong({ rowsByValue }: LabelColumn): string[] {
    return [...rowsByValue]
      .map(([value, rows]) => ({
        value,
        wrong: rows.filter((row) => this.marks[row] === 'wrong').length,
      }))
      .filter(({ wrong }) => wrong > 0)
      .sort((a, b) => b.wrong - a.wrong || (a.value < b.value ? -1 : 1))
      .slice(0, valuesPerLabel)
      .map(({ value }) => value);
  }

  private labelConditions(column: LabelColumn): Condition[] {
    const { label, rowsByValue, unknown } = column;
    return this.valuesAmongWrong(column).map((value) => ({
      name: value || `no_${label.name}`,
      cel: [label.cel(JSON.stringify(value))],
      words: label.words(value),
      rows: RowSet.of(this.size, (rowsByValue.get(value) ?? []).concat(unknown)),
    }));
  }

  private thresholds(
    { name, cel, words }: Measure,
    values: number[],
    wrong: number[],
    currency: string | null,
  ): Condition[] {
    const isInScope = (row: number): boolean => !currency || this.currencies[row] === currency;
    const scope = RowSet.where(this.size, isInScope);
    const amongWrong = wrong.filter(isInScope).map((row) => values[row] ?? NaN);
    const steps = roundSteps(
      amongWrong.filter((value) => value > 0),
      thresholdsPerMeasure,
    );

    return steps.flatMap((threshold) => {
      const shown = currency ? `${currency} ${threshold}` : String(threshold);
      const condition = (sign: string, relation: string, rows: RowSet): Condition => ({
        name,
        cel: [...(currency ? [`currency == "${currency}"`] : []), `${cel} ${sign} ${threshold}`],
        words: `${words} is ${relation} ${shown}`,
        rows,
      });
      // An unknown value is NaN, which is neither, and so stays in both.
      const { below, reaching } = RowSet.splitAt(threshold, values);
      return [
        condition('>=', 'at least', scope.without(below)),
        condition('<', 'under', scope.without(reaching)),
      ];
    });
  }
}
