import { freePort, loopback, requireFreePort } from '@makegood/local-servers';
import { listeners, type Place, type Places } from './places.js';

const sandboxPortOffset = 10;

function at(port: number): Place {
  return { host: loopback, listenHost: loopback, port };
}

export async function freePlace(taken: number[] = []): Promise<Place> {
  for (;;) {
    const port = await freePort();
    if (!taken.includes(port)) return at(port);
  }
}

/** Only the public port is insisted on. The sandbox takes the port ten above it, when it can. */
export async function localPlaces(publicPort: number): Promise<Places> {
  const places: Partial<Places> = {};
  if (publicPort !== 0) {
    await requireFreePort(publicPort, 'stop what uses it, or choose another with --port');
    places.console = at(publicPort);
    const sandboxPort = publicPort + sandboxPortOffset;
    places.sandbox = await requireFreePort(sandboxPort, '').then(
      () => at(sandboxPort),
      () => undefined,
    );
  }
  const taken = Object.values(places).flatMap((place) => place?.port ?? []);
  for (const listener of listeners) places[listener] ??= await freePlace(taken);
  return places as Places;
}
