import { decodeTextFile, type PublicationContent, type Shop } from '@makegood/contracts';
import { prompts } from './prompts.js';
import { translationsOf } from './replies-file.js';
import { templates } from './templates.js';

/** What this version of Makegood comes with. */
export const builtIns = { templates, prompts };

/** What the shop's configuration would publish. Throws a ConfigError for a mistake in its replies. */
export function configuredContent(
  shop: Shop,
  read: (setting: string, file: string) => Uint8Array,
): PublicationContent {
  const { replies } = shop.conversation;
  const content = {
    ...builtIns,
    policy: decodeTextFile(read(`the policy of ${shop.id}`, shop.policy)),
    replies: replies ? decodeTextFile(read(`the replies of ${shop.id}`, replies)) : '',
    model: shop.model?.name ?? null,
    knowledge: [],
  };
  translationsOf(content, replies);
  return content;
}
