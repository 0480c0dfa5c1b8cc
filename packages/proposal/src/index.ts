export * from './approvals.js';
export * from './erasure.js';
export * from './gate-answers.js';
export * from './news.js';
export * from './proposal.js';
export * from './reviews.js';
