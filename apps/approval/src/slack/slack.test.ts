import { createHmac } from 'node:crypto';
import { describe, expect, it } from '@jest/globals';
import { secretVariablesOf, serviceNames, shopsConfigSchema } from '@makegood/contracts';
import { onClaim } from '@makegood/proposal';
import { aReviewer, PlayedCase } from '../../../../packages/proposal/test/played-case.js';
import { approvalViewOf } from '../review-views.js';
import { interactionFormSchema, isSignedBySlack } from './clicks.js';
import { messageAbout, noticeOf, slackJobsFor } from './review-message.js';

const settings = {
  id: 'shop',
  name: 'Shop',
  orderIds: { pattern: '\\d+' },
  policy: 'policy.yaml',
  orders: { kind: 'http', url: 'https://shop.example', apiKey: '${ORDERS}' },
  payments: { kind: 'stripe', apiKey: '${STRIPE}' },
  slack: { teamId: 'T012', channel: 'C012', botToken: '${BOT}', signingSecret: '${SIGNING}' },
};
const config = shopsConfigSchema.parse({
  shops: [{ ...settings, consoleUrl: 'https://refunds.example/' }],
});
const shop = config.shops[0]!;

it("only approval is given Slack's secrets, and Slack needs the console's address", () => {
  const holders = serviceNames.filter((service) =>
    secretVariablesOf(service, config).some((name) => ['BOT', 'SIGNING'].includes(name)),
  );
  expect(holders).toEqual(['approval']);
  expect(() => shopsConfigSchema.parse({ shops: [settings] })).toThrow('needs consoleUrl');
});

describe('a message', () => {
  it('is sent or updated only when what it shows has changed', () => {
    const played = new PlayedCase();
    const jobsAfter = (step: () => unknown): number => {
      const before = played.state;
      step();
      const change = { before, after: played.state, now: played.now };
      expect(slackJobsFor({ ...shop, slack: undefined }, change)).toEqual([]);
      return slackJobsFor(shop, change).length;
    };
    const claim = () =>
      played.step((draft) => onClaim(draft, played.approvalId, 'claim', aReviewer('ana')));

    expect(jobsAfter(() => played.decided({ priceMinor: 150_000 }))).toBe(1);
    expect(jobsAfter(claim)).toBe(0);
    expect(jobsAfter(() => played.reviewed('ana'))).toBe(1);
    expect(jobsAfter(() => played.withdrawn())).toBe(1);

    const view = approvalViewOf(played.state.id, played.state.gates[0]!, played.now);
    const shown = JSON.stringify(messageAbout(view, shop));
    expect(shown).toContain('no longer counts');
    expect(shown).toContain(`"https://refunds.example/cases/${played.state.id}"`);
    expect(shown).not.toContain('"action_id":"approved"');
  });

  it("keeps outside text plain, and within Slack's limit", () => {
    const { blocks } = noticeOf(`<@U1> \u202e*b* ${'😀'.repeat(2000)}`);
    const [{ text }] = blocks as [{ text: { type: string; text: string } }];
    expect(text).toMatchObject({ type: 'plain_text', text: expect.stringMatching(/^‹@U1› \*b\*/) });
    expect(text.text.length).toBeLessThanOrEqual(3000);
    expect(text.text).not.toMatch(/\p{Cs}/u);
  });
});

describe('a request from Slack', () => {
  const now = 1_798_000_000;
  const signed = (sentAt: string | number, signedBody = 'payload=a+b') => {
    const hmac = createHmac('sha256', 'secret').update(`v0:${sentAt}:${signedBody}`);
    const headers = {
      'x-slack-request-timestamp': String(sentAt),
      'x-slack-signature': `v0=${hmac.digest('hex')}`,
    };
    return { headers, rawBody: Buffer.from('payload=a+b') };
  };

  it.each([
    ['signed five minutes ago', signed(now - 300), true],
    ['signed longer ago', signed(now - 301), false],
    ['dated ahead', signed(now + 301), false],
    ['with no time', signed('soon'), false],
    ['signed over other bytes', signed(now, 'payload=a%20b'), false],
    [
      'with a short signature',
      { headers: { ...signed(now).headers, 'x-slack-signature': 'v0=ab' } },
      false,
    ],
    ['with no headers', { headers: {} }, false],
  ])('%s', (_, request, isTaken) => {
    expect(isSignedBySlack(request, 'secret', now * 1000)).toBe(isTaken);
  });

  it('whose payload is not JSON is refused by name', () => {
    expect(interactionFormSchema.safeParse({ payload: '{' }).error?.issues).toMatchObject([
      { path: ['payload'], message: 'must be JSON' },
    ]);
  });
});
