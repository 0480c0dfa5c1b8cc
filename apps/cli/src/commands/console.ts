import type { SignInLink } from '@makegood/contracts';
import { Command } from 'commander';
import {
  connectToStack,
  withStackOptions,
  type StackClient,
  type StackOptions,
} from '../stack-client.js';
import { printable } from '../table.js';

export function addressOf(stack: StackClient, { path }: SignInLink): string {
  return printable(stack.url + path);
}

/** It signs in once, as the holder of the client's token. */
export async function newConsoleLink(stack: StackClient): Promise<string> {
  return addressOf(stack, await stack.json<SignInLink>('POST', '/v1/session/links'));
}

export function consoleCommand(): Command {
  return withStackOptions(new Command('console'))
    .description("print a link that signs in to the console once, as the token's holder")
    .action(async (options: StackOptions) => {
      console.log(await newConsoleLink(connectToStack(options)));
    });
}
