import { setTimeout as sleep } from 'node:timers/promises';
import type { CaseView, Investigation, Recommendation } from '@makegood/contracts';
import { formatMoney } from '@makegood/money';
import { describeRecommendation } from '../commands/recommendation-report.js';
import type { SandboxConnection } from '../connection.js';
import { StackClient, unlessMissing } from '../stack-client.js';
import { samples, stage, type Sample } from './samples.js';

interface Stage {
  api: StackClient;
  reviewer: StackClient;
  sandbox: StackClient;
  signal: AbortSignal;
}

interface Outcome {
  view: CaseView;
  text: string;
  reply: string | undefined;
  recommendation: Recommendation | undefined;
  paid: { id: string; amountMinor: number; currency: string }[];
}

const patienceMs = 60_000;

/** Waits until the case rests and its latest reply has reached the helpdesk. */
async function settle(
  caseId: string,
  { api, sandbox, signal }: Stage,
  passing: CaseView['state'][] = ['received', 'refunding'],
): Promise<Pick<Outcome, 'view' | 'reply'>> {
  const deadline = Date.now() + patienceMs;
  for (;;) {
    const view = await api.json<CaseView>('GET', `/v1/cases/${caseId}`, { signal });
    const path = `/sandbox/replies?ticketId=${view.ticketId}`;
    const { replies } = await sandbox.json<{ replies: { text: string }[] }>('GET', path);
    const atRest = !passing.includes(view.state);
    const awaited = view.refunds.at(-1)?.providerRefundId ?? '';
    const told = replies.length >= view.replies.length && replies.at(-1)?.text.includes(awaited);
    if ((atRest && told) || Date.now() > deadline) return { view, reply: replies.at(-1)?.text };
    await sleep(100, undefined, { signal });
  }
}

/** Waits for the investigator, and approves as the reviewer if it says so. */
async function review(
  caseId: string,
  { reviewer, signal }: Stage,
): Promise<Recommendation | undefined> {
  const deadline = Date.now() + patienceMs;
  while (Date.now() < deadline) {
    const found = await reviewer
      .json<Investigation>('GET', `/v1/cases/${caseId}/investigation`, { signal })
      .catch(unlessMissing);
    if (found?.recommendation?.action === 'approve_refund') {
      const body = { decision: 'approved', reason: 'The provider shows both charges.' };
      await reviewer.fetch('POST', `/v1/approvals/${found.approvalId}/decision`, { body });
    }
    if (found?.recommendation) return found.recommendation;
    await sleep(100, undefined, { signal });
  }
  return undefined;
}

async function play(sample: Sample, on: Stage): Promise<Outcome> {
  const { api, sandbox } = on;
  const { order, ticket } = stage(sample);
  await sandbox.fetch('POST', '/sandbox/orders', { body: order });
  if (sample.fault) {
    const body = { orderId: order.id, fault: sample.fault, count: 1 };
    await sandbox.fetch('POST', '/sandbox/faults', { body });
  }
  const { caseId } = await api.json<{ caseId: string }>('POST', '/v1/tickets', { body: ticket });
  let settled = await settle(caseId, on);
  const isInReview = sample.reviewed && settled.view.state === 'awaiting_review';
  const recommendation = isInReview ? await review(caseId, on) : undefined;
  if (recommendation?.action === 'approve_refund') {
    settled = await settle(caseId, on, ['awaiting_review', 'refunding']);
  }
  const path = `/sandbox/refunds?orderId=${order.id}`;
  const { refunds } = await sandbox.json<{ refunds: Outcome['paid'] }>('GET', path);
  return { ...settled, text: ticket.text, recommendation, paid: refunds };
}

function describe(sample: Sample, { view, text, reply, recommendation, paid }: Outcome): string {
  const refunds = paid.map(
    ({ id, amountMinor, currency }) =>
      `${formatMoney(amountMinor, currency.toUpperCase(), 'en-US')} (${id})`,
  );
  const surprise = view.state === sample.expected ? '' : `, though ${sample.expected} was expected`;
  return [
    `\n${sample.title}`,
    `  Customer  ${text}`,
    ...(recommendation ? describeRecommendation(recommendation) : []).map(
      (line, index) => `  ${index === 0 ? 'Advice' : '      '}    ${line}`,
    ),
    `  Reply     ${reply?.replace(/\s*\n\s*/g, ' ') ?? 'none'}`,
    `  Outcome   ${view.state}${surprise} (case ${view.id})`,
    `  Provider  ${refunds.length > 0 ? `paid ${refunds.join(', ')}` : 'paid nothing'}`,
  ].join('\n');
}

/** Prints what became of each sample, and says whether all ended as the policy says. */
export async function playSamples(
  { url, sandboxUrl, tokens }: SandboxConnection,
  signal: AbortSignal,
): Promise<boolean> {
  const api = new StackClient(url, tokens.integration);
  const on = {
    api,
    reviewer: new StackClient(url, tokens.reviewer),
    sandbox: new StackClient(sandboxUrl, 'none'),
    signal,
  };
  let asExpected = true;
  for (const sample of samples) {
    const outcome = await play(sample, on);
    console.log(describe(sample, outcome));
    asExpected &&= outcome.view.state === sample.expected && outcome.reply !== undefined;
  }
  return asExpected;
}
