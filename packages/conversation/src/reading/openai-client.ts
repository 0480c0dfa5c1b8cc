import type OpenAI from 'openai';

export type OpenAiClient = OpenAI;

/** Loaded on first use, since a shop without a model should not pay for it in memory. */
export async function openAiClient(url: string, apiKey: string | undefined): Promise<OpenAiClient> {
  const { default: Client } = await import('openai');
  return new Client({
    baseURL: url,
    apiKey: apiKey ?? 'none',
    organization: null,
    project: null,
    logLevel: 'off',
    // A fallback is at hand, and the SDK would obey any Retry-After, however long.
    maxRetries: 0,
  });
}
