export type { Logger } from 'pino';
export {
  Allow,
  bearerTokenOf,
  originOfRequest,
  Visitor,
  type Request,
  type Visit,
} from './access.js';
export { askService } from './ask-service.js';
export {
  controlsLock,
  ControlsCopy,
  controlsMigrations,
  holdControls,
  readControls,
  writeControls,
} from './controls.js';
export { ENVIRONMENT, LOG } from './injection.js';
export { Refusal } from './problem.js';
export { runService } from './run-service.js';
export { readConfigFile, sha256, Shops } from './shops.js';
export { pathIdSchema, positionOf, validated } from './validation.js';
