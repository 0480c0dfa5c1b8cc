import type { ItemSelection } from '@makegood/contracts';
import { allocate, less, roundDown, smaller, sum } from './allocation.js';
import { explainLine, explainPayment, explainShipping, type QuotedLine } from './arithmetic.js';
import { describeMoney } from './currency.js';
import { quantitiesByLine, remainingQuantities, repaidSoFar } from './earlier-refunds.js';
import { worthOf, worthOfUnits } from './order-worth.js';
import { balancesOf, totalCaptured, type Balances } from './payment-balances.js';
import type { PricedOrder } from './priced-order.js';
import {
  refuse,
  refuseDuringDispute,
  refuseIfTooLarge,
  stepOf,
  type QuoteResult,
} from './quote-result.js';

export interface QuoteRequest {
  items: ItemSelection;
  includeShipping: boolean;
  /** Kept back from the lines, never from shipping. From 0 to 100, read to four decimals. */
  restockingFeePercent?: number | undefined;
  /** The provider moves this currency only in multiples of this many minor units. */
  stepMinor?: number | undefined;
}

/** What a request is worth, before the payments have their say. */
interface Valuation {
  lines: QuotedLine[];
  shipping: bigint;
  fee: bigint;
  due: bigint;
  arithmetic: string[];
}

function refuseUnavailable(
  wanted: Map<string, number>,
  remaining: Map<string, number>,
): QuoteResult | null {
  for (const [lineId, quantity] of wanted) {
    const left = remaining.get(lineId);
    if (left === undefined) return refuse('unknown_line', `The order has no line ${lineId}.`);
    if (left === 0) return refuse('already_refunded', `Line ${lineId} is already refunded.`);
    if (quantity > left) {
      const message = `Line ${lineId} has ${left} left to refund, not ${quantity}.`;
      return refuse('too_many_units', message);
    }
  }
  return null;
}

/** Rounded down, in the customer's favour. */
function restockingFee(goods: bigint, percent: number, step: bigint): bigint {
  if (!(percent >= 0 && percent <= 100)) {
    throw new RangeError(`restockingFeePercent must be from 0 to 100, not ${percent}.`);
  }
  const millionths = BigInt(Math.round(percent * 10_000));
  return roundDown((goods * millionths) / 1_000_000n, step);
}

function value(
  order: PricedOrder,
  request: QuoteRequest,
  units: { wanted: Map<string, number>; remaining: Map<string, number> },
  captured: bigint,
): Valuation {
  const { currency } = order;
  const step = stepOf(request.stepMinor);
  const worth = worthOf(order, captured, step);
  const repaid = repaidSoFar(order, worth, step);

  const lines = worth.lines.flatMap((paid): QuotedLine[] => {
    const { id, quantity: ordered } = paid.line;
    const quantity = units.wanted.get(id);
    if (quantity === undefined) return [];
    const refundedUnits = ordered - (units.remaining.get(id) ?? 0);
    const due = worthOfUnits(paid, refundedUnits, quantity, step);
    const leftOfLine = roundDown(less(paid.worth, repaid.lines.get(id) ?? 0n), step);
    return [{ paid, refundedUnits, quantity, due, amount: smaller(due, leftOfLine) }];
  });
  const arithmetic = lines.flatMap((line) => explainLine(currency, line));

  const goods = sum(lines.map(({ amount }) => amount));
  const percent = request.restockingFeePercent ?? 0;
  const fee = restockingFee(goods, percent, step);
  if (fee > 0n) {
    const basis = `${percent}% of ${describeMoney(goods, currency)}`;
    arithmetic.push(`Restocking fee: ${basis} = ${describeMoney(fee, currency)}, kept back.`);
  }

  let shipping = 0n;
  if (request.includeShipping && worth.shipping.exact > 0n) {
    shipping = roundDown(worth.shipping.worth - repaid.shipping, step);
    arithmetic.push(explainShipping(currency, worth.shipping, shipping));
  }

  return { lines, shipping, fee, due: goods - fee + shipping, arithmetic };
}

/** Each payment gets back its share, so a gift card's part never goes to a bank card. */
function drawOnPayments(
  currency: string,
  { lines, shipping, fee, due, arithmetic }: Valuation,
  { regular, unplaced }: Balances,
  step: bigint,
): QuoteResult {
  const money = (minor: bigint): string => describeMoney(minor, currency);
  const available = roundDown(less(sum(regular.map(({ left }) => left)), unplaced), step);
  if (available === 0n) return refuse('nothing_left', 'Nothing is left of the payments.');

  const amount = smaller(due, available);
  const shares = allocate(amount, regular, ({ left }) => left, step);
  const elsewhere =
    unplaced > 0n ? ` after ${money(unplaced)} went back on payments not in the order` : '';
  const conclusion =
    amount < due
      ? `Refund: ${money(due)} is due, capped at the ${money(amount)} left of the payments${elsewhere}.`
      : `Refund: ${money(amount)}.`;

  return {
    ok: true,
    quote: {
      amountMinor: Number(amount),
      currency,
      lines: lines.map((line) => ({
        lineId: line.paid.line.id,
        quantity: line.quantity,
        amountMinor: Number(line.amount),
      })),
      shippingMinor: Number(smaller(shipping, amount)),
      feeMinor: Number(fee),
      payments: shares
        .filter(([, share]) => share > 0n)
        .map(([{ id }, share]) => ({ id, amountMinor: Number(share) })),
      arithmetic: [
        ...arithmetic,
        conclusion,
        ...shares.map(([payment, share]) => explainPayment(currency, payment, share)),
      ],
    },
  };
}

/** What to pay back for some or all of an order's units, and to which payments. */
export function quoteRefund(order: PricedOrder, request: QuoteRequest): QuoteResult {
  const step = stepOf(request.stepMinor);
  const remaining = remainingQuantities(order);
  const wanted =
    request.items === 'all'
      ? new Map([...remaining].filter(([, left]) => left > 0))
      : quantitiesByLine(request.items);

  const refusal = refuseDuringDispute(order) ?? refuseUnavailable(wanted, remaining);
  if (refusal) return refusal;

  const balances = balancesOf(order, step);
  const valuation = value(order, request, { wanted, remaining }, totalCaptured(balances.regular));
  if (valuation.due === 0n) {
    return request.items === 'all' && wanted.size === 0 && order.lines.length > 0
      ? refuse('already_refunded', 'Every line is already refunded.')
      : refuse('nothing_to_refund', 'What was asked for comes to nothing.');
  }

  return (
    refuseIfTooLarge(valuation.due + valuation.fee) ??
    drawOnPayments(order.currency, valuation, balances, step)
  );
}
