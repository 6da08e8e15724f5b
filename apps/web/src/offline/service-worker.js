// Keeps the page's own files and what is shared to it, and nothing from the API.
// The build puts VERSION and FILES before this text.
/* global VERSION, FILES, self, caches */

const PREFIX = `tallyline ${self.registration.scope} `;
const CACHE = PREFIX + VERSION;
/** A weak signal should not hold up a page that is already here. */
const INDEX_WITHIN_MS = 3000;
/** `share/shares.ts` reads it. It outlasts a release. */
const SHARES = `tallyline-shares ${self.registration.scope}`;
const MAX_SHARES = 20;
const MAX_SHARED_BYTES = 100 * 2 ** 20;
const MAX_SHARED_LENGTH = 32_000;

self.addEventListener('install', (event) => {
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(FILES).then(() => self.skipWaiting())));
});

self.addEventListener('activate', (event) => event.waitUntil(dropOldVersions()));

self.addEventListener('fetch', (event) => {
  const [path] = event.request.url.slice(self.registration.scope.length).split(/[?#]/);
  if (event.request.method === 'POST' && path === 'share') event.respondWith(takeShare(event.request));
  if (event.request.method !== 'GET') return;
  if (path === '') event.respondWith(index(event.request));
  else if (FILES.includes(path)) event.respondWith(kept(path).then((file) => file ?? fetch(event.request)));
});

const kept = (path) => caches.match(path, { cacheName: CACHE, ignoreVary: true });

/** The gateway's comes first, so that a new release shows at once. A proxy's 502 counts as no answer. */
async function index(request) {
  const fresh = fetch(request);
  const late = new Promise((resolve) => setTimeout(resolve, INDEX_WITHIN_MS));
  const response = await Promise.race([fresh, late]).catch(() => undefined);
  return response && response.status < 500 ? response : ((await kept('./')) ?? fresh);
}

/** Any site can post here, so a share is only kept on the device and shown. */
async function takeShare(request) {
  const isKept = await keepShare(request).catch(() => false);
  return Response.redirect(`${self.registration.scope}#/attention${isKept ? '' : '?refused=1'}`, 303);
}

async function keepShare(request) {
  const shares = sharesIn(await request.formData());
  const cache = await caches.open(SHARES);
  const earlier = (await cache.matchAll()).map(({ headers }) => Number(headers.get('file-bytes')));
  const sizes = [...earlier, ...shares.map(({ file }) => file?.size ?? 0)];
  const isTooLarge = sizes.reduce((sum, size) => sum + size, 0) > MAX_SHARED_BYTES;
  if (sizes.length > MAX_SHARES || isTooLarge || shares.some(({ text }) => text.length > MAX_SHARED_LENGTH))
    return false;
  for (const { text, file } of shares) {
    const form = new FormData();
    form.set('text', text);
    if (file) form.set('file', file);
    await cache.put(`share/${crypto.randomUUID()}`, new Response(form, { headers: { 'file-bytes': file?.size ?? 0 } }));
  }
  return true;
}

/** One for each file, and the words go with the first. Apps often repeat the title or the address in the text. */
function sharesIn(form) {
  const [title, body, url] = ['title', 'text', 'url'].map((name) => String(form.get(name) ?? '').trim());
  const files = form.getAll('files').filter((file) => file.size > 0);
  // A file's title is only its name.
  const extra = (part) => (files.length > 0 || body.includes(part) ? '' : part);
  const text = [extra(title), body, extra(url)].filter(Boolean).join('\n');
  if (files.length === 0) return text ? [{ text }] : [];
  return files.map((file, at) => ({ file, text: at === 0 ? text : '' }));
}

async function dropOldVersions() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await self.clients.claim();
}
