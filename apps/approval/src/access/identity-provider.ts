import { randomBytes } from 'node:crypto';
import type { Shop } from '@makegood/contracts';
import type { Configuration } from 'openid-client';

export interface Identity {
  subject: string;
  /** Null unless the provider has verified it. */
  email: string | null;
}

/** Ties the provider's answer to the browser that asked. It travels in a short-lived cookie. */
export interface Attempt {
  state: string;
  nonce: string;
  verifier: string;
}

const timeoutSeconds = 10;
const loopback = new Set(['127.0.0.1', 'localhost', '[::1]']);

export function newAttempt(): Attempt {
  const random = (): string => randomBytes(32).toString('base64url');
  return { state: random(), nonce: random(), verifier: random() };
}

/** A shop's OpenID Connect provider: the code flow, with PKCE. The library loads on first use. */
export class IdentityProvider {
  private configuration: Configuration | undefined;

  constructor(
    private readonly settings: NonNullable<Shop['sso']>,
    private readonly clientSecret: string,
    private readonly redirectUri: string,
  ) {}

  async signInUrl({ state, nonce, verifier }: Attempt): Promise<string> {
    const oidc = await import('openid-client');
    return oidc.buildAuthorizationUrl(await this.discover(), {
      redirect_uri: this.redirectUri,
      scope: 'openid email',
      code_challenge: await oidc.calculatePKCECodeChallenge(verifier),
      code_challenge_method: 'S256',
      state,
      nonce,
    }).href;
  }

  /** `query` is the callback's. Throws unless it is the provider's answer to this attempt. */
  async identityIn(query: string, { state, nonce, verifier }: Attempt): Promise<Identity> {
    const oidc = await import('openid-client');
    const configuration = await this.discover();
    const tokens = await oidc.authorizationCodeGrant(
      configuration,
      new URL(this.redirectUri + query),
      {
        expectedState: state,
        expectedNonce: nonce,
        pkceCodeVerifier: verifier,
      },
    );
    const claims = tokens.claims();
    if (!claims) throw new Error('The provider sent no ID token');
    const { email, email_verified: isVerified } =
      claims.email === undefined
        ? await oidc.fetchUserInfo(configuration, tokens.access_token, claims.sub)
        : claims;
    return {
      subject: `${claims.iss} ${claims.sub}`,
      email: typeof email === 'string' && isVerified === true ? email.toLowerCase() : null,
    };
  }

  private async discover(): Promise<Configuration> {
    const oidc = await import('openid-client');
    const issuer = new URL(this.settings.issuer);
    const execute = loopback.has(issuer.hostname) ? [oidc.allowInsecureRequests] : [];
    const authentication = oidc.ClientSecretBasic(this.clientSecret);
    this.configuration ??= await oidc.discovery(
      issuer,
      this.settings.clientId,
      undefined,
      authentication,
      {
        execute,
        timeout: timeoutSeconds,
      },
    );
    return this.configuration;
  }
}
