import type { Variables } from './operator-files.js';
import type { Environment } from './plan.js';

/** OpenTelemetry's standard variables, which every service gets as the operator has set them. */
export function telemetryIn(variables: Variables): Environment {
  const given = Object.entries(variables).filter(
    ([name, value]) => name.startsWith('OTEL_') && value,
  );
  return Object.fromEntries(given) as Environment;
}
