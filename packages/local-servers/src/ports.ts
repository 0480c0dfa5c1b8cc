import { connect, createServer } from 'node:net';
import { SetupError } from './setup.js';

export const loopback = '127.0.0.1';

// Below the range that systems hand to outgoing connections, one of which could otherwise take a
// port while its process restarts. Each process begins in a block of its own, so that stacks
// which start at the same moment do not pick the same ports.
const firstPort = 11_000;
const portCount = 21_000;
const blockSize = 20;
let cursor = process.pid * blockSize;

/** The reason why the port cannot be listened on, if there is one. */
function listenError(port: number): Promise<NodeJS.ErrnoException | undefined> {
  return new Promise((resolve) => {
    const server = createServer().once('error', resolve);
    server.listen(port, loopback, () => server.close(() => resolve(undefined)));
  });
}

export async function freePort(): Promise<number> {
  for (let tried = 0; tried < portCount; tried += 1) {
    const port = firstPort + (cursor % portCount);
    cursor += 1;
    if (!(await listenError(port))) return port;
  }
  throw new SetupError(`No port can be listened on at ${loopback}.`);
}

export async function requireFreePort(port: number, advice: string): Promise<void> {
  const error = await listenError(port);
  if (!error) return;
  const cause = error.code === 'EADDRINUSE' ? 'is in use' : `cannot be opened (${error.code})`;
  throw new SetupError(`Port ${port} ${cause}; ${advice}.`);
}

/** Sends a request and gives back the start of the answer, or nothing when there is none. */
export function exchange(port: number, request: string): Promise<string> {
  return new Promise((resolve) => {
    let answer = '';
    const socket = connect({ port, host: loopback, timeout: 2000 }, () => socket.write(request));
    socket.on('data', (data) => {
      answer = data.toString();
      socket.destroy();
    });
    socket.on('timeout', () => socket.destroy());
    socket.on('error', () => socket.destroy());
    socket.on('close', () => resolve(answer));
  });
}
