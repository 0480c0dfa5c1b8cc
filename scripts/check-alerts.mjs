// Checks the scrape config and the alert rules, and runs the rules' tests, with Prometheus's own tool.
import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { findPromtool } from '@makegood/local-servers';
import { root } from './checkout.mjs';

const promtool = await findPromtool().catch((error) => {
  console.error(error.message);
  process.exit(1);
});
const options = {
  cwd: path.join(root, 'deploy/monitoring'),
  env: { ...process.env, ...promtool.env },
  stdio: 'inherit',
};
for (const args of [
  ['check', 'config', 'prometheus.yml'],
  ['test', 'rules', 'alerts.test.yml'],
]) {
  if (spawnSync(promtool.file, args, options).status !== 0) process.exitCode = 1;
}
