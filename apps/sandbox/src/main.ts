import { setFlagsFromString } from 'node:v8';
import { ConfigError } from '@makegood/contracts';
import { pino } from 'pino';
import { readConfig } from './config.js';
import { startSandbox } from './start-sandbox.js';

// Left alone, V8 lets the heap grow to four times what is live, beside six services that need it.
setFlagsFromString('--heap-growing-percent=30');

const exitCodes = { failure: 1, config: 78 };

const log = pino({
  base: { service: 'sandbox', pid: process.pid },
  timestamp: pino.stdTimeFunctions.isoTime,
  formatters: { level: (level) => ({ level }) },
});

const stopRequested = new Promise<string>((resolve) => {
  process.on('SIGTERM', resolve);
  process.on('SIGINT', resolve);
});

try {
  const sandbox = await startSandbox(readConfig(process.env), log);
  log.info({ urls: sandbox.urls }, 'ready');
  const signal = await stopRequested;
  await sandbox.stop();
  log.info({ signal }, 'stopped');
  process.exit(0);
} catch (error) {
  if (error instanceof ConfigError) {
    log.fatal(error.message);
    process.exit(exitCodes.config);
  }
  log.fatal({ err: error }, 'the sandbox failed');
  process.exit(exitCodes.failure);
}
