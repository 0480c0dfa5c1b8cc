import { createInterface, type Interface } from 'node:readline';
import type { ChatEntry } from '@makegood/contracts';
import { CommandError } from '../command-error.js';
import { defaultDataDir, readConnection } from '../connection.js';
import { sampleOrder } from '../demo/samples.js';
import { connectToStack, StackClient, StackError, type StackOptions } from '../stack-client.js';
import { ChatSession } from './chat-session.js';

export interface ChatOptions extends StackOptions {
  email?: string;
  customerId?: string;
  guest?: boolean;
  locale?: string;
}

/** Gives the new customer's address. */
async function addPracticeOrder(shop: StackClient, { url, dataDir }: ChatOptions): Promise<string> {
  const isLocal = !url && (dataDir !== undefined || !process.env.MAKEGOOD_URL);
  const sandboxUrl = isLocal && readConnection(dataDir ?? defaultDataDir).sandboxUrl;
  if (!sandboxUrl) throw new CommandError(`Say who you are at ${shop.url}, with --email.`);

  const order = sampleOrder([
    { name: 'Stoneware mug', quantity: 2, unitPriceMinor: 1800 },
    { name: 'Espresso machine', quantity: 1, unitPriceMinor: 64_900 },
  ]);
  await new StackClient(sandboxUrl, 'none').fetch('POST', '/sandbox/orders', { body: order });
  console.log(`Your order ${order.id} came three days ago: two mugs and an espresso machine.`);
  return order.customer.email;
}

/** Product names and agents' words must not be able to steer the terminal. */
function lineFor({ author, text }: ChatEntry): string {
  const plain = text.replace(/[^\P{Cc}\n]/gu, '').replace(/\n+/g, '\n       ');
  return `${author === 'agent' ? 'Agent:' : 'Shop: '} ${plain}\n`;
}

async function converse(session: ChatSession, terminal: Interface): Promise<void> {
  const prompt = (): void => {
    if (terminal.terminal) terminal.prompt();
  };
  prompt();
  for await (const line of terminal) {
    try {
      if (line.trim() !== '') await session.say(line);
    } catch (error) {
      // A person can try again. A script must not go on as if its line had been sent.
      if (!(error instanceof StackError) || !terminal.terminal) throw error;
      console.error(error.message);
    }
    prompt();
  }
}

export async function runChat(options: ChatOptions): Promise<void> {
  const shop = connectToStack(options);
  const email = options.email ?? (await addPracticeOrder(shop, options));
  const { customerId: id, guest, locale } = options;
  const session = new ChatSession(shop, { email, id, locale, authenticated: !guest });
  const { caseId } = await session.start();
  console.log(`You are ${email}, in case ${caseId}. Ctrl-D ends the chat.\n`);

  const { stdin: input, stdout: output } = process;
  const isTerminal = input.isTTY && output.isTTY;
  const terminal = createInterface({ input, output, terminal: isTerminal, prompt: 'You:   ' });
  terminal.on('SIGINT', () => process.exit(130));
  const show = (entry: ChatEntry): void => {
    output.write((isTerminal ? '\r\x1b[K' : '') + lineFor(entry));
    if (isTerminal) terminal.prompt(true);
  };

  const end = new AbortController();
  try {
    await Promise.race([converse(session, terminal), session.listen(show, end.signal)]);
  } finally {
    end.abort();
    terminal.close();
  }
}
