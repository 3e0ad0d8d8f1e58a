// Keeps the site for use offline. The build puts `BUILD` in front of this.
//
// Files are kept under their hashes, and each worker serves only its own build's. So a page never meets a newer or
// older file, and an update downloads only what has changed.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const SCOPE = worker.registration.scope;
/** One host may serve several copies of the site. The name carries the format's version. */
const CACHE = `goodhart-site-v1 ${SCOPE}`;
const PAGE = "index.html";
/** Answered with the files that are not kept yet. */
const LACKING = "lacking.json";
/** A file of a module of any build, whose folder is named by its hash. */
const MODULE = /-[0-9a-f]{12}\//;
/** Present once everything has been fetched, so that an update fetches everything too. */
const EVERYTHING = new URL("everything-is-wanted", SCOPE).href;
const FILES = new Map(BUILD.files.map((file) => [file.path, file]));

/** @param {SiteFile} file */
const addressOf = (file) => new URL(file.path.split("/").map(encodeURIComponent).join("/"), SCOPE).href;
/** @param {SiteFile} file */
const keyOf = (file) => `${addressOf(file)}?${file.hash}`;

/**
 * @param {SiteFile} file
 * @param {ArrayBuffer} bytes
 */
async function isThisBuilds(file, bytes) {
  // Some hosts add to a page, so it is known by the build's name inside it.
  if (file.path === PAGE) return new TextDecoder().decode(bytes).includes(BUILD.id);
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(hash, (byte) => byte.toString(16).padStart(2, "0"))
    .join("")
    .startsWith(file.hash);
}

/**
 * Downloads a file, and keeps it if it is this build's.
 * @param {SiteFile} file
 * @param {RequestInit} options
 * @returns {Promise<{ response: Response, isKept: boolean }>}
 */
async function download(file, options) {
  const answer = await fetch(addressOf(file), options);
  if (!answer.ok) return { response: answer, isKept: false };
  const bytes = await answer.arrayBuffer();
  // A new response, since a browser refuses a kept one that came by a redirect.
  const response = new Response(bytes, { headers: { "content-type": answer.headers.get("content-type") ?? "" } });
  if (!(await isThisBuilds(file, bytes))) {
    return options.cache ? { response, isKept: false } : download(file, { ...options, cache: "reload" });
  }
  // Full storage must not cost the page its file.
  const keeping = caches.open(CACHE).then((cache) => cache.put(keyOf(file), response.clone()));
  return { response, isKept: await keeping.then(() => true).catch(() => false) };
}

async function lacking() {
  const cache = await caches.open(CACHE);
  const kept = new Set((await cache.keys()).map((request) => request.url));
  return BUILD.files.filter((file) => !kept.has(keyOf(file)));
}

/** One file at a time, to leave the network to the visitor. If it fails, the next visit goes on from there. */
async function install() {
  const wantsEverything = await caches.match(EVERYTHING, { cacheName: CACHE });
  for (const file of await lacking()) {
    if ((file.core || wantsEverything) && !(await download(file, { priority: "low" })).isKept) {
      throw new Error(`${file.path} could not be kept`);
    }
  }
}

async function listLacking() {
  const files = await lacking();
  if (files.length === 0) await (await caches.open(CACHE)).put(EVERYTHING, new Response());
  return Response.json(files.map((file) => [file.path, file.download]));
}

/**
 * @param {Request} request
 * @param {string} path
 */
async function serve(request, path) {
  if (path === LACKING) return listLacking();
  const file = FILES.get(path);
  // A page of an older build may still be open, and finds its modules by their names.
  const finding = caches.match(file ? keyOf(file) : request.url, { cacheName: CACHE, ignoreSearch: !file });
  const kept = await finding.catch(() => undefined);
  return kept ?? (file ? (await download(file, {})).response : fetch(request));
}

/** Drops other builds' files, if the only open page is of this build and no newer one is on its way. */
async function tidy() {
  const pages = await worker.clients.matchAll({ includeUncontrolled: true });
  const { installing, waiting } = worker.registration;
  if (installing || waiting || pages.filter((page) => page.url.startsWith(SCOPE)).length > 1) return;
  const cache = await caches.open(CACHE);
  const wanted = new Set([EVERYTHING, ...BUILD.files.map(keyOf)]);
  await Promise.all((await cache.keys()).filter((key) => !wanted.has(key.url)).map((key) => cache.delete(key)));
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  // A model's server, or a publisher's, is none of this worker's business.
  if (request.method !== "GET" || !request.url.startsWith(SCOPE)) return;
  const name = new URL(request.url).pathname.slice(new URL(SCOPE).pathname.length) || PAGE;
  const path = BUILD.files.find((file) => addressOf(file) === SCOPE + name)?.path ?? name;
  if (FILES.has(path) || path === LACKING || MODULE.test(path)) event.respondWith(serve(request, path));
});

// A page either asks for the update, or reports its build.
worker.addEventListener("message", (event) => {
  if (event.data === "take over") return event.waitUntil(worker.skipWaiting());
  const claiming = worker.clients.claim().catch(() => {});
  event.waitUntil(Promise.all([claiming, event.data === BUILD.id && tidy()]));
});
