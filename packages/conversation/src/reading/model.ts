import type { EventData, Shop } from '@makegood/contracts';
import { sha256 } from '@makegood/service';
import type OpenAI from 'openai';
import { z } from 'zod';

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

const answerSchema = z.object({
  choices: z.array(
    z.object({
      finish_reason: z.string().nullish(),
      message: z.object({ content: z.string().nullish(), refusal: z.string().nullish() }),
    }),
  ),
  usage: z
    .object({ prompt_tokens: z.int().nonnegative(), completion_tokens: z.int().nonnegative() })
    .nullish()
    .catch(null),
});
type Answer = z.infer<typeof answerSchema>;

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

/** A shop's OpenAI-compatible model. It has no tools, and a call to it never throws. */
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
    const answer = await this.request(prompt, input).catch(() => undefined);
    const rawOutput = answer?.choices[0]?.message.content ?? null;
    const output = parseOutput(rawOutput ?? '', prompt.output);
    const outcome = outcomeOf(answer, output !== null);

    const promptTokens = answer?.usage?.prompt_tokens ?? 0;
    const completionTokens = answer?.usage?.completion_tokens ?? 0;
    const price = this.settings.pricePerMillionTokens;
    return {
      rawOutput,
      output: outcome === 'answered' ? output : null,
      call: {
        model: this.settings.name,
        promptVersion: prompt.version,
        outcome,
        latencyMs: Date.now() - started,
        promptTokens,
        completionTokens,
        costMicros: price ? promptTokens * price.input + completionTokens * price.output : null,
      },
    };
  }

  private async request<Output>(prompt: Prompt<Output>, input: string): Promise<Answer> {
    // Loaded on first use, since a shop without a model should not pay for it in memory.
    const { default: Client } = await import('openai');
    this.client ??= new Client({
      baseURL: this.settings.url,
      apiKey: this.apiKey ?? 'none',
      organization: null,
      project: null,
      logLevel: 'off',
      // The fallback is at hand, and the SDK would obey any Retry-After, however long.
      maxRetries: 0,
    });
    const { $schema: _dialect, ...schema } = z.toJSONSchema(prompt.output);
    const answer = await this.client.chat.completions.create(
      {
        model: this.settings.name,
        messages: [
          { role: 'system', content: prompt.instructions },
          { role: 'user', content: input },
        ],
        response_format: {
          type: 'json_schema',
          json_schema: { name: 'answer', strict: true, schema },
        },
        max_completion_tokens: prompt.maxTokens,
      },
      // The SDK's own timeout ends when the headers arrive.
      { signal: AbortSignal.timeout(this.settings.timeoutMs) },
    );
    return answerSchema.parse(answer);
  }
}
