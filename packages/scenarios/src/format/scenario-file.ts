import {
  channelSchema,
  ConfigError,
  emailSchema,
  idSchema,
  localeSchema,
  parseYamlFile,
  proseSchema,
  scenarioShopSchema,
  type ScenarioShop,
  type SuiteFile,
} from '@makegood/contracts';
import { z } from 'zod';
import { expectationSchema, plainAmountSchema } from './expectation.js';
import {
  mockedOrderSchema,
  pastEntrySchema,
  unitsSchema,
  writtenIdSchema,
} from './mocked-orders.js';

const messageSchema = proseSchema(20_000);
const paymentOutcomeSchema = z.enum(['succeeds', 'pending', 'fails', 'unknown']);
export type PaymentOutcome = z.infer<typeof paymentOutcomeSchema>;

const actions = {
  customer: z
    .union([messageSchema, z.array(messageSchema).min(1).max(8)], {
      error:
        'must be a text of up to 20000 characters, or a list of up to 8; put a number in quotes',
    })
    .describe('A message, or several that are read as one turn'),
  reviewer: z
    .enum(['approves', 'rejects', 'asks', 'passes_on', 'overrules'])
    .describe('Each step is another senior reviewer'),
  warehouse: z.union([z.literal('received'), unitsSchema], {
    error: 'must be "received", or a list such as [{ line: l1, quantity: 1 }]',
  }),
  provider: paymentOutcomeSchema.describe('What becomes of the last refund'),
  agent: z.enum(['takes_over', 'hands_back']),
  waitHours: z
    .number()
    .positive()
    .max(24 * 3650),
};

const stepSchema = z
  .strictObject({
    ...actions,
    subject: proseSchema(1000),
    from: emailSchema.describe("Another sender than the scenario's customer"),
    amount: plainAmountSchema.describe('Less than was proposed'),
    question: proseSchema(2000).trim().min(1),
    expect: expectationSchema.describe('Its replies and calls are those of this step alone'),
  })
  .partial()
  .superRefine((step, context) => {
    const demand = (holds: boolean, message: string, ...path: string[]): void => {
      if (!holds) context.addIssue({ code: 'custom', path, message });
    };
    const names = Object.keys(actions);
    const given = names.filter((name) => name in step);
    demand(given.length === 1, `needs exactly one of ${names.join(', ')}`);
    for (const key of ['subject', 'from']) {
      demand(!(key in step) || 'customer' in step, 'goes only with "customer"', key);
    }
    const mayReduce = step.reviewer === 'approves' || step.reviewer === 'overrules';
    demand(!('amount' in step) || mayReduce, 'goes only with "approves" or "overrules"', 'amount');
    demand(
      'question' in step === (step.reviewer === 'asks'),
      'is needed with "asks", and goes with nothing else',
      'question',
    );
  });
export type Step = z.infer<typeof stepSchema>;

const endpointsSchema = z.strictObject({
  orders: z.enum(['up', 'down']).default('up'),
  createTicket: z.enum(['up', 'down', 'absent']).default('up'),
  verify: z
    .union([z.enum(['down', 'absent']), z.strictObject({ accepts: writtenIdSchema })], {
      error: 'must be "down", "absent" or { accepts: THE RIGHT ANSWER }',
    })
    .default('absent'),
  provider: paymentOutcomeSchema.default('succeeds'),
});

const scenarioSchema = z
  .strictObject({
    name: idSchema,
    channel: channelSchema.default('email'),
    customer: z
      .strictObject({
        email: emailSchema.default('customer@example.com'),
        id: writtenIdSchema.optional(),
        authenticated: z.boolean().optional(),
        emailVerified: z.boolean().optional(),
        locale: localeSchema.optional(),
      })
      .prefault({}),
    orders: z
      .array(mockedOrderSchema)
      .max(20)
      .refine((all) => new Set(all.map(({ id }) => id)).size === all.length, 'ids must be unique')
      .default([]),
    history: z.array(pastEntrySchema).max(500).default([]).describe("The customer's past"),
    endpoints: endpointsSchema.prefault({}),
    controls: z
      .strictObject({
        mode: z.enum(['live', 'shadow']).default('live'),
        autoApprovePercent: z.literal([0, 100]).default(100),
      })
      .prefault({}),
    steps: z
      .array(stepSchema)
      .min(1)
      .max(50)
      .refine(([first]) => !first || 'customer' in first, 'must start with the customer'),
    expect: expectationSchema.optional().describe('At the end, with all replies and calls'),
  })
  .refine(
    ({ expect, steps }) => expect !== undefined || steps.some((step) => 'expect' in step),
    'expects nothing; add "expect" to it or to a step',
  );
export type WrittenScenario = z.input<typeof scenarioSchema>;

const fileSchema = z.strictObject({
  shop: scenarioShopSchema.partial().default({}).describe("Stands over the shop's own settings"),
  scenarios: z
    .array(scenarioSchema)
    .min(1)
    .superRefine((scenarios, context) => {
      const seen = new Set<string>();
      scenarios.forEach(({ name }, index) => {
        const message = 'another scenario of this file has this name';
        if (seen.has(name)) context.addIssue({ code: 'custom', path: [index, 'name'], message });
        seen.add(name);
      });
    }),
});
export type WrittenFile = z.input<typeof fileSchema>;

export interface Scenario extends z.infer<typeof scenarioSchema> {
  file: string;
  shop: Partial<ScenarioShop>;
}

/** Throws a ConfigError that gives the file, the line and the cause of every mistake. */
export function parseSuite(files: SuiteFile[]): Scenario[] {
  const mistakes: string[] = [];
  const all = files.flatMap(({ name, text }) => {
    try {
      const { shop, scenarios } = parseYamlFile(name, Buffer.from(text), fileSchema);
      return scenarios.map((scenario) => ({ ...scenario, file: name, shop }));
    } catch (error) {
      if (!(error instanceof ConfigError)) throw error;
      mistakes.push(error.message);
      return [];
    }
  });
  if (mistakes.length > 0) throw new ConfigError(mistakes.join('\n'));
  return all;
}

/** For editors. The parser checks more: amounts, ids, and which keys go together. */
export function scenarioJsonSchema(): object {
  return {
    title: 'Makegood scenarios',
    ...z.toJSONSchema(fileSchema, { io: 'input', target: 'draft-7' }),
  };
}
