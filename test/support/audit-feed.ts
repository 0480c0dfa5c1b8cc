import { createHash } from 'node:crypto';
import type { AuditFeedPage, AuditRecord } from '@makegood/contracts';
import { Ajv, type ValidateFunction } from 'ajv';
import addFormats from 'ajv-formats';
import type { ApiClient } from './api-client.js';
import { bodyOf } from './http.js';

/** Follows a shop's trail over HTTP, as a dashboard would. */
export class FeedReader {
  readonly records: AuditRecord[] = [];
  cursor = '0';

  constructor(private readonly api: ApiClient) {}

  async catchUp(limit = 200): Promise<AuditRecord[]> {
    let page: AuditFeedPage;
    do {
      const path = `/v1/audit/records?limit=${limit}&cursor=${this.cursor}`;
      page = await bodyOf(this.api.request<AuditFeedPage>('GET', path, { as: 'auditor' }));
      this.records.push(...page.items);
      this.cursor = page.resumeCursor;
    } while (page.nextCursor !== null);
    return this.records;
  }
}

/** By the recipe in docs/dashboards.md. */
export function hashOf(record: AuditRecord): string {
  const { chainposition, chainhash: _chainhash, chainprevious, ...event } = record;
  const sealed = `${chainprevious}\n${chainposition}\n${JSON.stringify(event)}`;
  return createHash('sha256').update(sealed).digest('hex');
}

interface Document {
  channels: Record<string, { messages: Record<string, { name: string; payload: object }> }>;
  components: object;
}

/** Gives a function that lists what the AsyncAPI document finds wrong with a message. */
export function checkerOf({ channels, components }: Document, channel: string) {
  const ajv = addFormats(new Ajv({ strict: false }));
  const compiled = new Map<string, ValidateFunction>();
  return (name: string, value: unknown): string[] => {
    const message = Object.values(channels[channel]!.messages).find((one) => one.name === name);
    if (!message) return [`${name} is not described`];
    const validate = compiled.get(name) ?? ajv.compile({ ...message.payload, components });
    compiled.set(name, validate);
    return validate(value) ? [] : [`${name}: ${ajv.errorsText(validate.errors)}`];
  };
}
