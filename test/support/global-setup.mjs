import '../../scripts/typescript.mjs';

export default async function startSharedStack() {
  if (process.env.MAKEGOOD_TEST_CONNECTION) return;
  const { startStack } = await import('./stack.ts');
  globalThis.sharedStack = await startStack();
  process.env.MAKEGOOD_TEST_CONNECTION = globalThis.sharedStack.connectionFile;
}
