import { describeIssues, intentSchema, reasonSchema } from '@makegood/contracts';
import { visibleText } from '@makegood/understanding';
import { z } from 'zod';
import { CommandError } from '../command-error.js';
import { readJsonLines } from '../json-lines.js';

const ticketSchema = z.object({
  text: z.string().overwrite(visibleText),
  intent: intentSchema,
  reason: reasonSchema.nullish(),
  source: z.string().nullish(),
});
export type LabelledTicket = z.infer<typeof ticketSchema>;

const mostTickets = 100_000;
const mostMistakesShown = 10;

/** Refuses the whole file if a line is bad, since weights or scores from a part of it would mislead. */
export async function readLabelledTickets(file: string): Promise<LabelledTicket[]> {
  const tickets: LabelledTicket[] = [];
  const mistakes: string[] = [];
  for await (const input of readJsonLines(file)) {
    if ('error' in input) mistakes.push(`${file}:${input.line}: ${input.error}`);
    else {
      const ticket = ticketSchema.safeParse(input.value);
      if (ticket.success) tickets.push(ticket.data);
      else mistakes.push(`${file}:${input.line}: ${describeIssues(ticket.error).join('; ')}`);
    }
    if (mistakes.length === mostMistakesShown) break;
    if (tickets.length > mostTickets)
      throw new CommandError(`${file} has more than the limit of ${mostTickets} tickets.`);
  }
  if (mistakes.length > 0) throw new CommandError(mistakes.join('\n'));
  if (tickets.length === 0) throw new CommandError(`${file} holds no labelled tickets.`);
  return tickets;
}
