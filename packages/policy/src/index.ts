export { decide } from './decide.js';
export { policyFileSchema } from './policy-file.js';
export { historyDays, parsePolicy, type Policy } from './policy.js';
