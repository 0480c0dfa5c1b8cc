// Sums are BigInt throughout this package: an amount times a weight soon passes 2^53.

export function sum(amounts: bigint[]): bigint {
  return amounts.reduce((total, amount) => total + amount, 0n);
}

export function smaller(a: bigint, b: bigint): bigint {
  return a < b ? a : b;
}

/** Subtracts, and stops at zero. */
export function less(amount: bigint, deduction: bigint): bigint {
  return amount > deduction ? amount - deduction : 0n;
}

export function roundDown(amount: bigint, step: bigint): bigint {
  return amount - (amount % step);
}

/**
 * Shares a total in proportion to weights, in whole steps, by largest remainder; the earlier part
 * wins a tie. The shares add up to the total rounded down to a step, unless every weight is zero.
 */
export function allocate<Part>(
  total: bigint,
  parts: Part[],
  weightOf: (part: Part) => bigint,
  step = 1n,
): [part: Part, share: bigint][] {
  const totalWeight = sum(parts.map(weightOf));
  if (total === 0n || totalWeight === 0n) return parts.map((part) => [part, 0n]);

  const totalSteps = total / step;
  const shares = parts.map((part) => {
    const scaled = totalSteps * weightOf(part);
    return { part, steps: scaled / totalWeight, remainder: scaled % totalWeight };
  });

  const spareSteps = Number(totalSteps - sum(shares.map(({ steps }) => steps)));
  if (spareSteps > 0) {
    const byRemainder = shares.toSorted((a, b) => Number(b.remainder - a.remainder));
    for (const share of byRemainder.slice(0, spareSteps)) share.steps += 1n;
  }

  return shares.map(({ part, steps }) => [part, steps * step]);
}
