/** Injects the service's validated environment, an `EnvironmentOf<Name>`. */
export const ENVIRONMENT = Symbol('environment');

/** Injects the service's pino logger. */
export const LOG = Symbol('log');
