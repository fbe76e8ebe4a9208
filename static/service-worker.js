// Keeps one whole release for offline use. A new one waits until the GM asks for it.
const RELEASE = "APP";
const FILES = [/*FILES*/];
// Other sites, and other copies of Inchmat, may share this origin.
const PREFIX = `inchmat:${new URL(registration.scope).pathname}:`;
const CACHE = PREFIX + RELEASE;

async function install() {
  const page = await fetch("./", { cache: "reload" });
  // A host's cache may still serve the page of another release.
  if (!(await page.clone().text()).includes(RELEASE)) throw new Error("The page is of another release.");
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES);
  await cache.put("./", page);
}

async function activate() {
  // The release before this one stays, for windows that are still running it.
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await clients.claim();
}

async function answer(request) {
  const path = new URL(request.url).pathname.replace(/index\.html$/, "");
  const isPage = request.mode === "navigate" && path === new URL(registration.scope).pathname;
  const own = await (await caches.open(CACHE)).match(isPage ? "./" : request, { ignoreVary: true });
  return own || (!isPage && (await caches.match(request))) || fetch(request);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("message", () => skipWaiting());
addEventListener("fetch", (event) => event.request.method === "GET" && event.respondWith(answer(event.request)));
