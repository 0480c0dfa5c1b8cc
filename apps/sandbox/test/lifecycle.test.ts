import { appendFileSync } from 'node:fs';
import path from 'node:path';
import { afterEach, expect, it } from '@jest/globals';
import { aReply, SandboxProcess } from './sandbox-process.js';

const made: SandboxProcess[] = [];
afterEach(() => Promise.all(made.splice(0).map((sandbox) => sandbox.dispose())));

function aSandbox(settings = {}) {
  const sandbox = new SandboxProcess(settings);
  made.push(sandbox);
  return sandbox;
}

it('keeps orders, refunds, keys and replies through kills and torn lines', async () => {
  const sandbox = await aSandbox().start();
  const { orderId, paymentId } = await sandbox.addOrder();
  const receipt = await sandbox.refund(paymentId);
  const reply = aReply();

  await sandbox.stop('SIGKILL');
  for (const file of ['shop.jsonl', 'provider.jsonl']) {
    appendFileSync(path.join(sandbox.dataDir, file), '[{"type":"re');
  }
  await sandbox.start();
  await sandbox.sendReply(reply);
  await sandbox.steer('POST', '/refunds', { orderId, amountMinor: 5 });
  await sandbox.stop('SIGKILL');
  await sandbox.start();

  expect((await sandbox.readOrder(orderId)).status).toBe(200);
  expect(await sandbox.refund(paymentId)).toEqual(receipt);
  expect(await sandbox.amountsRefunded(orderId)).toEqual([1000, 5]);
  expect((await sandbox.sendReply(reply)).body.duplicate).toBe(true);
});

it('will not start on a journal that is damaged before its end', async () => {
  const sandbox = aSandbox();
  appendFileSync(path.join(sandbox.dataDir, 'provider.jsonl'), '[]\nrubbish\n[]\n');
  await expect(sandbox.start()).rejects.toThrow(/exit 78: .*line 2 of .*provider\.jsonl/);
});

it('stops on SIGTERM without paying a paused refund', async () => {
  const sandbox = await aSandbox().start();
  const { orderId, paymentId } = await sandbox.addOrder();
  const pause = await sandbox.pause(orderId, 'before_paying');
  const held = sandbox.refund(paymentId).catch((error: unknown) => error);
  await pause.reached();

  expect(await sandbox.stop()).toBe(0);
  expect(await held).toMatchObject({ statusCode: 503 });
  await sandbox.start();
  expect(await sandbox.amountsRefunded(orderId)).toEqual([]);
});

it.each([
  [{ SANDBOX_PAYMENT_KEY_SHA256: '' }, 'SANDBOX_PAYMENT_KEY_SHA256: is not set'],
  [{ SANDBOX_HELPDESK_SECRET: 'whsec_!' }, 'SANDBOX_HELPDESK_SECRET: must be'],
  [{ SANDBOX_PARTS: 'shop' }, 'SANDBOX_PROVIDER_STEERING_URL: is not set'],
])('exits with 78 and names the setting, given %j', async (settings, message) => {
  await expect(aSandbox(settings).start()).rejects.toThrow(`exit 78: ${message}`);
});

it('names a busy port', async () => {
  const { port } = new URL((await aSandbox().start()).urls.sandbox);
  await expect(aSandbox({ SANDBOX_PORT: port }).start()).rejects.toThrow(
    /exit 78: SANDBOX_PORT: .*in use/,
  );
});
