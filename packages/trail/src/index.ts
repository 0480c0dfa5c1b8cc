export { BundleCheck, type Trust, type Verdict } from './bundle-check.js';
export { BundleDigest } from './bundle-digest.js';
export { ChainCheck } from './chain-check.js';
export { isCheckpointDue, isGenuine, signCheckpoint } from './checkpoint.js';
export { TrailFault } from './fault.js';
export { publicKeyFrom, Signer } from './keys.js';
export type { Gap, Listing, NumberingReport, Repeat, Run, Shelf } from './numbering.js';
export { emptyChain, seal, type SealedRecord } from './seal.js';
