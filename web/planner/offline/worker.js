// @ts-nocheck: a worker's globals cannot be in one program with the DOM's.
// The service worker. plugin.ts puts BUILD, the version and the names of the built files, above this text.

const PAGE = self.registration.scope;
// Planners at other paths of the same origin share the cache storage.
const CACHE_PREFIX = `basewright ${PAGE} `;
const CACHE = CACHE_PREFIX + BUILD.version;
const FILES = new Set(BUILD.files.map((file) => new URL(file, PAGE).href));

async function dropOldCaches() {
  const old = (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
}

/** Another tab may run the old version, and need files that only the old cache still has. */
async function takeOverIfAlone() {
  const tabs = await self.clients.matchAll({ includeUncontrolled: true });
  if (tabs.filter(({ url }) => url.startsWith(PAGE)).length === 1) await self.skipWaiting();
}

const cached = (url) => caches.match(url, { cacheName: CACHE, ignoreVary: true });

self.addEventListener('install', (event) => {
  // The browser's own cache may still hold the last version's page.
  const page = new Request(PAGE, { cache: 'no-cache' });
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll([page, ...FILES])));
});

self.addEventListener('activate', (event) => {
  event.waitUntil(dropOldCaches().then(() => self.clients.claim()));
});

self.addEventListener('message', (event) => {
  if (FILES.has(event.data.script)) event.waitUntil(takeOverIfAlone());
  else event.source.postMessage('outdated');
});

self.addEventListener('fetch', (event) => {
  const { request } = event;
  const address = request.url.replace(/(index\.html)?([?#].*)?$/, '');
  if (FILES.has(request.url)) {
    event.respondWith(cached(request.url).then((response) => response ?? fetch(request)));
  } else if (request.mode === 'navigate' && address === PAGE) {
    // The network comes first, so that a new release shows at the next visit.
    event.respondWith(fetch(request).catch(() => cached(PAGE)));
  }
});
