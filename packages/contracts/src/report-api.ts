import { z } from 'zod';
import { reasonSchema } from './claims.js';
import { verdictSchema } from './decision.js';
import { idSchema, minorUnitsSchema, timeSchema } from './primitives.js';
import { policyTextSchema, publicationNumberSchema } from './publication-api.js';

export const caseSourceSchema = z.enum(['imported', 'shadow', 'live']);
export type CaseSource = z.infer<typeof caseSourceSchema>;

/** By the time of the request. `from` is included, and `to` is not. */
export const reportPeriodSchema = z.object({
  from: timeSchema.optional(),
  to: timeSchema.optional(),
});
export type ReportPeriod = z.infer<typeof reportPeriodSchema>;

export const reportScopeSchema = reportPeriodSchema.extend({ source: caseSourceSchema.optional() });
export type ReportScope = z.infer<typeof reportScopeSchema>;

const shareSchema = z.object({ count: z.int(), of: z.int() });
export type Share = z.infer<typeof shareSchema>;

const moneySchema = z.object({ currency: z.string(), amountMinor: z.int() });
export type Money = z.infer<typeof moneySchema>;

/** Of the automatic approvals that people judged too, those that they denied or paid less for. */
export const falseApprovalsSchema = shareSchema.extend({
  /** Exact, and each one-sided at 95%. */
  lowerPercent: z.number(),
  upperPercent: z.number(),
  /** Under the bar when the upper bound is, and over it when the lower bound is. */
  standing: z.enum(['under_bar', 'over_bar', 'not_enough_cases']),
  /** With `not_enough_cases`: how many more, none of them wrong, would bring it under the bar. */
  casesNeeded: z.int().nullable(),
});
export type FalseApprovals = z.infer<typeof falseApprovalsSchema>;

const autonomySchema = z.object({
  /** Automatic approvals, of all cases. */
  coverage: shareSchema,
  falseApprovals: falseApprovalsSchema,
});
export type Autonomy = z.infer<typeof autonomySchema>;

export const peoplesAnswerSchema = z.object({
  verdict: z.enum(['approved', 'denied']),
  amountMinor: minorUnitsSchema.nullable(),
  /** Told by API or file; a reviewer's decision; a refund that was seen; or none seen in time. */
  knownFrom: z.enum(['reported', 'reviewer', 'refund', 'silence']),
});
export type PeoplesAnswer = z.infer<typeof peoplesAnswerSchema>;

const verdictAndAmount = z.object({ verdict: verdictSchema, amountMinor: minorUnitsSchema });

const listedCaseSchema = z.object({
  ticketId: idSchema,
  /** Null for an imported ticket. */
  caseId: z.uuid().nullable(),
  orderId: idSchema,
  requestedAt: timeSchema,
  reason: reasonSchema.nullable(),
  currency: z.string(),
  /** The rules that gave the verdict. */
  rules: z.array(z.string()),
  people: peoplesAnswerSchema.nullable(),
});
export type ListedCase = z.infer<typeof listedCaseSchema>;

export const disagreementSchema = listedCaseSchema.extend({
  kind: z.enum(['denied_by_people', 'people_paid_less', 'people_paid_more', 'approved_by_people']),
  decided: verdictAndAmount,
});
export type Disagreement = z.infer<typeof disagreementSchema>;

export const patternSchema = z.object({
  about: z.enum(['false_approvals', 'false_denials']),
  /** Completes "People disagree when…". */
  description: z.string(),
  /** The disagreements among the cases that fit it, and among the rest. Earlier patterns' cases are in neither. */
  inside: shareSchema,
  outside: shareSchema,
  /** For false approvals: a rule that sends these cases to a reviewer. */
  rule: z.object({ id: z.string(), when: z.string(), because: z.string() }).nullable(),
  /** The backtest of that rule, together with those of the patterns before it. */
  withRule: autonomySchema.nullable(),
});
export type Pattern = z.infer<typeof patternSchema>;

/** What other automatic limits would have done, with the rest of the policy unchanged. */
export const limitCurveSchema = z.object({
  currency: z.string(),
  /** The policy's own. */
  limitMinor: minorUnitsSchema.nullable(),
  points: z.array(autonomySchema.extend({ limitMinor: minorUnitsSchema })),
});
export type LimitCurve = z.infer<typeof limitCurveSchema>;

const verdictRowSchema = z.object({
  cases: z.int(),
  /** By people. The rest have no known outcome. */
  approved: z.int(),
  denied: z.int(),
});

export const agreementSchema = autonomySchema.extend({
  policyVersion: z.string(),
  barPercent: z.number(),
  cases: z.int(),
  sources: z.record(caseSourceSchema, z.int()),
  verdicts: z.record(verdictSchema, verdictRowSchema),
  /** Same verdict and amount, of the cases that the policy settles alone and people judged too. */
  agreement: shareSchema,
  /** Of the policy's denials that people judged too, those that they paid. */
  falseDenials: shareSchema,
  /** What the false approvals would have paid beyond what people did. */
  overpaid: z.array(moneySchema),
  /** Automatic approvals and denials whose refund was seen before a denial could have been. No rate counts them. */
  tooRecent: z.int(),
  /** The list has the latest 200. */
  disagreements: z.object({ count: z.int(), items: z.array(disagreementSchema) }),
});
export type Agreement = z.infer<typeof agreementSchema>;

const explainedAgreementSchema = agreementSchema.extend({
  patterns: z.array(patternSchema),
  /** The busiest currency first. */
  curves: z.array(limitCurveSchema),
});
export type ExplainedAgreement = z.infer<typeof explainedAgreementSchema>;

export const agreementReportSchema = explainedAgreementSchema.extend({
  publication: publicationNumberSchema,
});
export type AgreementReport = z.infer<typeof agreementReportSchema>;

export const backtestRequestSchema = z
  .strictObject({
    ...reportScopeSchema.shape,
    policy: policyTextSchema.shape.policy.optional(),
    publication: publicationNumberSchema.optional(),
  })
  .refine(
    ({ policy, publication }) => (policy === undefined) !== (publication === undefined),
    'give either a policy or a publication',
  );
export type BacktestRequest = z.infer<typeof backtestRequestSchema>;

export const changedCaseSchema = listedCaseSchema.extend({
  before: verdictAndAmount,
  after: verdictAndAmount,
});
export type ChangedCase = z.infer<typeof changedCaseSchema>;

export const changesSchema = z.object({
  count: z.int(),
  /** Where `from` and `to` are the same, the amount changed. */
  moves: z.array(z.object({ from: verdictSchema, to: verdictSchema, cases: z.int() })),
  /** The draft's totals less those of the policy in force. */
  costs: z.array(
    z.object({
      currency: z.string(),
      automaticMinor: z.int(),
      /** A review counts as people decided it, and as approved where that is not known. */
      paidMinor: z.int(),
    }),
  ),
  /** More cases for reviewers; fewer when negative. */
  reviews: z.int(),
  /** The latest 200. */
  items: z.array(changedCaseSchema),
});
export type Changes = z.infer<typeof changesSchema>;

export const backtestSchema = z.object({
  inForce: agreementSchema.extend({ publication: publicationNumberSchema }),
  draft: agreementSchema,
  changes: changesSchema,
});
export type Backtest = z.infer<typeof backtestSchema>;

const percentilesSchema = z.object({ cases: z.int(), p50Ms: z.number(), p95Ms: z.number() });
export type Percentiles = z.infer<typeof percentilesSchema>;

/** What the running stack did, from the audit trail. Imported tickets have no part in it. */
export const operationsReportSchema = z.object({
  cases: z.int(),
  /** Refunded, denied, answered or shadowed. */
  completed: shareSchema,
  /** Completed with no reviewer, handover or agent, and not in shadow mode. */
  withoutPerson: shareSchema,
  escalated: shareSchema,
  /** A reviewer rejected, reduced, or made an exception. */
  overridden: shareSchema,
  perTicket: z.object({
    modelCalls: z.number(),
    outsideCalls: z.number(),
    promptTokens: z.number(),
    /** In millionths of the currency of the model's prices. Null when no call had a price. */
    costMicros: z.number().nullable(),
  }),
  /** From the first message to the first decision or reply. Null with no such case. */
  latency: percentilesSchema.nullable(),
  /** From the first message to completion. */
  resolution: percentilesSchema.nullable(),
});
export type OperationsReport = z.infer<typeof operationsReportSchema>;
