import { posix } from 'node:path';
import type { Sheet, SheetCell, SheetRow } from './sheet.js';
import { readPart, type Attributes, type PartReader } from './workbook-parts.js';

export interface Workbook {
  sheets: Sheet[];
  /** Old Macs count a date's days from 1904. */
  from1904: boolean;
}

/** Unpacked sizes. The texts that cells share are the only large part that stays in memory. */
const maxMiB = { index: 16, sharedTexts: 128, sheet: 2048 };
const maxColumns = 16_384;

async function all<T>(items: AsyncIterable<T>): Promise<T[]> {
  const list: T[] = [];
  for await (const item of items) list.push(item);
  return list;
}

function elementsOf(path: string, part: string): Promise<[string, Attributes][]> {
  const reader: PartReader<[string, Attributes]> = (emit) => ({
    open: (name, attributes) => emit([name, attributes]),
  });
  return all(readPart(path, part, maxMiB.index, reader));
}

/** Gathers the text of a cell or a shared string, without formulas and phonetic hints. */
class CellText {
  #text = '';
  #inValue = false;
  #inHint = false;

  mark(name: string, isOpen: boolean): void {
    if (name === 'rPh') this.#inHint = isOpen;
    if (name === 't' || name === 'v') this.#inValue = isOpen && !this.#inHint;
  }

  add = (text: string): void => {
    if (this.#inValue) this.#text += text;
  };

  take(): string {
    const text = this.#text;
    this.#text = '';
    return text.replace(/_x([\dA-F]{4})_/g, (_, code: string) =>
      String.fromCharCode(Number.parseInt(code, 16)),
    );
  }
}

const sharedTextsReader: PartReader<string> = (emit) => {
  const value = new CellText();
  return {
    open: (name) => value.mark(name, true),
    text: value.add,
    close: (name) => (name === 'si' ? emit(value.take()) : value.mark(name, false)),
  };
};

/** From 0, for a reference such as `AB12`. */
function columnOf(reference: string): number {
  let column = 0;
  for (const letter of reference.replace(/\d+$/, '')) {
    column = column * 26 + Number.parseInt(letter, 36) - 9;
  }
  if (column >= 1 && column <= maxColumns) return column - 1;
  throw new Error('a cell is outside the sheet');
}

/** Styles are not read: a date is a number of days, and its column says that it is a date. */
function cellOf(type: string, text: string, sharedTexts: string[]): SheetCell | undefined {
  if (text === '') return undefined;
  if (type === 's') return sharedTexts[Number(text)];
  if (type === 'b') return text === '1' ? 'true' : 'false';
  return type === 'n' && Number.isFinite(Number(text)) ? Number(text) : text;
}

function rowsReader(sharedTexts: string[]): PartReader<SheetRow> {
  return (emit) => {
    const value = new CellText();
    let row: SheetRow = { line: 0, cells: [] };
    let column = -1;
    let type = 'n';
    return {
      open(name, { r: reference, t }) {
        if (name === 'row') {
          row = { line: Number(reference ?? row.line + 1), cells: [] };
          column = -1;
        } else if (name === 'c') {
          column = reference ? columnOf(reference) : column + 1;
          type = t ?? 'n';
        } else value.mark(name, true);
      },
      text: value.add,
      close(name) {
        if (name === 'row') emit(row);
        else if (name === 'c') row.cells[column] = cellOf(type, value.take(), sharedTexts);
        else value.mark(name, false);
      },
    };
  };
}

export async function openWorkbook(path: string): Promise<Workbook> {
  const contents = await elementsOf(path, 'xl/workbook.xml');
  const links = (await elementsOf(path, 'xl/_rels/workbook.xml.rels')).map(([, link]) => ({
    id: link.Id,
    type: posix.basename(link.Type ?? ''),
    part: posix.resolve('/xl', link.Target ?? '').slice(1),
  }));
  const textsPart = links.find(({ type }) => type === 'sharedStrings')?.part;
  const sharedTexts = textsPart
    ? await all(readPart(path, textsPart, maxMiB.sharedTexts, sharedTextsReader))
    : [];

  const sheets = contents.flatMap(([element, attributes]): Sheet[] => {
    const [, linkId] = Object.entries(attributes).find(([name]) => name.endsWith(':id')) ?? [];
    const link = links.find(({ id, type }) => id === linkId && type === 'worksheet');
    if (element !== 'sheet' || !link) return [];
    const rows = (): AsyncGenerator<SheetRow> =>
      readPart(path, link.part, maxMiB.sheet, rowsReader(sharedTexts));
    return [{ name: attributes.name, rows }];
  });
  const from1904 = contents.some(([, { date1904 }]) => date1904 === '1' || date1904 === 'true');
  return { sheets, from1904 };
}
