import { Command } from 'commander';
import { printLines } from '../print-lines.js';

async function print(): Promise<void> {
  const { asyncApiDocument } = await import('@makegood/contracts');
  const document = asyncApiDocument(process.env.MAKEGOOD_NAMESPACE || undefined);
  await printLines([`${JSON.stringify(document, null, 2)}\n`]);
}

export function asyncApiCommand(): Command {
  return new Command('asyncapi')
    .description('print the AsyncAPI document of the audit topic and the webhooks; needs no stack')
    .action(print);
}
