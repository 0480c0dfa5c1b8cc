import type { ApprovalView, CaseView, Investigation, Review } from '@makegood/contracts';
import { Command, Option } from 'commander';
import { CommandError } from '../command-error.js';
import { count } from '../number-options.js';
import { printLines } from '../print-lines.js';
import {
  connectToStack,
  idFrom,
  stackSubcommand,
  unlessMissing,
  type StackOptions,
} from '../stack-client.js';
import { asJsonLine, printable } from '../table.js';

type Options = StackOptions & { json?: boolean };

interface Filters {
  status: string;
  case?: string;
  order?: string;
  currency?: string;
  min?: string;
  max?: string;
  rule?: string;
  escalated?: boolean;
  claimed?: string;
  limit: number;
}

const route = '/v1/approvals';

function routeOf(id: string): string {
  return `${route}/${idFrom(id, 'approvals')}`;
}

async function minorUnitsOf(option: string, text: string, currency: string): Promise<number> {
  const { parseMajorUnits, toMajorUnits } = await import('@makegood/money');
  const amountMinor = parseMajorUnits(text, currency);
  if (amountMinor !== null) return amountMinor;
  const example = toMajorUnits(1250, currency);
  throw new CommandError(`${option} must be an amount in ${currency}, such as ${example}.`);
}

async function queryOf(filters: Filters): Promise<Record<string, string>> {
  const { status, currency, rule, claimed } = filters;
  const bound = async (option: 'min' | 'max'): Promise<number | undefined> => {
    const text = filters[option];
    if (text === undefined) return undefined;
    if (!currency) throw new CommandError(`--${option} needs --currency.`);
    return minorUnitsOf(`--${option}`, text, currency);
  };
  const query = {
    status,
    caseId: filters.case,
    orderId: filters.order,
    currency,
    minAmountMinor: await bound('min'),
    maxAmountMinor: await bound('max'),
    rule,
    escalated: filters.escalated,
    claimed,
  };
  const given = Object.entries(query).filter(([, value]) => value !== undefined);
  return Object.fromEntries(given.map(([name, value]) => [name, String(value)]));
}

async function list(options: Options & Filters): Promise<void> {
  const { limit, status } = options;
  const query = await queryOf(options);
  const found = await connectToStack(options).list<ApprovalView>(route, query, limit + 1);
  const approvals = found.slice(0, limit);

  const { listApprovals } = await import('./approvals-report.js');
  const table = found.length > 0 ? listApprovals(approvals) : `No such approval is ${status}.\n`;
  await printLines([options.json ? asJsonLine(approvals) : table]);
  if (found.length > limit) console.error('There are more. Raise --limit, or add a filter.');
}

async function show(id: string, options: Options): Promise<void> {
  const path = routeOf(id);
  const stack = connectToStack(options);
  const approval = await stack.json<ApprovalView>('GET', path);
  if (options.json) return printLines([asJsonLine(approval)]);

  const found = await stack
    .json<Investigation>('GET', `/v1/cases/${approval.caseId}/investigation`)
    .catch(unlessMissing);
  const view = await stack.json<CaseView>('GET', `/v1/cases/${approval.caseId}`);
  const { describeApproval } = await import('./approvals-report.js');
  const { describeInvestigation } = await import('./recommendation-report.js');
  await printLines([
    view.erasedAt ? `This case's personal data was erased at ${view.erasedAt}.\n\n` : '',
    describeApproval(approval),
    found?.approvalId === approval.id ? describeInvestigation(found) : '',
  ]);
}

async function decide(
  id: string,
  review: Omit<Review, 'reason' | 'amountMinor'>,
  options: Options & { reason: string; amount?: string },
): Promise<void> {
  const path = routeOf(id);
  const { reason, amount } = options;
  if (!reason.trim()) throw new CommandError('--reason must say why, for the audit trail.');
  const stack = connectToStack(options);
  const body: Review = { ...review, reason };
  if (amount !== undefined) {
    const { currency } = await stack.json<ApprovalView>('GET', path);
    body.amountMinor = await minorUnitsOf('--amount', amount, currency);
    if (body.amountMinor === 0) throw new CommandError('To pay nothing, reject the request.');
  }

  const approval = await stack.json<ApprovalView>('POST', `${path}/decision`, { body });
  const { describeOutcome } = await import('./approvals-report.js');
  const sentence = `${printable(describeOutcome(review.decision, approval))}\n`;
  await printLines([options.json ? asJsonLine(approval) : sentence]);
}

export function approvalsCommand(): Command {
  const command = new Command('approvals').description(
    "list and decide the refunds that wait for a reviewer; needs a reviewer's token",
  );
  stackSubcommand(command, 'list', 'list them, earliest deadline first', true)
    .addOption(
      new Option('--status <status>', 'which ones')
        .choices(['pending', 'approved', 'rejected', 'void'])
        .default('pending'),
    )
    .option('--case <id>', "only this case's")
    .option('--order <id>', "only this order's")
    .option('--currency <code>', 'only in this currency')
    .option('--min <amount>', 'from this amount, such as 250.00; needs --currency')
    .option('--max <amount>', 'up to this amount; needs --currency')
    .option('--rule <id>', 'only where this rule fired')
    .option('--escalated', 'only those that are overdue or were passed on')
    .addOption(new Option('--claimed <by>', 'by who has claimed them').choices(['me', 'nobody']))
    .option('--limit <count>', 'at most this many', count, 100)
    .action(list);
  stackSubcommand(command, 'show', 'show one, with its arithmetic, rules and reviews')
    .argument('<id>')
    .action(show);

  const deciding = (name: string, description: string): Command =>
    stackSubcommand(command, name, description)
      .argument('<id>')
      .requiredOption('--reason <text>', 'why; it is kept with the decision');
  deciding('approve', 'approve one')
    .option(
      '--amount <amount>',
      "pay less than was proposed, such as 12.50, in the order's currency",
    )
    .action((id, options) => decide(id, { decision: 'approved' }, options));
  deciding('reject', 'reject one').action((id, options) =>
    decide(id, { decision: 'rejected' }, options),
  );
  deciding('pass-on', 'leave one for a senior reviewer').action((id, options) =>
    decide(id, { decision: 'needs_review' }, options),
  );
  deciding('ask', 'ask the customer something, and leave it pending')
    .argument('<question>', 'sent word for word')
    .action((id, question, options) => decide(id, { decision: 'ask_customer', question }, options));
  return command;
}
