import { type Browser, type BrowserContextOptions, chromium, type Locator, type Page } from 'playwright-core';
import which from 'which';
import { type Profile, target, type User } from '../support/index.js';

const BROWSERS = ['chromium', 'chromium-browser', 'google-chrome'];
const PATIENCE_MS = 30_000;

export const ENGLISH = { locale: 'en-US', currency: 'USD', timeZone: 'America/New_York' };
export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 375, height: 740 }, isMobile: true, hasTouch: true };

export function launchChromium(): Promise<Browser> {
  const executablePath =
    process.env.CHROMIUM ?? BROWSERS.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
  if (!executablePath) throw new Error(`Install one of ${BROWSERS.join(', ')}, or set CHROMIUM to its path.`);
  return chromium.launch({ executablePath });
}

export interface Visit {
  page: Page;
  user: User;
}

/** Gives a suite a browser. A test fails if its page throws, breaks the content policy or calls another host. */
export function useBrowser() {
  let browser: Browser;
  let faults: string[] = [];
  beforeAll(async () => void (browser = await launchChromium()));
  afterAll(() => browser?.close());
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
      ...options,
    });
    context.setDefaultTimeout(PATIENCE_MS);
    const page = await context.newPage();
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (line) => /Content Security Policy|Trusted/.test(line.text()) && faults.push(line.text()));
    page.on('request', (request) => request.url().includes(origin) || faults.push(request.url()));
    return page;
  }

  /** A new user, signed in by their link. */
  async function visit(profile: Profile = ENGLISH, options?: BrowserContextOptions): Promise<Visit> {
    const [user, page] = await Promise.all([target().admin.signUp(profile), newPage(options)]);
    await page.goto(`/#key=${user.key}`);
    await composer(page).waitFor();
    return { page, user };
  }

  return { newPage, visit };
}

export const composer = (page: Page) => page.locator('.composer textarea');

export const button = (within: Page | Locator, name: string) => within.getByRole('button', { name, exact: true });

export const card = (page: Page, tool: string) => page.locator(`[data-tool=${tool}]`);

/** Waits until the text shows. */
export const sees = (within: Page | Locator, text: string | RegExp) =>
  within.getByText(text).filter({ visible: true }).first().waitFor();

export async function say(page: Page, message: string): Promise<void> {
  await composer(page).fill(message);
  await composer(page).press('Enter');
}

export const open = (page: Page, route: string) => page.goto(`/#/${route}`);

export const chooseFile = (page: Page, name: string, content: string) =>
  page.locator('input[type=file]').setInputFiles({ name, mimeType: 'text/csv', buffer: Buffer.from(content) });
