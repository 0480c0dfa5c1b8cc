// What a new publication holds: the one in force, with some parts changed.
import type { PublicationContent, PublicationDraft, Shop } from '@makegood/contracts';
import { builtIns, translationsOf } from '@makegood/publication';
import { Refusal } from '@makegood/service';
import { checkPolicy, policyIn, refusingMistakes } from './policy-text.js';

const configuredParts = ['policy', 'replies', 'model'] as const;

/** Throws a Refusal for a draft that could not be published. */
export function draftedContent(
  shop: Pick<Shop, 'model'>,
  inForce: PublicationContent,
  draft: PublicationDraft,
): PublicationContent {
  const base = draft.refreshBuiltIns ? { ...inForce, ...builtIns } : inForce;
  const { policy = base.policy, replies = base.replies, model = base.model } = draft;
  const content = {
    ...base,
    policy,
    replies,
    model,
    prompts: { ...base.prompts, ...draft.prompts },
    knowledge: draft.knowledge ?? base.knowledge,
  };

  if (draft.model && !shop.model) {
    throw new Refusal(400, "model: the shop's configuration has no model.url at which to find it");
  }
  refusingMistakes(() => [policyIn(policy), translationsOf(content)]);
  const failed = checkPolicy(draft.policy ?? '').examples.find(
    ({ differences }) => differences.length > 0,
  );
  if (failed) {
    throw new Refusal(
      400,
      `The policy fails its example "${failed.name}": ${failed.differences.join('; ')}.`,
    );
  }
  return content;
}

/** Only the parts whose files have changed, so that a restart undoes nothing that was published. */
export function withConfiguredChanges(
  inForce: PublicationContent,
  { before, now }: { before: PublicationContent; now: PublicationContent },
): PublicationContent | undefined {
  const changed = configuredParts.filter(
    (part) => now[part] !== before[part] && now[part] !== inForce[part],
  );
  if (changed.length === 0) return undefined;
  return { ...inForce, ...Object.fromEntries(changed.map((part) => [part, now[part]])) };
}
