import type { PersonData } from '@makegood/contracts';
import { Command } from 'commander';
import { CommandError } from '../command-error.js';
import { printLines } from '../print-lines.js';
import { connectToStack } from '../stack-client.js';
import { asJsonLine } from '../table.js';
import {
  askAbout,
  lookUp,
  personFrom,
  withPersonOptions,
  type PersonOptions,
} from './person-options.js';

/** Whole or not at all, since a part would pass for the whole. */
async function exportPerson(options: PersonOptions): Promise<void> {
  const person = personFrom(options);
  const stack = connectToStack(options);
  const { serviceNames } = await import('@makegood/contracts');
  const { emails, customerIds, scope } = await lookUp(stack, person);

  const services: Record<string, PersonData> = {};
  for (const service of serviceNames) {
    services[service] = await askAbout<PersonData>(stack, service, 'export', scope);
  }
  const records = Object.values(services).flatMap((held) => Object.values(held).flat());
  if (records.length === 0) throw new CommandError('Nothing is held about this person.');

  const exportedAt = new Date().toISOString();
  await printLines([asJsonLine({ exportedAt, emails, customerIds, services })]);
}

export function exportPersonCommand(): Command {
  return withPersonOptions(new Command('export-person'))
    .description("print all that is held about one person as JSON; needs an admin's token")
    .action(exportPerson);
}
