import type { EventData, Shop } from '@makegood/contracts';
import { sha256 } from '@makegood/service';
import type OpenAI from 'openai';
import { z } from 'zod';
import { openAiClient } from './openai-client.js';

export type ModelCall = NonNullable<EventData<'message.classified'>['modelCall']>;

export interface Prompt<Output> {
  version: string;
  instructions: string;
  output: z.ZodType<Output>;
  maxTokens: number;
}

/** The version follows the instructions, so that a recorded call names what the model was told. */
export function promptOf<Output>(
  name: string,
  prompt: Omit<Prompt<Output>, 'version'>,
): Prompt<Output> {
  return { ...prompt, version: `${name}-${sha256(prompt.instructions).slice(0, 8)}` };
}

export interface Completion<Output> {
  call: ModelCall;
  /** As the model wrote it. */
  rawOutput: string | null;
  /** Null unless the outcome is `answered`. */
  output: Output | null;
}

const toolRequestSchema = z.object({
  id: z.string(),
  type: z.literal('function').default('function'),
  function: z.object({ name: z.string(), arguments: z.string() }),
});
export type ToolRequest = z.infer<typeof toolRequestSchema>;

export interface Exchange {
  promptVersion: string;
  messages: OpenAI.ChatCompletionMessageParam[];
  tools: { name: string; description: string; input: z.ZodType }[];
  maxTokens: number;
}

const answerSchema = z.object({
  choices: z.array(
    z.object({
      finish_reason: z.string().nullish(),
      message: z.object({
        content: z.string().nullish(),
        refusal: z.string().nullish(),
        tool_calls: z.array(toolRequestSchema).nullish().catch(null),
      }),
    }),
  ),
  usage: z
    .object({ prompt_tokens: z.int().nonnegative(), completion_tokens: z.int().nonnegative() })
    .nullish()
    .catch(null),
});
type Answer = z.infer<typeof answerSchema>;
type Request = Omit<OpenAI.ChatCompletionCreateParamsNonStreaming, 'model'>;

function parseOutput<Output>(content: string, schema: z.ZodType<Output>): Output | null {
  try {
    return schema.parse(JSON.parse(content));
  } catch {
    return null;
  }
}

function outcomeOf(answer: Answer | undefined, isValid: boolean): ModelCall['outcome'] {
  const choice = answer?.choices[0];
  if (!answer) return 'unavailable';
  if (choice?.message.refusal || choice?.finish_reason === 'content_filter') return 'refused';
  if (choice?.finish_reason === 'length') return 'truncated';
  return isValid ? 'answered' : 'invalid';
}

function jsonSchemaOf(type: z.ZodType): Record<string, unknown> {
  const { $schema: _dialect, ...schema } = z.toJSONSchema(type);
  return schema;
}

/** A shop's OpenAI-compatible model. A call to it never throws. */
export class Model {
  private client: OpenAI | undefined;

  constructor(
    private readonly settings: NonNullable<Shop['model']>,
    private readonly apiKey: string | undefined,
  ) {}

  /** Another model at the same URL. The configured prices are not its prices. */
  named(name: string): Model {
    if (name === this.settings.name) return this;
    return new Model({ ...this.settings, name, pricePerMillionTokens: undefined }, this.apiKey);
  }

  /** `input` travels as a message of its own, never as a part of the instructions. */
  async complete<Output>(prompt: Prompt<Output>, input: string): Promise<Completion<Output>> {
    const started = Date.now();
    const schema = jsonSchemaOf(prompt.output);
    const request: Request = {
      messages: [
        { role: 'system', content: prompt.instructions },
        { role: 'user', content: input },
      ],
      response_format: {
        type: 'json_schema',
        json_schema: { name: 'answer', strict: true, schema },
      },
      max_completion_tokens: prompt.maxTokens,
    };
    const answer = await this.request(request, AbortSignal.timeout(this.settings.timeoutMs));
    const rawOutput = answer?.choices[0]?.message.content ?? null;
    const output = parseOutput(rawOutput ?? '', prompt.output);
    const call = this.callOf(answer, {
      promptVersion: prompt.version,
      started,
      isValid: output !== null,
    });
    return { rawOutput, output: call.outcome === 'answered' ? output : null, call };
  }

  /** Gives the tools that the model asks for. Whatever else it writes, its reasoning too, is dropped. */
  async chooseTools(
    { promptVersion, messages, tools, maxTokens }: Exchange,
    deadline: AbortSignal,
  ): Promise<{ call: ModelCall; requests: ToolRequest[] }> {
    const started = Date.now();
    const request: Request = {
      messages,
      tools: tools.map(({ name, description, input }) => ({
        type: 'function',
        function: { name, description, strict: true, parameters: jsonSchemaOf(input) },
      })),
      tool_choice: 'required',
      max_completion_tokens: maxTokens,
    };
    const answer = await this.request(request, deadline);
    const requests = answer?.choices[0]?.message.tool_calls ?? [];
    const call = this.callOf(answer, { promptVersion, started, isValid: requests.length > 0 });
    return { call, requests: call.outcome === 'answered' ? requests : [] };
  }

  private callOf(
    answer: Answer | undefined,
    {
      promptVersion,
      started,
      isValid,
    }: { promptVersion: string; started: number; isValid: boolean },
  ): ModelCall {
    const promptTokens = answer?.usage?.prompt_tokens ?? 0;
    const completionTokens = answer?.usage?.completion_tokens ?? 0;
    const price = this.settings.pricePerMillionTokens;
    return {
      model: this.settings.name,
      promptVersion,
      outcome: outcomeOf(answer, isValid),
      latencyMs: Date.now() - started,
      promptTokens,
      completionTokens,
      costMicros: price ? promptTokens * price.input + completionTokens * price.output : null,
    };
  }

  /** It takes a signal, since the SDK's own timeout ends when the headers arrive. */
  private async request(request: Request, signal: AbortSignal): Promise<Answer | undefined> {
    this.client ??= await openAiClient(this.settings.url, this.apiKey);
    try {
      const body = { model: this.settings.name, ...request };
      return answerSchema.parse(await this.client.chat.completions.create(body, { signal }));
    } catch {
      return undefined;
    }
  }
}
