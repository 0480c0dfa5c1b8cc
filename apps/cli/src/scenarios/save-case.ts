import type { ConversationView, OrderNames, ProposalView, Trace } from '@makegood/contracts';
import { parseSuite, runScenario, scenarioFileFrom, type RealCase } from '@makegood/scenarios';
import { CommandError } from '../command-error.js';
import { printLines } from '../print-lines.js';
import { connectToStack, StackError, type StackClient } from '../stack-client.js';
import { printable } from '../table.js';
import { caseIdFrom } from '../trace/read-trace.js';
import { candidateFor, type CandidateOptions } from './candidate.js';
import { asText, hasPassed } from './results.js';
import { writeOutput } from './write-file.js';

export interface SaveOptions extends CandidateOptions {
  name?: string;
  out?: string;
  remove?: string[];
}

async function readCase(stack: StackClient, caseId: string): Promise<Omit<RealCase, 'orderIds'>> {
  const read = <Part>(part: string): Promise<Part> =>
    stack.json<Part>('GET', `/v1/cases/${caseId}/${part}`);
  const unlessMissing = (error: unknown): null => {
    if (error instanceof StackError && error.status === 404) return null;
    throw error;
  };
  const conversation = await read<ConversationView>('conversation');
  const [trace, orderNames, proposal] = await Promise.all([
    read<Trace>('trace'),
    read<OrderNames>('order').catch(unlessMissing),
    read<ProposalView>('proposal').catch(unlessMissing),
  ]);
  return { conversation, trace: trace.events, orderNames, approvals: proposal?.approvals ?? [] };
}

/** Only a scenario that ends as the case did is kept. */
export async function saveCase(caseId: string, options: SaveOptions): Promise<void> {
  const id = caseIdFrom(caseId);
  const real = await readCase(connectToStack(options), id);
  const { intent, state, publications, erasedAt } = real.conversation.case;
  if (erasedAt) throw new CommandError('This case was erased, so it cannot be played again.');
  if (intent === null || state === 'received') {
    throw new CommandError('This case has no outcome to expect yet.');
  }

  const publication = publications.at(-1);
  const { candidate, description } = await candidateFor({ ...options, publication });
  const { shop } = candidate;
  const {
    out,
    remove = [],
    name = `${intent} that ends as ${state}`.replaceAll('_', ' '),
  } = options;
  const text = scenarioFileFrom({ ...real, orderIds: shop.orderIds }, { name, remove, shop });

  for (const scenario of parseSuite([{ name: out ?? 'the scenario', text }])) {
    const result = await runScenario(scenario, candidate);
    if (hasPassed(result)) continue;
    const cause = `Played again under ${printable(description)}, the case ends otherwise, so it is not saved.`;
    throw new CommandError(`${cause}\n${asText(result).trimEnd()}`);
  }
  if (out) writeOutput(out, text, { mayReplace: false });
  else await printLines([text.replace(/[^\n]+/g, printable)]);
  console.error('It passes. Read it before you share it: personal details can slip through.');
}
