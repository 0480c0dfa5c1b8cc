import { serviceNames, type ServiceName, type ServicesHealth } from '@makegood/contracts';

export const servicesHealthPath = '/health/services';

const timeoutMs = 5000;
/** Anyone may ask, so the services are asked no more often than this. */
const keptMs = 2000;

async function healthAt(url: string): Promise<ServicesHealth[ServiceName]> {
  try {
    const signal = AbortSignal.timeout(timeoutMs);
    const answer = await fetch(new URL('/health/ready', url), { signal });
    await answer.body?.cancel();
    return answer.ok ? 'ready' : 'not_ready';
  } catch {
    return 'unreachable';
  }
}

/** It needs no session, since none can be checked while approval is down. */
export function healthCheckOf(urls: Record<ServiceName, string>): () => Promise<ServicesHealth> {
  let latest: Promise<ServicesHealth> | undefined;
  const check = async (): Promise<ServicesHealth> => {
    const each = serviceNames.map(async (name) => [name, await healthAt(urls[name])] as const);
    const health = Object.fromEntries(await Promise.all(each)) as ServicesHealth;
    setTimeout(() => (latest = undefined), keptMs).unref();
    return health;
  };
  return () => (latest ??= check());
}
