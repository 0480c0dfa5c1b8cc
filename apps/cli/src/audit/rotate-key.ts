import { existsSync } from 'node:fs';
import path from 'node:path';
import { writePrivateFile } from '@makegood/local-servers';
import { CommandError } from '../command-error.js';
import { loadSecrets, newKeyPair } from '../stack/secrets.js';

export function rotateKey(dataDir: string): void {
  const file = path.join(dataDir, 'secrets.json');
  if (!existsSync(file))
    throw new CommandError(`${dataDir} has no secrets.json; check --data-dir.`);
  const secrets = loadSecrets(dataDir);
  const { publicKey, retiredKeys } = secrets.checkpoints;
  const checkpoints = { ...newKeyPair(), retiredKeys: [...retiredKeys, publicKey] };
  writePrivateFile(file, `${JSON.stringify({ ...secrets, checkpoints }, null, 2)}\n`);
  console.log(`Audit's new public key is ${checkpoints.publicKey}. Give it to your auditors.`);
  console.log('Start "makegood up" again, or run "makegood compose-files" and recreate audit.');
}
