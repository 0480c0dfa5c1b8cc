import { once } from 'node:events';
import path from 'node:path';
import { ConfigError, environments, parseEnvironment } from '@makegood/contracts';
import { pino } from 'pino';
import { createConsole } from './server.js';
import { loadWebApp } from './web-app.js';

const configErrorExitCode = 78;
const graceMs = 5000;

const log = pino({
  base: { service: 'console', pid: process.pid },
  timestamp: pino.stdTimeFunctions.isoTime,
  formatters: { level: (level) => ({ level }) },
});

async function serve(): Promise<void> {
  const settings = parseEnvironment(environments.console, process.env);
  log.level = settings.MAKEGOOD_LOG_LEVEL;
  const server = createConsole({
    log,
    webApp: loadWebApp(path.resolve(import.meta.dirname, '../web/dist')),
    sandboxUrl: settings.MAKEGOOD_SANDBOX_URL,
    serviceUrls: {
      intake: settings.MAKEGOOD_INTAKE_URL,
      'order-reader': settings.MAKEGOOD_ORDER_READER_URL,
      'policy-engine': settings.MAKEGOOD_POLICY_ENGINE_URL,
      approval: settings.MAKEGOOD_APPROVAL_URL,
      'refund-executor': settings.MAKEGOOD_REFUND_EXECUTOR_URL,
      audit: settings.MAKEGOOD_AUDIT_URL,
    },
  });
  await once(server.listen(settings.MAKEGOOD_PORT, settings.MAKEGOOD_HOST), 'listening');
  log.info({ port: settings.MAKEGOOD_PORT }, 'ready');

  const stop = (): void => {
    server.close();
    setInterval(() => server.closeIdleConnections(), 100).unref();
    // An event stream never ends by itself.
    setTimeout(() => server.closeAllConnections(), graceMs).unref();
  };
  process.once('SIGTERM', stop).once('SIGINT', stop);
}

try {
  await serve();
} catch (error) {
  log.fatal((error as Error).message);
  process.exitCode = error instanceof ConfigError ? configErrorExitCode : 1;
}
