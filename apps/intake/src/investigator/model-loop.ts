import { proseSchema, type InvestigationStop, type Shop } from '@makegood/contracts';
import {
  promptOf,
  type Exchange,
  type Model,
  type ModelCall,
  type ToolRequest,
} from '@makegood/conversation';
import { maskCardNumbers } from '@makegood/understanding';
import { adviceSchema, type Advice } from './advice.js';
import type { Notebook } from './notebook.js';
import { tools } from './tools.js';

export interface Assignment {
  model: Pick<Model, 'chooseTools'>;
  instructions: string;
  /** What the customer wrote and claims. */
  request: object;
  limits: Omit<Shop['investigator'], 'useModel'>;
}

const maxTokens = 1500;
const maxRequestsPerTurn = 6;
const charactersPerToken = 3;
const maxResultLength = 16_000;
/** Per million tokens. Dear, so that the budget also binds a model whose prices are not known. */
const assumedPrices = { input: 10, output: 40 };

const offered: Exchange['tools'] = [
  ...Object.entries(tools).map(([name, { description, input }]) => ({ name, description, input })),
  {
    name: 'recommend',
    description: 'Ends the investigation with your advice to the reviewer.',
    input: adviceSchema,
  },
];

function costMicrosOf(call: ModelCall, messages: Exchange['messages']): number {
  const { costMicros, promptTokens, completionTokens } = call;
  if (promptTokens > 0)
    return (
      costMicros ?? promptTokens * assumedPrices.input + completionTokens * assumedPrices.output
    );
  // Some servers report no usage.
  const estimatedTokens = JSON.stringify(messages).length / charactersPerToken;
  return estimatedTokens * assumedPrices.input + maxTokens * assumedPrices.output;
}

function argumentsOf({ function: called }: ToolRequest): unknown {
  try {
    return JSON.parse(called.arguments || '{}');
  } catch {
    return undefined;
  }
}

/** A model's text is stored and shown, so it is cut to size. */
function bounded(advice: Advice): Advice {
  const cut = (length: number) => (text: string) =>
    maskCardNumbers(proseSchema(length).parse(text.slice(0, length)));
  return {
    ...advice,
    reasons: advice.reasons.slice(0, 8).map(cut(500)),
    lacks: advice.lacks.slice(0, 8).map(cut(500)),
    rule: proseSchema(100).parse(advice.rule.slice(0, 100)),
    evidence: advice.evidence.slice(0, 40).map((id) => proseSchema(300).parse(id.slice(0, 300))),
    draftReply: cut(3000)(advice.draftReply),
  };
}

/** Lets the model read until it recommends, or until a limit stops it. */
export async function askModel(
  { model, instructions, request, limits }: Assignment,
  notebook: Notebook,
): Promise<Advice | InvestigationStop> {
  const { version: promptVersion } = promptOf('investigate', {
    instructions,
    output: adviceSchema,
    maxTokens,
  });
  const deadline = AbortSignal.timeout(Math.ceil(limits.deadlineSeconds * 1000));
  const messages: Exchange['messages'] = [
    { role: 'system', content: instructions },
    { role: 'user', content: JSON.stringify(request) },
  ];
  let leftMicros = limits.maxCost * 1e6;

  for (let turn = 1; turn <= limits.maxTurns; turn += 1) {
    await notebook.journal.enter(notebook.paymentCheck ? 'drafting' : 'investigating');
    const answer = await model.chooseTools(
      { promptVersion, messages, tools: offered, maxTokens },
      deadline,
    );
    await notebook.journal.modelCalled(answer.call);
    const requests = answer.requests.slice(0, maxRequestsPerTurn);
    if (requests.length === 0) return deadline.aborted ? 'deadline' : 'model_failed';

    messages.push({ role: 'assistant', tool_calls: requests });
    for (const asked of requests) {
      const { name } = asked.function;
      // Advice that comes beside other calls was written before their results were seen.
      const advice =
        name === 'recommend' &&
        requests.length === 1 &&
        adviceSchema.safeParse(argumentsOf(asked)).data;
      if (advice) return bounded(advice);
      const result =
        name === 'recommend'
          ? { error: 'Call "recommend" on its own, with every field.' }
          : await notebook.use(name, argumentsOf(asked), 'model');
      messages.push({
        role: 'tool',
        tool_call_id: asked.id,
        content: JSON.stringify(result).slice(0, maxResultLength),
      });
      if (deadline.aborted) return 'deadline';
    }

    // The next call reads all that this one did, so it cannot cost much less.
    const costMicros = costMicrosOf(answer.call, messages);
    leftMicros -= costMicros;
    if (leftMicros < costMicros) return 'budget';
  }
  return 'turns';
}
