import { startHost } from "../support/host";
import { test } from "../support/test";
import { report } from "./measure";

const REPEATS = 5;
const BAD_WIFI = { offline: false, latency: 150, downloadThroughput: 1.6e6 / 8, uploadThroughput: 750e3 / 8 };

/** Runs in the page. It is usable once the main button and the real board are both there. */
function noteWhenUsable(): void {
  const isUsable = () => document.querySelector("[data-testid=run]") && document.querySelector(".standings .real");
  const observer = new MutationObserver(() => {
    if (!isUsable()) return;
    observer.disconnect();
    requestAnimationFrame(() => document.documentElement.setAttribute("data-usable", String(performance.now())));
  });
  observer.observe(document, { childList: true, subtree: true });
}

test("the first view over bad wifi", async ({ browser }) => {
  const host = await startHost({ compresses: true });
  const seconds: number[] = [];
  for (let repeat = 0; repeat < REPEATS; repeat++) {
    const profile = await browser.newContext({ serviceWorkers: "allow" });
    const page = await profile.newPage();
    const network = await profile.newCDPSession(page);
    await network.send("Network.enable");
    await network.send("Network.emulateNetworkConditions", BAD_WIFI);
    await page.addInitScript(noteWhenUsable);
    await page.goto(host.address);
    seconds.push(Number(await page.locator("html[data-usable]").getAttribute("data-usable")) / 1000);
    await profile.close();
  }
  host.close();
  report("First view at 1.6 Mbit/s and 150 ms, gzipped", seconds, "s", 4);
});
