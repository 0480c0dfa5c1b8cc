// A shop's admin chooses an endpoint's URL, and must not reach the operator's network through it.
import { Resolver } from 'node:dns/promises';
import { isIP } from 'node:net';
import ipaddr from 'ipaddr.js';

type Address = ipaddr.IPv4 | ipaddr.IPv6;

/** Gives a name's addresses, or none. */
export type Resolve = (host: string) => Promise<string[]>;

export type Verdict = { addresses: string[] } | { refusal: string };

/** The rest of IPv6 is unassigned, local, or a way to write an IPv4 address. */
const globalIpv6 = ipaddr.parseCIDR('2000::/3');

function isPublic(address: Address): boolean {
  return address.range() === 'unicast' && (address.kind() === 'ipv4' || address.match(globalIpv6));
}

/** Not `dns.lookup`, whose few threads one endpoint's slow name server could hold for everyone. */
async function askDns(host: string): Promise<string[]> {
  if (host === 'localhost') return ['127.0.0.1'];
  const resolver = new Resolver({ timeout: 2000, tries: 2 });
  const answers = await Promise.allSettled([resolver.resolve4(host), resolver.resolve6(host)]);
  return answers.flatMap((answer) => (answer.status === 'fulfilled' ? answer.value : []));
}

export class AddressGuard {
  private readonly allowed: [Address, number][];

  /** `allowedRanges` are the operator's, in CIDR notation. */
  constructor(
    allowedRanges: string[],
    private readonly resolve: Resolve = askDns,
  ) {
    this.allowed = allowedRanges.map((range) => ipaddr.parseCIDR(range));
  }

  /** Connect to the addresses that it gives and no other: a name can change its answer. */
  async check(url: URL): Promise<Verdict> {
    if (url.username || url.password) return { refusal: 'must not hold a user name or password' };

    const host = url.hostname.replace(/^\[|\]$/g, '');
    const addresses = isIP(host) ? [host] : await this.resolve(host);
    const unlisted = addresses
      .map((address) => ipaddr.parse(address))
      .filter((address) => !this.isAllowed(address));
    if (!unlisted.every(isPublic)) {
      // It does not name the address, which would map the operator's network for whoever asks.
      return {
        refusal:
          'leads to a private or reserved address; the operator can allow it in MAKEGOOD_WEBHOOK_ALLOWED_RANGES',
      };
    }
    if (unlisted.length > 0 && url.protocol !== 'https:') return { refusal: 'must use https' };
    return { addresses };
  }

  private isAllowed(address: Address): boolean {
    return this.allowed.some((range) => range[0].kind() === address.kind() && address.match(range));
  }
}
