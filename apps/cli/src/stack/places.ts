import { serviceNames } from '@makegood/contracts';

/** The provider has two: its wire for the executor, and a port by which the sandbox steers it. */
export const listeners = [...serviceNames, 'console', 'sandbox', 'provider', 'steering'] as const;
export type Listener = (typeof listeners)[number];

export interface Place {
  /** What others dial. */
  host: string;
  /** What it binds. */
  listenHost: string;
  port: number;
}
export type Places = Record<Listener, Place>;

export function urlOf({ host, port }: Place): string {
  return `http://${host}:${port}`;
}
