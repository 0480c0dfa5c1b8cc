// A shop's own rules. Each can only make a decision stricter.
import type { Quote } from '@makegood/contracts';
import type { Asked } from './asked.js';
import { twoReviewersRule } from './autonomy-rules.js';
import { holds } from './conditions.js';
import { deny, reviewInternally, type Finding } from './finding.js';
import type { Policy } from './policy.js';

export function judgeNamedRules({ rules }: Policy, asked: Asked, quote: Quote): Finding[] {
  if (rules.length === 0) return [];
  const variables = asked.variablesFor(quote);

  return rules.flatMap(({ id, when, verdict, because }) => {
    const fires = holds(when, variables);
    if (fires === null) return reviewInternally(id, `A fact is missing for the condition ${when}.`);
    if (!fires) return [];

    const explanation = because ?? `The condition ${when} holds.`;
    if (verdict === 'deny') return { ...deny(id, explanation, { code: 'policy' }), internal: true };
    const finding = reviewInternally(id, explanation);
    if (verdict === 'review') return finding;
    return [finding, reviewInternally(twoReviewersRule, `The rule ${id} needs two reviewers.`)];
  });
}
