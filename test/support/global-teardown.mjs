export default async function removeSharedStack() {
  if (!globalThis.sharedStack) return;
  await globalThis.sharedStack.remove();
  delete globalThis.sharedStack;
  delete process.env.MAKEGOOD_TEST_CONNECTION;
}
