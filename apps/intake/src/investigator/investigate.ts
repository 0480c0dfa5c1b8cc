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

/** Code looks for itself, whether or not a model thought of it. */
async function verify(notebook: Notebook, subject: Subject): Promise<Known> {
  await notebook.use('search_knowledge', { query: topicOf(subject) }, 'code');
  if (!notebook.paymentCheck) await notebook.use('check_payments', {}, 'code');
  const { evidence, paymentCheck, contradictions } = notebook;
  if (!paymentCheck) throw new Error('The payment check left no result');
  return { evidence, paymentCheck, contradictions: [...contradictions] };
}

function topicOf({ claims }: Subject): string {
  return `${(claims.reason ?? '').replaceAll('_', ' ')} refund`.trim();
}

type Checkable = { advice: Advice; known: Known };

async function askRules(commission: Commission, notebook: Notebook): Promise<Checkable> {
  const { subject } = commission.sources;
  await notebook.journal.enter('investigating');
  for (const tool of ['read_order', 'read_history', 'read_policy']) {
    await notebook.use(tool, {}, 'code');
  }
  const known = await verify(notebook, subject);
  const conclusion = concludeByRules(subject, known);

  await notebook.journal.enter('drafting');
  const draftReply = await commission.replyFor(conclusion);
  return { advice: { ...conclusion, evidence: [...known.evidence.keys()], draftReply }, known };
}

async function followUp(advice: Advice, notebook: Notebook, subject: Subject): Promise<Checkable> {
  // Taken first, so that what code reads afterwards cannot make a citation true.
  const evidence = new Map(notebook.evidence);
  return { advice, known: { ...(await verify(notebook, subject)), evidence } };
}

/** Always ends with a recommendation: where the model stops short, the rules make it. */
export async function investigate(
  commission: Commission,
): Promise<{ recommendation: Recommendation; stopped: InvestigationStop | null }> {
  const { sources, journal, customer, assignment } = commission;
  const notebook = new Notebook(sources, journal);
  const answer = assignment && (await askModel(assignment, notebook));
  const isByModel = typeof answer === 'object';
  const { advice, known } = isByModel
    ? await followUp(answer, notebook, sources.subject)
    : await askRules(commission, notebook);

  const recommendation: Recommendation = {
    ...advice,
    madeBy: isByModel ? 'model' : 'rules',
    model: (isByModel && assignment?.modelName) || null,
    customer,
    amountMinor: advice.action === 'approve_refund' ? advice.amountMinor : null,
    currency: sources.subject.facts.order.currency,
    evidence: [...new Set(advice.evidence)].flatMap((id) => known.evidence.get(id) ?? []),
    paymentCheck: known.paymentCheck,
    failedChecks: failedChecksOf(advice, sources.subject, known),
  };
  return { recommendation, stopped: typeof answer === 'string' ? answer : null };
}
