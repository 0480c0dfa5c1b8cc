const loops = ['all', 'exists', 'exists_one', 'filter', 'map'];

interface Node {
  op: string;
  args: unknown;
}

function isNode(part: unknown): part is Node {
  return typeof part === 'object' && part !== null && 'op' in part;
}

/** How many loops of a parsed condition lie inside each other. Each multiplies the time it takes. */
export function loopDepth(part: unknown): number {
  if (Array.isArray(part)) return Math.max(0, ...part.map(loopDepth));
  if (!isNode(part)) return 0;
  if (part.op !== 'rcall') return loopDepth(part.args);

  const [name, list, body] = part.args as [string, Node, Node[]];
  return Math.max(loopDepth(list), loopDepth(body) + (loops.includes(name) ? 1 : 0));
}
