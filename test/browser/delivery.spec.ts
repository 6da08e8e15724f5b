import { target } from '../support/index.js';
import { ENGLISH, sees, useBrowser, WHOLE_BROWSERS } from './support.js';

// The headless shell installs no pages, and so would find nothing against it.
const { newPage } = useBrowser(WHOLE_BROWSERS);
const { url, admin } = target();
const FIRST_LOAD_BYTES = 250_000;

const get = (path, headers = {}) => fetch(new URL(path, url), { headers });

test('the index is checked on every load, and its assets are compressed and kept', async () => {
  const index = await get('/');
  expect(index.headers.get('cache-control')).toBe('no-cache');
  expect(index.headers.get('content-security-policy')).toMatch(/^default-src 'none'; script-src 'self';/);
  expect(index.headers.get('content-security-policy')).not.toContain('unsafe');

  const script = /src="(.+?\.js)"/.exec(await index.text())![1];
  for (const encoding of ['br', 'gzip']) {
    const { headers } = await get(script, { 'accept-encoding': encoding });
    expect(headers.get('content-encoding')).toBe(encoding);
    expect(headers.get('content-type')).toContain('javascript');
    expect(headers.get('cache-control')).toContain('immutable');
  }
  expect((await get('/assets/gone.js')).status).toBe(404);
});

test('Chromium finds nothing that keeps the page from being installed', async () => {
  const page = await newPage();
  await page.goto('/');
  const devtools = await page.context().newCDPSession(page);
  const { installabilityErrors } = await devtools.send('Page.getInstallabilityErrors');
  // Every context of a test is a private window.
  expect(installabilityErrors.filter(({ errorId }) => errorId !== 'in-incognito')).toEqual([]);
  const { data } = await devtools.send('Page.getAppManifest');
  for (const { src } of JSON.parse(data!).icons) expect((await get(src)).status).toBe(200);
});

test('the first load is under 250 KB gzipped', async () => {
  const [user, page] = await Promise.all([admin.signUp(ENGLISH), newPage()]);
  const files = new Set<string>();
  page.on('request', (request) => request.url().includes('/v1/') || files.add(request.url()));
  await page.goto(`/#key=${user.key}`);
  await sees(page, '$0.00');
  await page.waitForLoadState('networkidle');

  let bytes = 0;
  for (const file of files)
    bytes += Number((await get(file, { 'accept-encoding': 'gzip' })).headers.get('content-length'));
  expect([...files].join()).toMatch(/\.woff2/);
  expect(bytes).toBeGreaterThan(0);
  expect(bytes).toBeLessThan(FIRST_LOAD_BYTES);
});
