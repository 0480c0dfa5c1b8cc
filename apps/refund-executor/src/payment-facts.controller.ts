import { queries, type QueryRequest, type QueryResponse } from '@makegood/contracts';
import { Database } from '@makegood/messaging';
import { OutboundError } from '@makegood/outbound';
import { Allow } from '@makegood/service';
import { Body, Controller, HttpCode, Post } from '@nestjs/common';
import { LedgerStore } from './ledger/ledger-store.js';
import { loadLedger } from './ledger/ledger-tables.js';
import { observe } from './ledger/observation.js';
import { allDisputes, allRefunds, type Reading } from './ledger/order-ledger.js';
import { Gateways, type Gateway } from './provider/gateway.js';

async function readIfPossible(gateway: Gateway, ids: string[]): Promise<Reading[] | undefined> {
  try {
    return await gateway.readPayments(ids);
  } catch (error) {
    if (error instanceof OutboundError) return undefined;
    throw error;
  }
}

@Controller()
export class PaymentFactsController {
  constructor(
    private readonly database: Database,
    private readonly store: LedgerStore,
    private readonly gateways: Gateways,
  ) {}

  /** What it reads from the provider shapes the answer, and is not saved. */
  @Post(queries.paymentFacts.path)
  @HttpCode(200)
  @Allow('other_services')
  async answer(
    @Body({ schema: queries.paymentFacts.request }) query: QueryRequest<'paymentFacts'>,
  ): Promise<QueryResponse<'paymentFacts'>> {
    const gateway = this.gateways.of(query.shopId);
    const readings = query.askProvider
      ? await readIfPossible(gateway, query.paymentIds)
      : undefined;
    const stored = await loadLedger(this.database, query);
    const ledger = observe(stored, readings ?? [], this.store.clockFor(query.shopId));
    return {
      providerChecked: readings !== undefined,
      stepMinor: gateway.provider.stepMinor(query.currency),
      payments: ledger.readings.map(({ id, found, capturedMinor, currency }) => ({
        id,
        found,
        capturedMinor,
        currency,
      })),
      refunds: allRefunds(ledger),
      disputes: allDisputes(ledger),
    };
  }
}
