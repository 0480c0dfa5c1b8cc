import { headerValues, type MailHeaders } from './headers.js';

/** Comments and quoted strings can hold text of the sender's choosing, such as "dmarc=pass". */
function withoutComments(value: string): string {
  return value.replace(/"[^"]{0,998}"/g, '').replace(/\([^()]{0,998}\)/g, ' ');
}

function resultsFail(value: string): boolean {
  const results = new Set<string>();
  for (const [, method, result] of withoutComments(value).matchAll(
    /(?:^|[;,\s])(dmarc|spf|dkim|compauth)\s{0,9}=\s{0,9}([a-z]{1,12})/g,
  )) {
    results.add(`${method}=${result}`);
  }
  const any = (...wanted: string[]): boolean => wanted.some((result) => results.has(result));

  if (any('dmarc=fail', 'dmarc=reject', 'dmarc=quarantine', 'compauth=fail')) return true;
  if (any('dmarc=pass')) return false;
  // Forwarding breaks SPF and lists break DKIM, so one failure is excused by the other's pass.
  const failed = any('spf=fail', 'spf=softfail', 'spf=hardfail', 'dkim=fail');
  return failed && !any('spf=pass', 'dkim=pass');
}

/**
 * Whether the receiving server found that the From address may be forged. A sender can add a
 * header that says "pass", so a failure in any one of them counts. No header means no suspicion.
 */
export function isSenderSuspect(headers: MailHeaders | null | undefined): boolean {
  const results = headerValues(headers, 'authentication-results');
  const spf = headerValues(headers, 'received-spf').map((value) => `spf=${value.slice(0, 20)}`);
  if (results.some(resultsFail)) return true;
  return spf.some((result) =>
    resultsFail([result, ...results.slice(0, 1).map((value) => value.slice(0, 2000))].join('; ')),
  );
}
