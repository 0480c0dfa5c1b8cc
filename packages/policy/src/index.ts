export { decide } from './decide.js';
export { runExample } from './examples.js';
export { policyFileSchema, policyJsonSchema } from './policy-file.js';
export { historyDays, parsePolicy, parsePolicyFile, type Policy } from './policy.js';
