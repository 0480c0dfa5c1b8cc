export { casesErasedAtOnce, eraseIn, type Erasing, type PersonalData } from './personal-data.js';
export { keepSweeping } from './retention.js';
