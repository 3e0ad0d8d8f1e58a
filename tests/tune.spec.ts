import { expect, needsMirror, test } from "./support/test";
import type { Visitor } from "./support/visitor";

const LIVE = "#/tune?mode=live&source=builtin&seed=1&device=cpu";

async function taus(visitor: Visitor): Promise<[direct: number, tuned: number]> {
  const read = async (id: string) => Number.parseFloat((await visitor.value(id)) ?? "");
  return [await read("tau-direct"), await read("tau-tuned")];
}

test("on published tasks, the same tuning makes the rankings agree", async ({ visitor }) => {
  needsMirror();
  let [direct, tuned] = [0, 0];
  for (const seed of [1, 2, 3, 4, 5]) {
    await visitor.open(`#/tune?mode=live&seed=${seed}&device=cpu`);
    await visitor.expectState("idle");
    await visitor.run();
    expect(await visitor.value("source")).toBe("published");
    const [before, after] = await taus(visitor);
    [direct, tuned] = [direct + before / 5, tuned + after / 5];
  }
  console.log(`live tuning: mean tau ${direct.toFixed(3)} direct, ${tuned.toFixed(3)} tuned`);
  expect(tuned).toBeGreaterThanOrEqual(Math.max(0.85, direct + 0.5));
});

test("the budget's slider needs no new run, and the curves lead into the game", async ({ visitor }) => {
  await visitor.removeMirror();
  await visitor.open("#/tune?device=cpu");
  await expect(visitor.page.getByText("A constructed situation")).toBeVisible();
  await visitor.run();
  expect(await visitor.value("source")).toBe("builtin");
  await expect(visitor.find("verdict")).toContainText("Of 10 pairs");
  const [direct, tuned] = await taus(visitor);
  expect(tuned).toBeGreaterThan(direct + 0.2);

  await visitor.page.getByRole("slider", { name: "Common training budget" }).fill("0");
  await expect.poll(() => taus(visitor)).toEqual([direct, direct]);
  await expect(visitor.find("verdict")).toContainText("Of 10 pairs, 0 agree more");
  expect(await visitor.link()).toContain("budget=0&result=2.");

  await visitor.page.getByRole("link", { name: "Play the game with these curves" }).click();
  await expect(visitor.find("verdict")).toContainText("units of practice");
  await expect(visitor.page.locator("figure", { hasText: "The leaderboard at" }).locator("tbody tr")).toHaveCount(6);
});

test("the preparation can be set by hand, made equal, and drawn again", async ({ visitor }) => {
  await visitor.open(LIVE);
  await visitor.press("Make it equal");
  await expect(visitor.page).toHaveURL(/deal=equal/);
  await visitor.page.getByLabel("Width 8 on Opinions").selectOption({ label: "256" });
  await expect(visitor.page).toHaveURL(/deal=363333-333333-333333-333333-333333/);
  await visitor.press("Draw at random");
  await visitor.press("Draw at random");
  await expect(visitor.page).toHaveURL(/seed=2.*deal=random/);
});

test("a family that arrives cut off is named, and can be tried again", async ({ visitor }) => {
  await visitor.page.context().route("**/family/*.bin", (route) => route.fulfill({ body: "goodhart-family 1\na\n\n" }));
  await visitor.open(LIVE);
  await visitor.run("failed");
  await expect(visitor.find("error")).toContainText("cut off or damaged");
  await visitor.page.context().unrouteAll();
  await visitor.run();
});

test("the recorded scores give the paper's figures, and either table opens to be shaken", async ({ visitor }) => {
  needsMirror();
  await visitor.open("#/tune?mode=recorded");
  await visitor.finish();
  await expect(visitor.find("verdict")).toContainText(/0\.517.*0\.755.*276 pairs, 274.*69\.6%.*86\.4%/);
  await expect(visitor.find("cautions")).toContainText("48 stayed exactly the same");
  await expect(visitor.page.getByText(/perplexity.*0\.477.*0\.740/)).toBeVisible();
  await visitor.page.getByLabel("Rank by").selectOption({ label: "gsm8k" });
  await expect(visitor.find("rankings")).toContainText("After the same tuning: gsm8k");
  await visitor.press("Shake the board after tuning");
  await expect(visitor.find("mean-tau")).toHaveAttribute("data-value", /^0\.755/);
});

test("without a copy, the recorded scores are offered as a download", async ({ visitor }) => {
  await visitor.removeMirror();
  await visitor.open("#/tune?mode=recorded");
  await visitor.expectState("idle");
  await expect(visitor.find("download")).toHaveText("Download 372 KB");
});

test("two boards of one's own get the same views, and their differences are named", async ({ visitor, friend }) => {
  const boards = {
    "before.csv": "model,a,b,c\nw,1,4,2\nx,2,3,4\ny,3,1,1\nz,4,2,3\nold,0,0,0\n",
    "after.csv": "model,c,b,a\nz,8,8,8\ny,7,7,7\nx,6,6,6\nw,5,5,5\n",
    "other.csv": "model,p,q\nw,1,2\nx,2,1\ny,3,3\n",
  };
  for (const [name, text] of Object.entries(boards)) {
    await visitor.page.goto("about:blank");
    await visitor.open("#/data");
    await visitor.handIn({ [name]: text });
    await expect(visitor.page.getByRole("button", { name: /^Open / })).toHaveCount(
      Object.keys(boards).indexOf(name) + 1,
    );
  }
  await visitor.open("#/tune?mode=own");
  const choose = async (label: string, shape: string) => {
    const picker = visitor.page.getByLabel(label);
    await picker.selectOption(await picker.locator("option", { hasText: shape }).getAttribute("value"));
  };
  await choose("Before tuning", "5 models");
  await choose("After tuning", "3 models");
  await expect(visitor.find("error")).toContainText(/share 3 and 0.*only on the board from after: “p” and “q”/);
  await choose("After tuning", "4 models");
  await visitor.finish();
  await expect(visitor.find("warnings")).toContainText("Models only on the board from before: “old”");
  expect((await taus(visitor))[1]).toBe(1);

  await friend.open(await visitor.share());
  await friend.finish();
  expect(await taus(friend)).toEqual(await taus(visitor));
});

test("without boards of one's own, there is an example", async ({ visitor }) => {
  await visitor.open("#/tune?mode=own");
  await visitor.run();
  await expect(visitor.find("warnings")).toContainText("its scores are invented");
  const [direct, tuned] = await taus(visitor);
  expect(tuned).toBeGreaterThan(direct);
});
