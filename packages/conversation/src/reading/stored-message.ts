import type { Ticket } from '@makegood/contracts';

/** A message as it came. Its text stays in intake's table, and events refer to it by id. */
export interface StoredMessage {
  id: string;
  shopId: string;
  caseId: string;
  ticket: Ticket;
  receivedAt: string;
}
