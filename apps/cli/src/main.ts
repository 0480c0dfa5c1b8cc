import { Command } from 'commander';

const program = new Command('makegood').description(
  "Carries an online shop's refunds from the customer's message to the money.",
);

await program.parseAsync();
