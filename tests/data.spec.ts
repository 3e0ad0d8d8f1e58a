import { join } from "node:path";
import { expect, MIRROR, needsMirror, test } from "./support/test";

const PUBLISHED = "#/cheat?source=published&items=10&epochs=2&device=cpu";
const SOURCE = "https://raw.githubusercontent.com/";

test("a site without the published set uses generated items, and says so", async ({ visitor }) => {
  await visitor.removeMirror();
  await visitor.open(PUBLISHED);
  await expect(visitor.find("download")).toHaveText("Download 125 KB and run");
  await visitor.run();
  expect(await visitor.value("source")).toBe("builtin");
  expect(await visitor.link()).toContain("source=builtin");
});

test("it downloads the set from its source on a click", async ({ visitor }) => {
  needsMirror();
  await visitor.removeMirror();
  await visitor.page.route(`${SOURCE}**`, (route) =>
    route.fulfill({ path: join(MIRROR ?? "", route.request().url().slice(SOURCE.length)) }),
  );
  await visitor.open(PUBLISHED);
  await visitor.find("download").click();
  await visitor.finish();
  expect(await visitor.value("source")).toBe("published");
  expect(visitor.requests.splice(0).filter((address) => address.startsWith(SOURCE))).toHaveLength(4);
});

const spoilt: [string, { status: number; body?: string }, RegExp][] = [
  ["whose hash is wrong", { status: 200, body: "Sign in to use this wifi" }, /sociology_test\.csv.*hash is wrong/],
  ["that fails", { status: 500 }, /sociology_test\.csv could not be downloaded \(the server answered 500\)/],
];
for (const [kind, response, message] of spoilt) {
  test(`a download ${kind} is named, with generated items as the next step`, async ({ visitor }) => {
    await visitor.removeMirror();
    await visitor.page.route(`${SOURCE}**`, (route) => route.fulfill(response));
    await visitor.open(PUBLISHED);
    await visitor.find("download").click();
    await visitor.finish("failed");
    await expect(visitor.find("error")).toContainText(message);
    visitor.requests.splice(0);
    visitor.excuseFaults(/500/);

    await visitor.press("Use generated questions");
    await visitor.run();
    expect(await visitor.link()).toContain("source=builtin&items=10");
  });
}

test("more items than the published set can give are refused with its limit", async ({ visitor }) => {
  needsMirror();
  await visitor.open("#/cheat?items=500&device=cpu");
  await expect(visitor.find("error")).toContainText("How many leak: the setting “items” must be at most 228");
  await visitor.press("Use 228");
  await expect(visitor.find("error")).toHaveCount(0);
});
