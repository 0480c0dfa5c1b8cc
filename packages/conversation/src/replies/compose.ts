// From a wording to the text that a customer gets.
import type { Controls, Shop } from '@makegood/contracts';
import type { Translations } from '@makegood/publication';
import type { Case } from '../conversation/case.js';
import type { Completion, Model } from '../reading/model.js';
import { framePrompt, frameReply } from './model-frame.js';
import { render, revisionOfItems, type RenderContext } from './render.js';
import { isAboutAPayment, type Wording } from './wording.js';

interface WritingAids {
  shop: Pick<Shop, 'name' | 'locale'>;
  translations: Translations;
  orderLines: (revision: number) => Promise<Pick<RenderContext, 'lines'>>;
}

export function maySpeak({ takenOver }: Case, wording: Wording, mode: Controls['mode']): boolean {
  return !takenOver && (isAboutAPayment(wording) || mode === 'live');
}

/** In the shop's own words and the customer's language. */
export async function fillIn(
  state: Case,
  wording: Wording,
  { shop, translations, orderLines }: WritingAids,
): Promise<string> {
  const revision = revisionOfItems(wording);
  const { lines } = revision ? await orderLines(revision) : { lines: [] };
  return render(wording, {
    shopName: shop.name,
    locales: [state.locale ?? shop.locale, shop.locale],
    translations,
    lines,
  });
}

/** The phrases that a frame may use are English, and a document's words stand alone. */
export function mayFrame(state: Case, shop: Pick<Shop, 'locale'>, { template }: Wording): boolean {
  if (state.erasedAt) return false;
  return template !== 'policy_quote' && /^en(-|$)/i.test(state.locale ?? shop.locale);
}

/** `framed` is null when the call failed, or its wording did not pass the check. */
export async function askForFrame(
  state: Case,
  text: string,
  { model, instructions }: { model: Model; instructions: string },
): Promise<{ framed: string | null; completion: Completion<unknown> }> {
  const reason = state.request?.reason ?? null;
  const completion = await model.complete(
    framePrompt(instructions),
    JSON.stringify({ reason, reply: text }),
  );
  return { framed: completion.output && frameReply(text, completion.output, reason), completion };
}
