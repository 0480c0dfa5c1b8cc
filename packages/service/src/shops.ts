import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import {
  ConfigError,
  parseYamlFile,
  secretVariablesOf,
  shopsConfigSchema,
  type Role,
  type SecretReference,
  type ServiceName,
  type Shop,
} from '@makegood/contracts';

/** Whoever presented a token. */
export interface Caller {
  shop: Shop;
  name: string;
  role: Role;
}

export function sha256(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}

export function readConfigFile(setting: string, file: string): Buffer {
  try {
    return readFileSync(file);
  } catch (error) {
    const cause = (error as NodeJS.ErrnoException).code ?? 'unknown cause';
    throw new ConfigError(`${setting}: cannot read ${file} (${cause})`);
  }
}

/** The installation's shops, with the secrets that this service may hold and no others. */
export class Shops {
  private readonly byId: Map<string, Shop>;
  private readonly callers = new Map<string, Caller>();

  private constructor(
    readonly all: Shop[],
    private readonly folder: string,
    private readonly secrets: Map<string, string>,
  ) {
    this.byId = new Map(all.map((shop) => [shop.id, shop]));
    for (const shop of all) {
      for (const { sha256: hash, name, role } of shop.tokens) {
        this.callers.set(hash, { shop, name, role });
      }
    }
  }

  static load(service: ServiceName, file: string, variables: NodeJS.ProcessEnv): Shops {
    const config = parseYamlFile(file, readConfigFile('MAKEGOOD_CONFIG', file), shopsConfigSchema);
    const names = secretVariablesOf(service, config);
    const secrets = new Map(names.map((name) => [name, variables[name]?.trim() ?? '']));
    const missing = names.filter((name) => !secrets.get(name));
    if (missing.length > 0) {
      throw new ConfigError(
        missing.map((name) => `${name}: is not set, and ${file} names it`).join('\n'),
      );
    }
    return new Shops(config.shops, path.dirname(file), secrets);
  }

  find(id: string): Shop | undefined {
    return this.byId.get(id);
  }

  get(id: string): Shop {
    const shop = this.find(id);
    if (!shop) throw new Error(`The shop ${id} is not configured`);
    return shop;
  }

  secret({ variable }: SecretReference): string {
    const secret = this.secrets.get(variable);
    if (secret === undefined) throw new Error(`${variable} belongs to another service`);
    return secret;
  }

  /** A path in the shops' file is relative to that file. */
  resolvePath(file: string): string {
    return path.resolve(this.folder, file);
  }

  /** Found by hash, so the time that it takes says nothing about a token. */
  callerWith(token: string): Caller | undefined {
    return this.callers.get(sha256(token));
  }
}
