// The service worker. The site's build puts VERSION and FILES before this.
//
// The page comes from the network if it can, so a new version shows at once. It names its files by their hashes, so
// two versions never mix. A new worker takes over only when the old one's tabs are closed, since they need its files.

// A network that takes longer than this for the page counts as down.
const PATIENCE_MS = 3000;

// Several copies of the site may share an origin, and so its caches.
const FAMILY = `ecotone ${self.registration.scope} `;
const CACHE = FAMILY + VERSION;

self.addEventListener("install", (event) => {
  // The HTTP cache may hold the last version's index.html.
  const requests = FILES.map((file) => new Request(file, { cache: "no-cache" }));
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(requests)));
});

self.addEventListener("activate", (event) => {
  const takeOver = async () => {
    const older = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
    await Promise.all(older.map((name) => caches.delete(name)));
    await self.clients.claim();
  };
  event.waitUntil(takeOver());
});

async function kept(request) {
  const address = new URL(request.url);
  if (address.pathname.endsWith("/")) address.pathname += "index.html";
  const response = await caches.match(address, { cacheName: CACHE, ignoreSearch: true, ignoreVary: true });
  // Some hosts redirect index.html to its folder, and a browser will not open a page from such a response.
  return response?.redirected ? new Response(response.body, response) : response;
}

async function page(request) {
  const [fresh, copy] = [fetch(request), kept(request)];
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const answer = await Promise.race([fresh.catch(() => {}), late]);
  return answer && answer.status < 500 ? answer : ((await copy) ?? fresh);
}

self.addEventListener("fetch", (event) => {
  const { request } = event;
  event.respondWith(
    request.mode === "navigate"
      ? page(request)
      : kept(request).then((response) => response ?? fetch(request)),
  );
});
