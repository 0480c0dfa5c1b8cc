import { pino, type Logger } from 'pino';

/** Libraries hang requests, headers and bodies on their errors. None of that is logged. */
function describeError(thrown: unknown): Record<string, unknown> {
  if (!(thrown instanceof Error)) return { message: String(thrown) };
  const { name, message, code, stack } = thrown as NodeJS.ErrnoException;
  return { name, message, code, stack };
}

export function createLog(service: string, level = 'info'): Logger {
  return pino({
    level,
    base: { service, pid: process.pid },
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (label) => ({ level: label }) },
    serializers: { err: describeError },
  });
}
