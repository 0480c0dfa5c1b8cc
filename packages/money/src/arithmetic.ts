// The sentences of a quote. Events carry them, so they hold ids and numbers and never a name.
import { describeMoney } from './currency.js';
import type { LineWorth, OrderWorth } from './order-worth.js';
import type { PaymentBalance } from './payment-balances.js';

type Term = [sign: 'less' | 'plus', amount: bigint, label: string];

/** Terms of zero are left out. */
function terms(currency: string, all: Term[]): string {
  return all
    .filter(([, amount]) => amount > 0n)
    .map(([sign, amount, label]) => `, ${sign} ${describeMoney(amount, currency)} ${label}`)
    .join('');
}

function rounding({ exact, worth }: { exact: bigint; worth: bigint }): Term {
  return worth < exact ? ['less', exact - worth, 'rounding'] : ['plus', worth - exact, 'rounding'];
}

export interface QuotedLine {
  paid: LineWorth;
  refundedUnits: number;
  quantity: number;
  /** The units' share of the line. */
  due: bigint;
  /** Less than `due` where earlier refunds of the line paid more than their share. */
  amount: bigint;
}

export function explainLine(currency: string, quoted: QuotedLine): string[] {
  const { paid, refundedUnits, quantity, due, amount } = quoted;
  const { line } = paid;
  const money = (minor: bigint | number): string => describeMoney(minor, currency);

  const adjustments = terms(currency, [
    ['less', paid.ownDiscount, 'line discount'],
    ['less', paid.orderDiscount, "of the order's discount"],
    ['plus', paid.addedTax, 'tax'],
    rounding(paid),
  ]);
  const price = `${line.quantity} × ${money(line.unitPriceMinor)}`;
  const sentences = [`Line ${line.id}: ${price}${adjustments} = ${money(paid.worth)}.`];

  if (quantity < line.quantity) {
    const earlier = refundedUnits > 0 ? `, after ${refundedUnits} refunded earlier` : '';
    const units = `${quantity} of ${line.quantity} units${earlier}`;
    sentences.push(`Line ${line.id}: ${units} = ${money(due)}.`);
  }
  if (amount < due) {
    sentences.push(`Line ${line.id}: earlier refunds left only ${money(amount)} of it.`);
  }
  return sentences;
}

export function explainShipping(
  currency: string,
  shipping: OrderWorth['shipping'],
  amount: bigint,
): string {
  const adjustments = terms(currency, [
    ['plus', shipping.addedTax, 'tax'],
    rounding(shipping),
    ['less', shipping.worth - amount, 'refunded earlier'],
  ]);
  const price = describeMoney(shipping.price, currency);
  return `Shipping: ${price}${adjustments} = ${describeMoney(amount, currency)}.`;
}

export function explainPayment(currency: string, payment: PaymentBalance, share: bigint): string {
  const money = (minor: bigint): string => describeMoney(minor, currency);
  const { captured, refunded, lostInDisputes, left } = payment;
  const deductions = terms(currency, [
    ['less', refunded, 'refunded'],
    ['less', lostInDisputes, 'lost in disputes'],
    ['less', captured - refunded - lostInDisputes - left, 'that the provider cannot move'],
  ]);
  const balance = deductions === '' ? '' : `${deductions}, leaves ${money(left)}`;
  return `Payment ${payment.id}: ${money(captured)} captured${balance}; ${money(share)} goes back to it.`;
}
