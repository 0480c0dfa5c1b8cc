// Lets Node run the TypeScript that is never built, such as test/support:
//   node --import ./scripts/typescript.mjs FILE.ts
import { register } from 'node:module';

register('./typescript-hooks.mjs', import.meta.url);
