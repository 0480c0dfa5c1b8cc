import type { Period } from '@makegood/contracts';
import { OutboundError } from '@makegood/outbound';
import Stripe from 'stripe';
import type { z } from 'zod';
import type {
  Instruction,
  PaymentProvider,
  ProviderPayment,
  ProviderRefund,
  SendAnswer,
  Transaction,
} from './payment-provider.js';
import { fromStripeAmount, stripeStepMinor, toStripeAmount } from './stripe-amounts.js';
import { answerToFailedSend, failedRead, isMissingPayment } from './stripe-errors.js';
import { markToMetadata } from './stripe-metadata.js';
import {
  stripeDisputeSchema,
  stripePageOf,
  stripePaymentSchema,
  stripeRefundSchema,
  stripeTransactionSchema,
} from './stripe-objects.js';

export interface StripeSettings {
  apiKey: string;
  url: string | undefined;
  orderMetadataKey: string;
  timeoutMs: number;
  keyLifetimeMs: number;
  /** Resolves when the rate limit allows one more read. */
  awaitTurn: () => Promise<void>;
}

type PageRequest = (page: { limit: number; starting_after?: string }) => Promise<unknown>;

const refundPageSchema = stripePageOf(stripeRefundSchema);
const disputePageSchema = stripePageOf(stripeDisputeSchema);

function addressOf(url: string | undefined): Stripe.StripeConfig {
  if (url === undefined) return {};
  const { hostname, port, protocol } = new URL(url);
  const isPlain = protocol === 'http:';
  return {
    host: hostname,
    port: port || (isPlain ? 80 : 443),
    protocol: isPlain ? 'http' : 'https',
  };
}

/** The SDK can resolve with an error's body, and its timeout does not cover a slow body. */
async function checkedAnswer<T>(
  request: Promise<unknown>,
  schema: z.ZodType<T>,
  timeoutMs: number,
): Promise<T> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<never>((_, reject) => {
    const giveUp = (): void =>
      reject(new OutboundError('Stripe did not answer in time', 'timeout'));
    timer = setTimeout(giveUp, timeoutMs);
  });
  const answer = await Promise.race([request, late]).finally(() => clearTimeout(timer));
  const result = schema.safeParse(answer);
  if (result.success) return result.data;
  throw new OutboundError('Stripe gave an answer of an unexpected shape', 'invalid_answer');
}

/** Refunds PaymentIntents, through the official SDK. */
export class StripeProvider implements PaymentProvider {
  readonly keyLifetimeMs: number;
  private readonly stripe: Stripe;

  constructor(private readonly settings: StripeSettings) {
    this.keyLifetimeMs = settings.keyLifetimeMs;
    this.stripe = new Stripe(settings.apiKey, {
      ...addressOf(settings.url),
      // With its default client the SDK resends after a reset even when told never to retry.
      httpClient: Stripe.createFetchHttpClient(),
      maxNetworkRetries: 0,
      timeout: settings.timeoutMs,
      telemetry: false,
    });
  }

  stepMinor(currency: string): number {
    return stripeStepMinor(currency);
  }

  prepare({ paymentId, amountMinor, currency, duplicateCharge, mark }: Instruction): string {
    const request: Stripe.RefundCreateParams = {
      payment_intent: paymentId,
      amount: toStripeAmount(amountMinor, currency),
      reason: duplicateCharge ? 'duplicate' : 'requested_by_customer',
      metadata: markToMetadata(mark),
    };
    return JSON.stringify(request);
  }

  async send(request: string, idempotencyKey: string, timeoutMs: number): Promise<SendAnswer> {
    try {
      const parameters = JSON.parse(request) as Stripe.RefundCreateParams;
      if (!Number.isSafeInteger(parameters.amount)) return { kind: 'refused', code: 'no_amount' };
      const sent = this.stripe.refunds.create(parameters, { idempotencyKey, timeout: timeoutMs });
      return { kind: 'receipt', refund: await checkedAnswer(sent, stripeRefundSchema, timeoutMs) };
    } catch (error) {
      return answerToFailedSend(error);
    }
  }

  async lookUp(paymentId: string): Promise<ProviderRefund[]> {
    try {
      return await this.refundsOf(paymentId);
    } catch (error) {
      throw failedRead(error);
    }
  }

  async readPayment(id: string): Promise<ProviderPayment> {
    try {
      const payment = await this.read(
        () => this.stripe.paymentIntents.retrieve(id, { expand: ['latest_charge'] }),
        stripePaymentSchema,
      );
      const listDisputes: PageRequest = (page) =>
        this.stripe.disputes.list({ payment_intent: id, ...page });
      const neverDisputed = payment.latest_charge?.disputed === false;
      return {
        id,
        found: true,
        orderId: payment.metadata[this.settings.orderMetadataKey]?.slice(0, 255) || null,
        capturedMinor: fromStripeAmount(payment.amount_received, payment.currency),
        currency: payment.currency,
        refunds: await this.refundsOf(id),
        disputes: neverDisputed ? [] : await this.allPages(listDisputes, disputePageSchema),
      };
    } catch (error) {
      if (!isMissingPayment(error)) throw failedRead(error);
      const nothing = {
        orderId: null,
        capturedMinor: 0,
        currency: null,
        refunds: [],
        disputes: [],
      };
      return { id, found: false, ...nothing };
    }
  }

  async readTransaction(id: string): Promise<Transaction | undefined> {
    const expanding = (path: string): Promise<Transaction> =>
      this.read(
        () => this.stripe.paymentIntents.retrieve(id, { expand: [path] }),
        stripeTransactionSchema,
      );
    try {
      return await expanding('latest_charge.balance_transaction').catch((error: unknown) => {
        // A restricted key may not read the balance. Only the settlement is then unknown.
        if (error instanceof Stripe.errors.StripePermissionError) return expanding('latest_charge');
        throw error;
      });
    } catch (error) {
      if (isMissingPayment(error)) return undefined;
      throw failedRead(error);
    }
  }

  async listRefunds({ from, to }: Period): Promise<ProviderRefund[]> {
    const created = {
      gte: Math.floor(Date.parse(from) / 1000),
      lt: Math.ceil(Date.parse(to) / 1000),
    };
    try {
      const list: PageRequest = (page) => this.stripe.refunds.list({ created, ...page });
      return await this.allPages(list, refundPageSchema);
    } catch (error) {
      throw failedRead(error);
    }
  }

  private refundsOf(paymentId: string): Promise<ProviderRefund[]> {
    const list: PageRequest = (page) =>
      this.stripe.refunds.list({ payment_intent: paymentId, ...page });
    return this.allPages(list, refundPageSchema);
  }

  private async read<T>(request: () => Promise<unknown>, schema: z.ZodType<T>): Promise<T> {
    await this.settings.awaitTurn();
    return checkedAnswer(request(), schema, this.settings.timeoutMs);
  }

  /** Paged here rather than by the SDK, so that each page is checked and waits its turn. */
  private async allPages<Entry extends { id: string }>(
    request: PageRequest,
    schema: z.ZodType<{ data: Entry[]; has_more: boolean }>,
  ): Promise<Entry[]> {
    const entries: Entry[] = [];
    for (;;) {
      const after = entries.at(-1)?.id;
      const page = await this.read(() => request({ limit: 100, starting_after: after }), schema);
      entries.push(...page.data);
      if (!page.has_more) return entries;
      if (entries.at(-1)?.id === after) {
        throw new OutboundError('Stripe gave a list that does not end', 'invalid_answer');
      }
    }
  }
}
