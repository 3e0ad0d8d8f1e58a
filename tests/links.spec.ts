import { expect, QUICK, sample, test } from "./support/test";

test("a friend sees the same result, and reproduces it exactly", async ({ visitor, friend }) => {
  await visitor.open(QUICK.replace("device=cpu", "device=auto"));
  await visitor.run();
  const link = await visitor.link();
  expect(visitor.page.url()).toBe(link);
  expect(link.length - visitor.site.length).toBeLessThan(600);

  await friend.open(link);
  await friend.expectState("shared");
  await expect(friend.find("verdict")).toHaveText(`Shared result ${await visitor.find("verdict").innerText()}`);
  expect([await friend.scores(), await friend.losses()]).toEqual([await visitor.scores(), await visitor.losses()]);
  expect(friend.requests.filter((address) => address.includes("workers"))).toEqual([]);

  await expect(friend.find("run")).toHaveText("Reproduce");
  await friend.run();
  await expect(friend.find("reproduction")).toHaveText("Reproduced: every score and loss matches the shared result.");
  expect(await friend.link()).toBe(link);
});

test("a reproduction on other data says so", async ({ visitor }) => {
  await visitor.removeMirror();
  await visitor.open(sample("link-v1-published.txt"));
  await visitor.run();
  await expect(visitor.find("reproduction")).toContainText(/differs.*was published and is now builtin.*The data was/);
});

test("the address follows the settings, and Back returns to the result", async ({ visitor }) => {
  await visitor.open(QUICK);
  await expect(visitor.page).toHaveURL(/scenario=mmlu&source=builtin&items=12&seed=1&device=cpu&epochs=30/);
  await visitor.run();
  const scores = await visitor.scores();

  await visitor.page.getByLabel("Benchmark").selectOption("gsm8k");
  await visitor.expectState("idle");
  await expect(visitor.page).toHaveURL(/scenario=gsm8k.*threshold=0\.8$/);
  await visitor.page.goBack();
  await visitor.expectState("done");
  expect(await visitor.scores()).toEqual(scores);
});

const mangled: [string, (link: string) => string][] = [
  ["cut off", (link) => link.slice(0, -30)],
  ["damaged", (link) => link.replace(/result=1\.../, "result=1.xx")],
  ["newer version", (link) => link.replace("result=1.", "result=7.")],
  ["edited", (link) => link.replace("seed=7", "seed=8")],
];
for (const [cause, mangle] of mangled) {
  test(`a link that is ${cause} says so, and its settings still run`, async ({ visitor }) => {
    await visitor.open(mangle(sample("link-v1-builtin.txt")));
    await expect(visitor.find("error")).toContainText(cause);
    await visitor.expectState("idle");
    await expect(visitor.page.getByLabel("How many leak")).toHaveValue("20");
    await visitor.run();
    await expect(visitor.find("error")).toHaveCount(0);
  });
}

test("a setting out of range is refused with its limit, and can be mended", async ({ visitor }) => {
  await visitor.open("#/cheat?items=5000&seed=9&itmes=3");
  await expect(visitor.find("error")).toContainText(
    "How many leak: the setting “items” must be a whole number from 1 to 1000, but it is “5000”",
  );
  await expect(visitor.page.getByText("no setting called “itmes”")).toBeVisible();
  await expect(visitor.page.locator("[name=preset]")).not.toContainText("about");
  await visitor.find("run").click();
  await visitor.expectState("idle");

  await visitor.press("Use 100");
  await expect(visitor.find("error")).toHaveCount(0);
  await expect(visitor.page).toHaveURL(/items=100&seed=9/);
});

test("text in a link stays text", async ({ visitor }) => {
  await visitor.open(`#/?scenario=${encodeURIComponent("<img src=x>")}`);
  await expect(visitor.find("error")).toContainText("“<img src=x>”");
});
