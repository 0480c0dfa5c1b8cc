// Amounts as a shop writes them: in major units, as a YAML number or as text.
import { minorUnitDigits, parseMajorUnits, toMajorUnits } from '@makegood/money';
import { z } from 'zod';

export const amountSchema = z.union([z.string(), z.number()], 'must be an amount, such as 100.00');

export const currencyCodeSchema = z
  .string()
  .regex(/^[A-Z]{3}$/, 'must be a currency code in capitals, such as USD');

export function perCurrency<Value extends z.ZodType>(
  value: Value,
): z.ZodRecord<z.ZodString, Value> {
  return z.record(currencyCodeSchema, value, {
    error: ({ code }) =>
      code === 'invalid_key' ? 'must be a currency code in capitals, such as USD' : undefined,
  });
}

/** In minor units. A mistake is reported at `path`, and gives 0. */
export function readAmount(
  amount: string | number,
  currency: string,
  context: Pick<z.RefinementCtx, 'addIssue'>,
  path: PropertyKey[],
): number {
  const amountMinor = parseMajorUnits(String(amount), currency);
  // Beyond 15 digits, the number that YAML read may not be the one that was written.
  if (amountMinor !== null && (typeof amount === 'string' || amountMinor < 1e15))
    return amountMinor;

  const digits = minorUnitDigits(currency);
  const example = toMajorUnits(1500 * 10 ** digits, currency);
  const rule = `no sign or thousands separator, at most ${digits} decimals and 15 digits`;
  context.addIssue({
    code: 'custom',
    path,
    message: `must be written like ${example}, with ${rule}`,
  });
  return 0;
}
