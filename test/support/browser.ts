import { afterAll, afterEach, beforeAll, expect } from '@jest/globals';
import type { NewPerson, Role, SignInLink, Ticket } from '@makegood/contracts';
import { findChromium } from '@makegood/local-servers';
import axe from 'axe-core';
import { chromium, type Browser, type Page } from 'playwright-core';
import { aTicket, type TestOrder } from './fixtures.js';
import { bodyOf } from './http.js';
import { addPerson } from './people.js';
import type { Stack } from './stack.js';

export const browserTimeoutMs = 180_000;

// Playwright itself turns off Chromium's updates, sync and other background requests.
const args = [
  '--disable-gpu',
  '--disable-quic',
  '--no-proxy-server',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
];

/** Tabs on the console, each with cookies of its own. */
export class Tabs {
  /** Breaches of the content security policy, uncaught errors, and requests to other origins. */
  readonly faults: string[] = [];
  #browser!: Browser;

  constructor(private readonly stack: Stack) {}

  async launch(): Promise<void> {
    this.#browser = await chromium.launch({ executablePath: (await findChromium()).file, args });
  }

  async closeTabs(): Promise<void> {
    await Promise.all(this.#browser.contexts().map((context) => context.close()));
  }

  async quit(): Promise<void> {
    await this.#browser.close();
  }

  async open(path: string): Promise<Page> {
    const { url } = this.stack.connection;
    const viewport = { width: 1366, height: 768 };
    const page = await this.#browser.newPage({ baseURL: url, locale: 'en-US', viewport });
    page.setDefaultTimeout(45_000);
    page.on('pageerror', (error) => this.faults.push(error.message));
    page.on('request', (request) => {
      if (!request.url().startsWith(`${url}/`)) this.faults.push(`Asked for ${request.url()}`);
    });
    await page.exposeFunction('reportFault', (fault: string) => this.faults.push(fault));
    // Chromium itself tries inline styles when a selection in an editor is typed over.
    await page.addInitScript(`addEventListener('securitypolicyviolation', (event) => {
      const isChromiums = event.violatedDirective === 'style-src-attr' && !event.sourceFile;
      if (!isChromiums) reportFault('Breached ' + event.violatedDirective + ' in ' + event.sourceFile);
    })`);
    await page.goto(path);
    return page;
  }

  /** As the holder of one of the sandbox's tokens, or as a new person. */
  async signedIn(who: Role | Partial<NewPerson>, path?: string): Promise<Page> {
    const link =
      typeof who === 'string'
        ? await bodyOf(this.stack.api.request<SignInLink>('POST', '/v1/session/links', { as: who }))
        : (await addPerson(this.stack, who)).signInLink;
    const page = await this.open(link.path);
    await button(page, 'Sign out').waitFor();
    if (path) await page.goto(path);
    return page;
  }
}

/** One browser for a test file. Any fault in a tab fails the test in which it happened. */
export function browserTabs(stack: Stack): Tabs {
  const tabs = new Tabs(stack);
  const expectNoFaults = () => expect(tabs.faults.splice(0)).toEqual([]);
  beforeAll(() => tabs.launch(), browserTimeoutMs);
  afterEach(() => tabs.closeTabs().then(expectNoFaults));
  afterAll(() => tabs.quit());
  return tabs;
}

export function button(page: Page, name: string | RegExp) {
  return page.getByRole('button', { name, exact: true });
}

export function heading(page: Page, name: string) {
  return page.getByRole('heading', { name, exact: true });
}

export async function expectText(page: Page, text: string | RegExp): Promise<void> {
  await page.getByText(text).first().waitFor();
}

/** Fails on what axe rates serious or critical, in the light theme and in the dark. */
export async function expectAccessible(page: Page): Promise<void> {
  await page.getByRole('status', { name: 'Loading' }).first().waitFor({ state: 'detached' });
  if (await page.evaluate('!window.axe')) await page.evaluate(axe.source);
  for (const colorScheme of ['light', 'dark'] as const) {
    await page.emulateMedia({ colorScheme });
    // Only contrast can differ between the themes.
    const runOnly = colorScheme === 'dark' ? ['color-contrast', 'link-in-text-block'] : undefined;
    const options = JSON.stringify({ resultTypes: ['violations'], preload: false, runOnly });
    const violations = await page.evaluate<axe.Result[]>(
      `axe.run(${options}).then(({ violations }) => violations)`,
    );
    const serious = violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${colorScheme}, ${id}: ${html}`));
    expect(serious).toEqual([]);
  }
}

/** Sends a ticket about a new order, and waits until it is in the queue. */
export async function caseInQueue(stack: Stack, order: TestOrder, changes?: Partial<Ticket>) {
  const ticket = aTicket(await stack.sandbox.addOrder(order), changes);
  const caseId = await stack.api.sendTicket(ticket);
  const approval = await stack.api.pendingApproval(caseId);
  await stack.api.waitForState(caseId, 'awaiting_review');
  return { order, ticket, caseId, approval };
}
