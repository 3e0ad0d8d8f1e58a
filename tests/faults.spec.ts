import type { Route } from "@playwright/test";
import { ENDLESS, expect, QUICK, test } from "./support/test";

test("Cancel ends the worker and keeps the settings", async ({ visitor }) => {
  await visitor.open(ENDLESS);
  await visitor.start();
  await visitor.press("Cancel");
  await visitor.expectState("idle");
  await visitor.expectWorkers(0);
  await expect(visitor.page.getByLabel("How many leak")).toHaveValue("1000");
});

test("leaving the page ends the worker", async ({ visitor }) => {
  await visitor.open(ENDLESS);
  await visitor.start();
  await visitor.page.getByRole("link", { name: "Methods, limits and credits" }).click();
  await visitor.expectWorkers(0);
  await expect(visitor.page).toHaveURL(/#\/about$/);
});

test("leaving while the device is being chosen starts nothing", async ({ visitor }) => {
  await visitor.page.addInitScript(
    "GPU.prototype.requestAdapter = () => new Promise((resolve) => (self.answer = resolve))",
  );
  await visitor.open("#/?source=builtin");
  await visitor.find("run").click();
  await visitor.open(QUICK);
  await visitor.page.evaluate("self.answer(null)");
  await visitor.run();
  expect(visitor.requests.filter((address) => address.endsWith("worker.js"))).toHaveLength(1);
});

test("pressing Run twice leaves one run", async ({ visitor }) => {
  await visitor.open(ENDLESS);
  await visitor.find("run").dblclick();
  await visitor.start();
  await visitor.expectWorkers(1);
  await visitor.press("Cancel");
  await visitor.expectWorkers(0);
});

test("a crashed worker is reported, and the run can be tried again", async ({ visitor }) => {
  await visitor.open(ENDLESS);
  await visitor.start();
  await (await visitor.worker()).evaluate("setTimeout(() => { throw new Error('out of memory') })");
  await visitor.finish("failed");
  await expect(visitor.find("error")).toContainText(/worker crashed.*out of memory.*Try again/);
  await visitor.expectWorkers(0);
  await visitor.start();
  await expect(visitor.find("error")).toHaveCount(0);
  visitor.excuseFaults(/out of memory/);
});

for (const file of ["worker.js", "bindings_bg.wasm"]) {
  test(`a worker whose ${file} is missing is reported`, async ({ visitor }) => {
    await visitor.page.route(`**/workers/*/${file}`, (route) => route.fulfill({ status: 404 }));
    await visitor.open(QUICK);
    await visitor.run("failed");
    await expect(visitor.find("error")).toContainText("could not be loaded");
    visitor.excuseFaults(/404|WebAssembly|Wasm/);
  });
}

test("a worker that falls silent is given up on", async ({ visitor }) => {
  await visitor.tamperWith("train-cpu", "self.postMessage = () => {}");
  await visitor.page.clock.install();
  await visitor.open(QUICK);
  await visitor.find("run").click();
  await visitor.expectWorkers(1);
  await visitor.page.clock.runFor(90_000);
  await visitor.finish("failed");
  await expect(visitor.find("error")).toContainText("no sign of life for 90 seconds");
});

test("a loss that turns to NaN is named", async ({ visitor }) => {
  // No allowed rate overflows, so the real trainer has its limit raised, and the request is changed on its way there.
  await visitor.page.route("**/workers/train-cpu-*/bindings_bg.wasm", async (route) => {
    const response = await route.fetch();
    const [body, limits] = [await response.body(), Buffer.from(new Float64Array([0.00001, 1]).buffer)];
    for (let at = body.indexOf(limits); at >= 0; at = body.indexOf(limits)) body.writeDoubleLE(1e30, at + 8);
    await route.fulfill({ response, body });
  });
  const raiseRate = `addEventListener("message", ({ data }) => {
    data.set(new TextEncoder().encode("rate=1e30"), String.fromCharCode(...data).indexOf("rate=0.01"));
  })`;
  await visitor.tamperWith("train-cpu", raiseRate);
  await visitor.open(QUICK);
  await visitor.run("failed");
  await expect(visitor.find("error")).toContainText(/epoch 1.*NaN.*lower learning rate/);
  await expect(visitor.page).toHaveURL(/items=12/);
});

test("a board that fails to load can be fetched again", async ({ visitor }) => {
  await visitor.page.route("**/helm-lite.json", (route) => route.fulfill({ status: 503 }), { times: 1 });
  await visitor.open("#/");
  await expect(visitor.find("error")).toContainText("leaderboard could not be loaded (the server answered 503)");
  await visitor.press("Try again");
  await expect(visitor.find("leaderboard")).toContainText("GPT-4o");
  visitor.excuseFaults(/503/);
});

test("a fetch that hangs is given up, and can be tried again", async ({ visitor }) => {
  await visitor.page.clock.install();
  const asked = visitor.page.waitForRequest("**/helm-lite.json");
  await visitor.page.route("**/helm-lite.json", () => {}, { times: 1 });
  await visitor.open("#/");
  await asked;
  await visitor.page.clock.runFor(30_000);
  await expect(visitor.find("error")).toContainText("could not be loaded (nothing arrived for 30 seconds)");
  await visitor.press("Try again");
  await expect(visitor.find("leaderboard")).toContainText("GPT-4o");
});

for (const [module, link] of [
  ["goodhart", "#/"],
  ["pages", "#/rank"],
]) {
  const wasm = `**/app/${module}-*/bindings_bg.wasm`;

  test(`the module of ${link} is reported if it is missing`, async ({ visitor }) => {
    await visitor.page.route(wasm, (route) => route.fulfill({ status: 404 }));
    await visitor.page.goto(visitor.site + link);
    await expect(visitor.find("error")).toBeVisible();
    await expect(visitor.find("error")).toContainText("page could not be loaded");
    visitor.excuseFaults(/404|WebAssembly|Wasm/);
  });

  test(`the module of ${link} is reported if it hangs, and is still used if it comes`, async ({ visitor }) => {
    await visitor.page.clock.install();
    const held = new Promise<Route>((resolve) => visitor.page.route(wasm, resolve));
    await visitor.page.goto(visitor.site + link, { waitUntil: "commit" });
    await held;
    await expect(async () => {
      await visitor.page.clock.runFor(30_000);
      await expect(visitor.find("error")).toContainText(/check your connection/i, { timeout: 1000 });
    }).toPass();
    await (await held).continue();
    await expect(visitor.page.getByRole("heading", { level: 1 })).toBeVisible();
    await expect(visitor.page.getByText(/check your connection/i)).toHaveCount(0);
  });
}

test("a page whose worker is still being built says that it is coming", async ({ visitor }) => {
  await visitor.page.route(visitor.site, async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: (await response.text()).replace('"has_late":false', '"has_late":true') });
  });
  await visitor.page.route("**/workers/train-webgpu-*/*", (route) => route.fulfill({ status: 404 }));
  await visitor.open("#/cheat?source=builtin&items=10&epochs=2&device=webgpu");
  await visitor.run();
  await expect(visitor.find("device-remark")).toContainText("The WebGPU worker is coming");
  visitor.excuseFaults(/404/);
});
