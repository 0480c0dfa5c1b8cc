import type { ShopInput } from '@makegood/contracts';

/** Gives each file that a shop names to `place`, with a name for a copy, and takes its new path. */
export function withFilesAt(
  shop: ShopInput,
  place: (file: string, copyName: string) => string,
): ShopInput {
  const { replies, classifier } = shop.conversation ?? {};
  const conversation = shop.conversation && {
    ...shop.conversation,
    ...(replies && { replies: place(replies, `${shop.id}.replies.yaml`) }),
    ...(classifier && { classifier: place(classifier, `${shop.id}.classifier.json`) }),
  };
  return { ...shop, policy: place(shop.policy, `${shop.id}.policy.yaml`), conversation };
}
