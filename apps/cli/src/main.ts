import { Command } from 'commander';
import { isForTheUser } from './command-error.js';

const program = new Command('makegood').description(
  "Carries an online shop's refunds from the customer's message to the money.",
);

try {
  await program.parseAsync();
} catch (error) {
  if (!isForTheUser(error)) throw error;
  process.stderr.write(`${error.message}\n`);
  process.exitCode = 1;
}
