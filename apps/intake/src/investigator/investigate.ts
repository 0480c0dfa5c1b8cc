import type { InvestigationStop, Recommendation } from '@makegood/contracts';
import type { Advice } from './advice.js';
import { failedChecksOf, type Known } from './checks.js';
import { askModel, type Assignment } from './model-loop.js';
import { Notebook, type Journal } from './notebook.js';
import { concludeByRules, type Conclusion } from './rule-made.js';
import type { Sources, Subject } from './tools.js';

export interface Commission {
  sources: Sources;
  journal: Journal;
  customer: Recommendation['customer'];
  /** Left out, the rules investigate. */
  assignment?: Assignment & { modelName: string };
  replyFor(conclusion: Conclusion): Promise<string>;
}

/** The payments are checked by now, whether or not a model thought of it. */
async function knownTo(notebook: Notebook): Promise<Known> {
  if (!notebook.paymentCheck) await notebook.use('check_payments', {}, 'code');
  const { evidence, paymentCheck, contradictions } = notebook;
  if (!paymentCheck) throw new Error('The payment check left no result');
  return { evidence, paymentCheck, contradictions: [...contradictions] };
}

function topicOf({ claims }: Subject): string {
  return `${(claims.reason ?? '').replaceAll('_', ' ')} refund`.trim();
}

async function askRules(commission: Commission, notebook: Notebook): Promise<Advice> {
  const { subject } = commission.sources;
  await notebook.journal.enter('investigating');
  for (const tool of ['read_order', 'read_history', 'read_policy'])
    await notebook.use(tool, {}, 'code');
  await notebook.use('search_knowledge', { query: topicOf(subject) }, 'code');
  const conclusion = concludeByRules(subject, await knownTo(notebook));

  await notebook.journal.enter('drafting');
  return {
    ...conclusion,
    evidence: [...notebook.evidence.keys()],
    draftReply: await commission.replyFor(conclusion),
  };
}

/** Always ends with a recommendation: where the model stops short, the rules make it. */
export async function investigate(
  commission: Commission,
): Promise<{ recommendation: Recommendation; stopped: InvestigationStop | null }> {
  const { sources, journal, customer, assignment } = commission;
  const notebook = new Notebook(sources, journal);
  const answer = assignment && (await askModel(assignment, notebook));
  const isByModel = typeof answer === 'object';
  const advice = isByModel ? answer : await askRules(commission, notebook);
  // Taken now, so that what code reads afterwards cannot make a citation true.
  const read = new Map(notebook.evidence);
  const known = { ...(await knownTo(notebook)), evidence: read };

  const recommendation: Recommendation = {
    ...advice,
    madeBy: isByModel ? 'model' : 'rules',
    model: (isByModel && assignment?.modelName) || null,
    customer,
    amountMinor: advice.action === 'approve_refund' ? advice.amountMinor : null,
    currency: sources.subject.facts.order.currency,
    evidence: [...new Set(advice.evidence)].flatMap((id) => read.get(id) ?? []),
    paymentCheck: known.paymentCheck,
    failedChecks: failedChecksOf(advice, sources.subject, known),
  };
  return { recommendation, stopped: typeof answer === 'string' ? answer : null };
}
