import { setTimeout as sleep } from 'node:timers/promises';
import { DateTime } from 'luxon';
import { type Browser, type BrowserContextOptions, chromium, type Locator, type Page } from 'playwright-core';
import which from 'which';
import { type Profile, target, type User, waitFor } from '../support/index.js';

export const WHOLE_BROWSERS = ['chromium', 'chromium-browser', 'google-chrome'];
/** The headless shell draws no browser window around each page, and so takes a fifth less time. */
const BROWSERS = ['chromium-headless-shell', ...WHOLE_BROWSERS];
const PATIENCE_MS = 30_000;
const LONG_TEST_MS = 90_000;

export const ENGLISH = { locale: 'en-US', currency: 'USD', timeZone: 'America/New_York' };
export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };

export function launchChromium(names = BROWSERS): Promise<Browser> {
  const executablePath = process.env.CHROMIUM ?? names.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
  if (!executablePath) throw new Error(`Install one of ${names.join(', ')}, or set CHROMIUM to its path.`);
  return chromium.launch({ executablePath });
}

/** A test's entries and views take "today" and "this month" at different moments, so none begins just before midnight. */
async function clearOfMidnight(): Promise<void> {
  for (const zone of [ENGLISH.timeZone, 'Asia/Shanghai']) {
    const leftMs = DateTime.local({ zone }).endOf('day').diffNow().toMillis();
    if (leftMs < LONG_TEST_MS) await sleep(leftMs + 1000);
  }
}

export interface Visit {
  page: Page;
  user: User;
}

/** Gives a suite a browser. A test fails if its page throws, breaks the content policy or calls another host. */
export function useBrowser(names?: string[]) {
  let browser: Browser;
  let faults: string[] = [];
  beforeAll(async () => void (browser = await launchChromium(names)));
  afterAll(() => browser?.close());
  beforeEach(clearOfMidnight);
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    const found = faults;
    faults = [];
    expect(found).toEqual([]);
  });

  async function newPage(options: BrowserContextOptions = DESKTOP, origin = target().url): Promise<Page> {
    // A zone far from the users', so that any use of the browser's own shows.
    const context = await browser.newContext({
      baseURL: origin,
      timezoneId: 'Pacific/Kiritimati',
      locale: 'en-US',
      // It would only slow the tests that are not about it.
      serviceWorkers: 'block',
      ...options,
    });
    context.setDefaultTimeout(PATIENCE_MS);
    context.on('page', (page) => watch(page, origin));
    return context.newPage();
  }

  function watch(page: Page, origin: string): void {
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (line) => /Content Security Policy|Trusted/.test(line.text()) && faults.push(line.text()));
    page.on('request', (request) => request.url().includes(origin) || faults.push(request.url()));
  }

  /** A new user, signed in by their link. */
  async function visit(profile: Profile = ENGLISH, options?: BrowserContextOptions): Promise<Visit> {
    const user = await target().admin.signUp(profile);
    return { page: await pageOf(user, options), user };
  }

  async function pageOf(user: User, options?: BrowserContextOptions): Promise<Page> {
    const page = await newPage(options, user.url);
    await page.goto(`/#key=${user.key}`);
    await composer(page).waitFor();
    return page;
  }

  return { newPage, pageOf, visit };
}

export const composer = (page: Page) => page.locator('.composer textarea');

export const button = (within: Page | Locator, name: string) => within.getByRole('button', { name, exact: true });

export const card = (page: Page, tool: string) => page.locator(`[data-tool=${tool}]`);

/** Waits until the text shows. */
export const sees = (within: Page | Locator, text: string | RegExp) =>
  within.getByText(text).filter({ visible: true }).first().waitFor();

/** Waits until these rows show, each as its words in one line. */
export async function shows(rows: Locator, expected: (string | RegExp)[]): Promise<void> {
  const wanted = expected.map((row) => (typeof row === 'string' ? row : expect.stringMatching(row)));
  const check = async () =>
    expect((await rows.allInnerTexts()).map((text) => text.replace(/\s+/g, ' ').trim())).toEqual(wanted);
  const passes = () =>
    check().then(
      () => true,
      () => false,
    );
  await waitFor('the rows', passes, PATIENCE_MS).catch(check);
}

export async function say(page: Page, message: string): Promise<void> {
  await composer(page).fill(message);
  await composer(page).press('Enter');
}

export const open = (page: Page, route: string) => page.goto(`/#/${route}`);

export const chooseFile = (page: Page, name: string, content: string | Buffer, mimeType = 'text/csv') =>
  page.locator('input[type=file]').setInputFiles({ name, mimeType, buffer: Buffer.from(content) });

export const region = (page: Page, name: string) => page.getByRole('region', { name, exact: true });

/** Fills in the open dialog, by its fields' labels. */
export async function fillIn(page: Page, values: Record<string, string>): Promise<void> {
  for (const [name, value] of Object.entries(values)) {
    const field = page
      .getByRole('dialog')
      .locator(`label:has(> span:text-is("${name}")) > :is(input, select), [aria-label="${name}"]`);
    if (await field.evaluate((element) => element.tagName === 'SELECT')) await field.selectOption(value);
    else await field.fill(value);
  }
}

/** Sends the open dialog, and waits until it has closed. */
export async function save(page: Page, verb = 'Save'): Promise<void> {
  await button(page.getByRole('dialog'), verb).click();
  await page.getByRole('dialog').waitFor({ state: 'detached' });
}

/** Holds a tool's requests until the function that it gives is called. */
export async function holdBack(page: Page, tool: string): Promise<() => void> {
  let release: () => void;
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route(`**/v1/tools/${tool}`, (route) => released.then(() => route.continue()));
  return release;
}

/** Points at every toast as it appears, so that none goes by itself while a slow test is on its way to it. */
export const holdToasts = (page: Page) =>
  page.evaluate(`new MutationObserver(() =>
    document.querySelector('.toast')?.dispatchEvent(new PointerEvent('pointerover', { bubbles: true })),
  ).observe(document.body, { childList: true, subtree: true })`);
