import type { Denial, FiredRule } from '@makegood/contracts';

/** A rule that fired. Events carry its explanation, so that holds only ids and numbers. */
export interface Finding extends FiredRule {
  denial?: Denial;
}

export function allow(id: string, explanation: string): Finding {
  return { id, verdict: 'auto_approve', explanation, internal: false };
}

export function review(id: string, explanation: string): Finding {
  return { id, verdict: 'review', explanation, internal: false };
}

/** For a rule that a customer could work around if they knew of it. */
export function reviewInternally(id: string, explanation: string): Finding {
  return { id, verdict: 'review', explanation, internal: true };
}

export function deny(id: string, explanation: string, denial: Denial): Finding {
  return { id, verdict: 'deny', explanation, internal: false, denial };
}
