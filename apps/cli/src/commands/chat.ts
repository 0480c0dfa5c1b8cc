import { Command } from 'commander';
import type { ChatOptions } from '../chat/run-chat.js';
import { withStackOptions } from '../stack-client.js';

export function chatCommand(): Command {
  const command = new Command('chat')
    .description('chat with Makegood as a customer; a real shop makes real refunds')
    .option('--email <address>', 'the customer (in a local sandbox: a new one, with an order)')
    .option('--customer-id <id>', "the customer's id at the shop")
    .option('--guest', 'as a visitor who has only typed the address in, and is not signed in')
    .option('--locale <tag>', "the customer's language, such as de-DE");

  return withStackOptions(command).action(async (options: ChatOptions) => {
    const { runChat } = await import('../chat/run-chat.js');
    await runChat(options);
  });
}
