import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { send, sendProblem, type Exchange } from './problem.js';

interface BuiltFile {
  headers: Record<string, string>;
  plain: Buffer;
  gzipped: Buffer;
}

/** By the path that each is served at. A request never reaches the disk. */
export type WebApp = Map<string, BuiltFile>;

const contentTypes = new Map([
  ['.html', 'text/html; charset=utf-8'],
  ['.js', 'text/javascript; charset=utf-8'],
  ['.css', 'text/css; charset=utf-8'],
  ['.txt', 'text/plain; charset=utf-8'],
  ['.svg', 'image/svg+xml'],
]);

const contentSecurityPolicy = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  // No string can become markup or script, even through a mistake in the app or a library.
  "require-trusted-types-for 'script'",
].join('; ');

function builtFile(served: string, plain: Buffer): BuiltFile {
  // An asset's name holds a hash of its content.
  const isAsset = served.startsWith('/assets/');
  const headers = {
    'content-type': contentTypes.get(path.extname(served)) ?? 'application/octet-stream',
    'cache-control': isAsset ? 'public, max-age=31536000, immutable' : 'no-cache',
    'content-security-policy': contentSecurityPolicy,
    'cross-origin-opener-policy': 'same-origin',
    'referrer-policy': 'same-origin',
    vary: 'accept-encoding',
  };
  return { headers, plain, gzipped: gzipSync(plain) };
}

/** Empty where the app has not been built, so that the API is served all the same. */
export function loadWebApp(folder: string): WebApp {
  if (!existsSync(folder)) return new Map();
  return new Map(
    readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .filter((name) => statSync(path.join(folder, name)).isFile())
      .map((name) => [`/${name}`, builtFile(`/${name}`, readFileSync(path.join(folder, name)))]),
  );
}

/** A mistyped API path or a missing file must get a 404, and never a page with a 200. */
export function isAppRoute(pathname: string): boolean {
  const isReserved = /^\/(v\d+|internal|health|metrics|sandbox|assets)(\/|$)/.test(pathname);
  return !isReserved && /^(\/[\w-]+)*\/?$/.test(pathname);
}

export function serveWebApp(exchange: Exchange, app: WebApp, pathname: string): void {
  const file = app.get(pathname) ?? app.get('/index.html');
  if (!file) return sendProblem(exchange, 503, 'The console is not built; run "npm run build".');

  const accepted = String(exchange.request.headers['accept-encoding']);
  const takesGzip = /\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))/i.test(accepted);
  if (!takesGzip) return send(exchange, 200, file.headers, file.plain);
  return send(exchange, 200, { ...file.headers, 'content-encoding': 'gzip' }, file.gzipped);
}
