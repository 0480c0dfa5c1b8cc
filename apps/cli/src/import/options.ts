export const kinds = ['orders', 'tickets', 'refunds', 'outcomes'] as const;
export type Kind = (typeof kinds)[number];

export type DateOrder = 'dmy' | 'mdy' | 'ymd';
export type DecimalMark = 'comma' | 'point';

/** All that changes which records a file yields. */
export interface ReadOptions {
  as?: Kind;
  /** Each is `Their header=field`. */
  column?: string[];
  sheet?: string;
  dates?: DateOrder;
  decimal?: DecimalMark;
  currency?: string;
  timeZone?: string;
  orderPrefix: string;
  orderPattern: string;
  classifier?: string;
}
