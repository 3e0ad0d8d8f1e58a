import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test as base, expect } from "@playwright/test";
import { type Host, startHost } from "./host";
import { Visitor } from "./visitor";

export { expect };

/** The folder of published sets that the site was built with, if any. */
export const MIRROR = process.env.GOODHART_MIRROR;
/** Real result files, which lie beside the mirror if anywhere. */
export const IMPORTS = join(MIRROR ?? "", "../imports");
/** A folder that gets a screenshot of each view, if it is set. */
export const PICTURES = process.env.GOODHART_PICTURES;

/** A run that needs no download and takes a moment. */
export const QUICK = "#/cheat?source=builtin&items=12&epochs=30&batch=4&device=cpu";
/** A run that lasts far longer than any test waits. */
export const ENDLESS = "#/cheat?source=builtin&items=1000&epochs=200&device=cpu";

/** Only the page is deceived. The worker still trains on the software adapter. */
export const HARDWARE = `Object.defineProperty(GPUAdapter.prototype, "info", { get: () => ({ vendor: "acme" }) })`;

interface Fixtures {
  visitor: Visitor;
  /** Someone else, in a browser profile that shares nothing with the visitor's. */
  friend: Visitor;
}

/** Every test also fails on a fault in the console, or a request to anywhere outside the site's folder. */
export const test = base.extend<Fixtures, { host: Host }>({
  host: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const host = await startHost();
      await use(host);
      host.close();
    },
    { scope: "worker" },
  ],
  visitor: async ({ page, host }, use) => {
    const visitor = new Visitor(page, host.address);
    await use(visitor);
    expectGoodManners(visitor);
  },
  friend: async ({ browser, host }, use) => {
    const profile = await browser.newContext();
    const friend = new Visitor(await profile.newPage(), host.address);
    await use(friend);
    expectGoodManners(friend);
    await profile.close();
  },
});

/** Answers for the published sets' own host, from the mirror. */
export async function mockPublishers(visitor: Visitor): Promise<void> {
  const host = "https://raw.githubusercontent.com/";
  visitor.allowed.push(host);
  await visitor.page.route(`${host}**`, (route) => {
    const body = readFileSync(join(MIRROR ?? "", route.request().url().slice(host.length)));
    return route.fulfill({ body, headers: { "access-control-allow-origin": "*" } });
  });
}

export function needsMirror(): void {
  test.skip(!MIRROR, "needs GOODHART_MIRROR");
}

export function needsImports(): void {
  test.skip(!MIRROR || !existsSync(IMPORTS), "needs the import samples beside GOODHART_MIRROR");
}

/** Something that a released version stored. */
export function sample(name: string): string {
  return readFileSync(new URL(`../samples/${name}`, import.meta.url), "utf8").trim();
}

function expectGoodManners(visitor: Visitor): void {
  expect(visitor.faults).toEqual([]);
  const allowed = [visitor.site, "blob:", ...visitor.allowed];
  expect(visitor.requests.filter((address) => !allowed.some((start) => address.startsWith(start)))).toEqual([]);
}
