// Keeps a hosted page for use with no network. Each visit gets the kept files at once, and renews them for the next.

const { scope } = self.registration;
// Other pages of the same host share its caches.
const CACHE = `war-sandbox ${scope}`;
const FILES = ["", "manifest.webmanifest", "icon-192.png", "icon-512.png"].map((name) => scope + name);

/** A failure, or a sign-in page that the network sends in its place, leaves the kept file as it is. */
async function renew(file) {
  const response = await fetch(file, { cache: "no-cache" });
  if (response.ok && !response.redirected) await (await caches.open(CACHE)).put(file, response.clone());
  return response;
}

self.addEventListener("install", (event) => event.waitUntil(Promise.all(FILES.map(renew))));

self.addEventListener("fetch", (event) => {
  const file = event.request.url.replace(/[?#].*/, "").replace(/\/index\.html$/, "/");
  if (!FILES.includes(file)) return;
  const renewed = renew(file);
  event.waitUntil(renewed.catch(() => undefined));
  event.respondWith(caches.match(file, { cacheName: CACHE }).then((kept) => kept ?? renewed));
});
