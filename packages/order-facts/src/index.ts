export * from './matched-request.js';
export * from './merge-facts.js';
export * from './ownership.js';
export * from './requested-items.js';
