/** Up to two significant digits, as a person would write a limit. */
function roundUp(value: number): number {
  const nearest = Number(value.toPrecision(2));
  if (nearest >= value) return nearest;
  return Number((nearest + 10 ** (Math.floor(Math.log10(value)) - 1)).toPrecision(2));
}

/** Round numbers that split the values into about that many equal parts. The last is above all. */
export function roundSteps(values: number[], parts: number): number[] {
  const sorted = Float64Array.from(values).sort();
  const steps = Array.from({ length: parts }, (_, part) => {
    const value = sorted[Math.ceil(((part + 1) / parts) * sorted.length) - 1];
    return value === undefined ? [] : roundUp(value);
  });
  return [...new Set(steps.flat())];
}
