// Checks docker-compose.yml with Compose itself, which needs no Docker engine for that.
import { spawnSync } from 'node:child_process';
import { findCompose } from '@makegood/local-servers';
import { root } from './checkout.mjs';

const compose = await findCompose().catch((error) => {
  console.error(error.message);
  process.exit(1);
});
const args = ['--profile', '*', 'config', '--quiet'];
process.exitCode = spawnSync(compose.file, args, { cwd: root, stdio: 'inherit' }).status ?? 1;
