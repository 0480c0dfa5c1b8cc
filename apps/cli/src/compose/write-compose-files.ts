import { chmodSync, mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { serviceNames } from '@makegood/contracts';
import { roleUrls, writePrivateFile } from '@makegood/local-servers';
import { CommandError } from '../command-error.js';
import { connectionFile } from '../connection.js';
import { openFolder } from '../stack/data-folder.js';
import { readOperatorFile, readVariables } from '../stack/operator-files.js';
import type { Place, Places } from '../stack/places.js';
import {
  connectionOf,
  consoleEnvironment,
  sandboxProviderEnvironment,
  sandboxShopEnvironment,
  serviceEnvironment,
  type Environment,
  type Plan,
} from '../stack/plan.js';
import { provisionEnvironment } from '../stack/provisioning.js';
import { keepIn, loadSecrets, randomSecret } from '../stack/secrets.js';
import { withFilesAt } from '../stack/shop-files.js';
import { loadShops, shopsYaml, type Shops, type ShopsSource } from '../stack/shops.js';
import { telemetryIn } from '../stack/telemetry.js';

export interface ComposeRequest extends ShopsSource {
  out: string;
  secrets?: string;
}

function container(host: string, port = 4000): Place {
  return { host, listenHost: '0.0.0.0', port };
}

/** Binding a name that only one network knows keeps the port off the container's other networks. */
function onOneNetwork(alias: string, port: number): Place {
  return { host: alias, listenHost: alias, port };
}

/** As docker-compose.yml names them. */
const places: Places = {
  intake: container('intake'),
  'order-reader': container('order-reader'),
  'policy-engine': container('policy-engine'),
  approval: container('approval'),
  'refund-executor': container('refund-executor'),
  audit: container('audit'),
  console: container('console'),
  sandbox: container('sandbox', 4010),
  provider: onOneNetwork('provider-wire', 4020),
  steering: onOneNetwork('provider-steering', 4021),
};

/** Compose takes what stands between single quotes as it is, with no `$` expanded. */
function envFile(environment: Environment): string {
  const lines = Object.entries(environment).map(([name, value]) => {
    if (!/['\r\n]|\\$/.test(value)) return `${name}='${value}'\n`;
    throw new CommandError(`${name} holds a quote, a line break or a final backslash; change it.`);
  });
  return lines.join('');
}

/** Readable by the containers' user. These files name secrets, and hold none. */
function writeConfig(folder: string, { definitions }: Shops): void {
  mkdirSync(folder, { recursive: true });
  chmodSync(folder, 0o755);
  const write = (name: string, content: string | Buffer): string => {
    writeFileSync(path.join(folder, name), content);
    chmodSync(path.join(folder, name), 0o644);
    return name;
  };
  const shops = definitions.map((shop) =>
    withFilesAt(shop, (file, copyName) => write(copyName, readOperatorFile(file))),
  );
  write('shops.yaml', shopsYaml(shops));
}

/** Writes one file of settings for each container. Secrets made earlier are kept. */
export function writeComposeFiles(request: ComposeRequest): void {
  const folder = openFolder(request.out);
  const secrets = loadSecrets(folder);
  const fresh = { postgres: randomSecret(), redis: randomSecret() };
  const passwords = keepIn(path.join(folder, 'server-passwords.json'), fresh);
  const variables = readVariables(request.secrets);
  const shops = loadShops(request, { secrets, places, variables });

  const databaseUrl = `postgres://postgres:${passwords.postgres}@postgres:5432/makegood`;
  const plan: Plan = {
    profile: 'full',
    sandbox: !request.config,
    configFile: '/etc/makegood/shops.yaml',
    places,
    secrets,
    shops,
    webhookRanges: variables.MAKEGOOD_WEBHOOK_ALLOWED_RANGES,
    telemetry: telemetryIn(variables),
    servers: {
      databaseUrl,
      roleUrls: roleUrls(databaseUrl, secrets.databasePasswords),
      queueUrl: `redis://:${passwords.redis}@redis:6379`,
      kafkaBrokers: ['kafka:9092'],
      namespace: 'makegood',
    },
  };

  const environments: Record<string, Environment> = {
    postgres: { POSTGRES_PASSWORD: passwords.postgres },
    // The name under which redis-cli, in the health check, looks for it.
    redis: { REDISCLI_AUTH: passwords.redis },
    provision: provisionEnvironment(databaseUrl, secrets.databasePasswords),
    console: consoleEnvironment(plan),
    sandbox: sandboxShopEnvironment(plan),
    provider: sandboxProviderEnvironment(plan),
    ...Object.fromEntries(serviceNames.map((name) => [name, serviceEnvironment(name, plan)])),
  };
  for (const [name, environment] of Object.entries(environments)) {
    writePrivateFile(path.join(folder, `${name}.env`), envFile(environment));
  }
  writeConfig(path.join(folder, 'config'), shops);
  writePrivateFile(connectionFile(folder), `${JSON.stringify(connectionOf(plan), null, 2)}\n`);
}
