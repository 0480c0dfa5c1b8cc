import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';

export type Script<Body> = (body: Body, response: ServerResponse) => void;

export function answerWith(body: unknown, status = 200): Script<unknown> {
  return (_, response) => {
    response.writeHead(status, { 'content-type': 'application/json' });
    response.end(JSON.stringify(body));
  };
}

/** An outside server on loopback. A request gets the script whose cue its body contains. */
export class ScriptedVendor<Body> {
  readonly #scripts = new Map<string, Script<Body>>();
  readonly #requests: Body[] = [];
  readonly #server = createServer((request, response) => {
    void json(request).then((parsed) => {
      const body = parsed as Body;
      this.#requests.push(body);
      const cue = [...this.#scripts.keys()].findLast((key) => JSON.stringify(body).includes(key));
      (this.#scripts.get(cue ?? '') ?? answerWith({}, 503))(body, response);
    });
  });

  /** Gives the server's address. */
  async start(): Promise<string> {
    await once(this.#server.listen(0, '127.0.0.1'), 'listening');
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
  }

  stop(): void {
    this.#server.close().closeAllConnections();
  }

  on(cue: string, script: Script<Body>): void {
    this.#scripts.set(cue, script);
  }

  requestsWith(cue: string): Body[] {
    return this.#requests.filter((body) => JSON.stringify(body).includes(cue));
  }
}
