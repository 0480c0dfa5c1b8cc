import { parseEnvironment } from '@makegood/contracts';
import { databaseRoles, provisionDatabase, type PerRole } from '@makegood/local-servers';
import { z } from 'zod';
import type { Variables } from './operator-files.js';
import { variableName, type Environment } from './plan.js';

function passwordVariable(role: string): string {
  return `MAKEGOOD_PASSWORD_${variableName(role)}`;
}

export function provisionEnvironment(adminUrl: string, passwords: PerRole): Environment {
  const entries = databaseRoles.map((role) => [passwordVariable(role), passwords[role]] as const);
  return { MAKEGOOD_DATABASE_URL: adminUrl, ...Object.fromEntries(entries) };
}

export function provisionFromEnvironment(variables: Variables): Promise<PerRole> {
  const password = z.string().min(16, 'must be at least 16 characters long');
  const shape = databaseRoles.map((role) => [passwordVariable(role), password] as const);
  const schema = z.object({ MAKEGOOD_DATABASE_URL: z.string(), ...Object.fromEntries(shape) });
  const { MAKEGOOD_DATABASE_URL } = parseEnvironment(schema, variables);
  const passwords = databaseRoles.map((role) => [role, variables[passwordVariable(role)]]);
  return provisionDatabase(MAKEGOOD_DATABASE_URL, Object.fromEntries(passwords) as PerRole);
}
