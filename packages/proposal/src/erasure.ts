import { erasedText } from '@makegood/contracts';
import type { ApprovalCase, StoredReview } from './proposal.js';

function withoutProse(review: StoredReview): StoredReview {
  const question = review.question === undefined ? {} : { question: erasedText };
  return { ...review, reason: erasedText, ...question };
}

/** Who decided what stays. It also ends each later step, since a later reason is about the same person. */
export function asErased(state: ApprovalCase): ApprovalCase {
  const { gates, exception } = state;
  return {
    ...state,
    isErased: true,
    gates: gates.map((gate) => ({ ...gate, reviews: gate.reviews.map(withoutProse) })),
    ...(exception && { exception: { ...exception, review: withoutProse(exception.review) } }),
  };
}
