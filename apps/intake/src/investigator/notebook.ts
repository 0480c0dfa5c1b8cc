import {
  proseSchema,
  toolNameSchema,
  type Evidence,
  type Investigation,
  type InvestigationPhase,
  type PaymentCheck,
  type ToolCall,
} from '@makegood/contracts';
import type { ModelCall } from '@makegood/conversation';
import { tools, type Sources } from './tools.js';

/** Where a run tells of its progress, for the reviewer and the trail. */
export interface Journal {
  enter(phase: InvestigationPhase): Promise<void>;
  toolCalled(call: Investigation['toolCalls'][number]): Promise<void>;
  modelCalled(call: ModelCall): Promise<void>;
}

/** One run's only way to the tools. It records each call, and knows what was really read. */
export class Notebook {
  readonly evidence = new Map<string, Evidence>();
  readonly contradictions = new Set<string>();
  /** The executor's own words. The provider is asked once in a run. */
  paymentCheck: PaymentCheck | undefined;
  private readonly sources: Sources;

  constructor(
    sources: Sources,
    readonly journal: Journal,
  ) {
    this.sources = {
      ...sources,
      checkPayments: async () => {
        const unanswered = { checkedAt: new Date().toISOString(), payments: null };
        this.paymentCheck ??= await sources.checkPayments().catch(() => unanswered);
        return this.paymentCheck;
      },
      searchKnowledge: async (query) => {
        const found = await sources.searchKnowledge(query);
        for (const contradiction of found.contradictions) this.contradictions.add(contradiction);
        return found;
      },
    };
  }

  /** Never throws for a tool's sake: a failure is a result like any other. */
  async use(name: string, given: unknown, by: ToolCall['by']): Promise<unknown> {
    const tool = toolNameSchema.safeParse(name).data ?? null;
    const input = tool && tools[tool].input.safeParse(given).data;
    const query = proseSchema(300).safeParse(input?.query).data;
    const started = Date.now();
    const record = (outcome: ToolCall['outcome'], evidence: string[] = []): Promise<void> =>
      this.journal.toolCalled({
        tool,
        by,
        outcome,
        evidence,
        query,
        latencyMs: Date.now() - started,
      });

    if (!tool || !input) {
      await record('refused');
      return { error: tool ? 'The arguments do not fit this tool.' : 'There is no such tool.' };
    }
    if (tool === 'check_payments') await this.journal.enter('verifying_transaction');
    let reading;
    try {
      reading = await tools[tool].read(this.sources, query ?? '');
    } catch {
      await record('unavailable');
      return { error: 'This cannot be read now.' };
    }
    for (const evidence of reading.evidence) this.evidence.set(evidence.id, evidence);
    await record(
      'answered',
      reading.evidence.map(({ id }) => id),
    );
    return reading.result;
  }
}
