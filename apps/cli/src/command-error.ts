/** A failure whose message is all that the user needs. It is printed without a stack trace. */
export class CommandError extends Error {
  override readonly name: string = 'CommandError';
}

const plainErrors = new Set(['CommandError', 'ConfigError', 'SetupError']);

/** By name, so that a quick command need not load the packages that define the others. */
export function isForTheUser(error: unknown): error is Error {
  return error instanceof Error && plainErrors.has(error.name);
}
