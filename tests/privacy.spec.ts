import { inflateRawSync } from "node:zlib";
import { expect, test } from "./support/test";

const FILES = {
  "client-a.csv": "model,Sums,Rivers,Verse\nAsh,60.5,81,40\nSkunkworks,99.5,99,99\nBeech,71.5,79,\nSource: us\n",
  "client-b.csv": "model,Sums,Rivers,Verse\nCedar,55.5,70,60\nDamson,,,\nNote: draft\n",
};
const SECRETS = /skunkworks|client-/i;

/** A link with whatever it carries spelt out. */
function opened(link: string): string {
  const bodies = [...decodeURIComponent(link).matchAll(/data=1\.([\w-]+)\./g)];
  return [link, ...bodies.map(([, body = ""]) => inflateRawSync(Buffer.from(body, "base64url")))].join("\n");
}

test("a switched-off model and a file's path are in no address, history, link or export", async ({
  visitor,
  friend,
}) => {
  const addresses: string[] = [];
  visitor.page.on("framenavigated", (frame) => addresses.push(frame.url()));
  await visitor.open("#/data");
  await visitor.handIn(FILES);
  await visitor.find("run").click();
  await expect(visitor.find("warnings")).toContainText("client-a.csv");
  await visitor.show("The whole board");
  await visitor.find("leaderboard").getByRole("button", { name: "Skunkworks" }).click();
  // Its box passes to the next model as soon as the board is audited again.
  await visitor.page.getByLabel("Count Skunkworks").click();
  await visitor.page.getByLabel("Count Verse").uncheck();
  await expect(visitor.page).toHaveURL(/without=2&skip=3/);
  await expect(visitor.find("credit")).toContainText("4 models, 2 tasks");
  await expect(visitor.find("share-offer")).toContainText("the models, tasks and scores that are switched on");
  expect(await visitor.link()).not.toContain("data=");

  const link = await visitor.share();
  const places = [opened(link)];
  for (const name of ["HTML", "JSON", "the board as a file"]) {
    places.push(`${(await visitor.download(name, visitor.page.locator(".sharing"))).bytes}`);
  }
  places.push(`${(await visitor.download("CSV", visitor.find("listing"))).bytes}`);
  for (const place of places) {
    expect(place).toContain("Beech");
    expect(place).not.toMatch(SECRETS);
  }
  const browser = await visitor.page.context().newCDPSession(visitor.page);
  const { entries } = await browser.send("Page.getNavigationHistory");
  expect([...addresses, ...entries.map((entry) => entry.url)].join()).not.toMatch(/data=|skunkworks|client-|beech/i);

  await friend.audit(link);
  expect(await friend.find("verdict").innerText()).toBe(await visitor.find("verdict").innerText());
});

test("a link to items holds only the task on view", async ({ visitor, friend }) => {
  const rows = (task: string) =>
    ["Ash", "Beech"].flatMap((model) => [1, 2, 3].map((item) => `${model},${task},${item},${item % 2}`));
  const file = (task: string) => `model,task,item,score\n${rows(task).join("\n")}\nNote: draft\n`;
  await visitor.inquire("#/gap?source=builtin");
  await visitor.handIn({ "client-a.csv": file("sums"), "client-b.csv": file("Skunkworks") });
  await expect(visitor.find("warnings")).toContainText("client-b.csv");
  await visitor.page.locator("select[name=task]").selectOption("sums");
  await expect(visitor.find("verdict")).toContainText("in “sums”");
  const link = await visitor.share();
  expect(opened(link)).not.toMatch(SECRETS);
  await friend.inquire(link);
  await expect(friend.find("verdict")).toContainText("On 3 shared items in “sums”");
});

test("a lesson's step on one's own data offers to carry it", async ({ visitor, friend }) => {
  await visitor.open("#/data");
  await visitor.handIn(FILES);
  await visitor.find("run").click();
  await expect(visitor.find("credit")).toContainText("5 models");
  await visitor.press("Add this view to a lesson");
  await expect(visitor.find("step")).toContainText("Students cannot open this step");
  await friend.open(await visitor.share());
  await expect(friend.page.frameLocator("[data-testid=view]").getByTestId("credit")).toContainText("5 models");
});
