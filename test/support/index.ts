export { ApiClient, webhookHeaders } from './api-client.js';
export { root, runCli } from './cli.js';
export { Conversation } from './conversation.js';
export { eventually } from './eventually.js';
export { anOrder, aTicket, daysAgo, type TestOrder } from './fixtures.js';
export { bodyOf, request, type Answer } from './http.js';
export { SandboxClient, type ProviderRefund } from './sandbox-client.js';
export {
  PrivateStack,
  sharedStack,
  Stack,
  stackTimeoutMs,
  startStack,
  testProfile,
} from './stack.js';
