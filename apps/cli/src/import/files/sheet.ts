/** A number stays one only where the file says that it is one, as a workbook does. */
export type SheetCell = string | number;

export interface SheetRow {
  /** Counts from 1, as an editor or a spreadsheet does. */
  line: number;
  /** A workbook leaves holes where cells are empty. */
  cells: (SheetCell | undefined)[];
}

export function isFilled(cell: SheetCell | undefined): boolean {
  return typeof cell === 'number' || Boolean(cell?.trim());
}

/** A grid of cells that can be read more than once. A text file is one sheet with no name. */
export interface Sheet {
  name?: string;
  /** Of a text file. */
  delimiter?: string;
  rows(): AsyncIterable<SheetRow>;
}
