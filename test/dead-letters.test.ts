import { expect, it } from '@jest/globals';
import { eventually, runCli, sharedStack } from './support/index.js';
import { sendUnreadableJob } from './support/unreadable-job.js';

const { url, tokens, otherShops } = sharedStack().connection;
const { outlet } = otherShops;

function deadLetters(token: string, ...args: string[]) {
  return runCli(['dead-letters', ...args, `--url=${url}`], { MAKEGOOD_TOKEN: token });
}

it('an operator lists and redrives a job that no worker could read', async () => {
  const job = await sendUnreadableJob(sharedStack(), outlet.shopId, 'order-reader');
  const { id } = job;
  const listed = () =>
    eventually(async () => {
      const { stdout } = await deadLetters(outlet.tokens.admin, 'list', '--json');
      return JSON.parse(stdout.split('\n').find((line) => line.includes(id))!);
    });

  const letter = await listed();
  expect(letter).toMatchObject({ service: 'order-reader', name: job.name, attempts: 1 });
  expect((await deadLetters(outlet.tokens.admin)).stdout).toContain(`no worker for ${job.name}`);
  expect(await deadLetters(tokens.admin, 'redrive', id)).toMatchObject({
    code: 1,
    stderr: `No dead letter has the id ${id}; nothing was redriven.\n`,
  });

  expect(await deadLetters(outlet.tokens.admin, 'redrive', id)).toMatchObject({
    code: 0,
    stdout: `Redriven: ${id}  order-reader  ${job.name}\n`,
  });
  expect(Date.parse((await listed()).failedAt)).toBeGreaterThan(Date.parse(letter.failedAt));
}, 120_000);

it.each([
  [['list'], /admin role/],
  [['list', '--service=billing'], /--service must be one of intake/],
  [['redrive'], /either ids or --all/],
])("dead-letters %j with a reviewer's token fails in a sentence", async (args, sentence) => {
  const { code, stdout, stderr } = await deadLetters(tokens.reviewer, ...args);
  expect({ code, stdout }).toEqual({ code: 1, stdout: '' });
  expect(stderr).toMatch(sentence);
  expect(stderr.trimEnd()).not.toContain('\n');
});
