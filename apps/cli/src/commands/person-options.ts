// What "erase" and "export-person" share: naming a person, and asking every service about them.
import type { PersonQuery, PersonFound, PersonScope, ServiceName } from '@makegood/contracts';
import type { Command } from 'commander';
import { CommandError } from '../command-error.js';
import { withStackOptions, type StackClient, type StackOptions } from '../stack-client.js';

export interface PersonOptions extends StackOptions {
  email?: string;
  customerId?: string;
  case?: string;
}

export function withPersonOptions(command: Command): Command {
  return withStackOptions(command)
    .option('--email <address>', 'the person with this address')
    .option('--customer-id <id>', 'the person with this id at the shop')
    .option('--case <id>', 'this case alone');
}

export function personFrom({ email, customerId, case: caseId }: PersonOptions): PersonQuery {
  const person = { email, customerId, caseId };
  if (Object.values(person).filter((name) => name !== undefined).length === 1) return person;
  throw new CommandError('Give exactly one of --email, --customer-id and --case.');
}

export function lookUp(stack: StackClient, person: PersonQuery): Promise<PersonFound> {
  return stack.json('POST', '/v1/privacy/lookups', { body: person });
}

export function askAbout<Answer>(
  stack: StackClient,
  service: ServiceName,
  question: 'counts' | 'export',
  scope: PersonScope,
): Promise<Answer> {
  return stack.json('POST', `/v1/services/${service}/person-data/${question}`, { body: scope });
}
