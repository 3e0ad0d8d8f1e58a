import { readFileSync } from "node:fs";
import { expect, sample, test } from "./support/test";
import type { Visitor } from "./support/visitor";

const INDEX: { entries: { id: string | null; title: string }[] } = JSON.parse(
  readFileSync(new URL("../public/boards/index.json", import.meta.url), "utf8"),
);

const mainChart = (visitor: Visitor) => visitor.page.locator(".shaker figure");
const distance = async (visitor: Visitor) => Number(await visitor.value("distance"));

test("one press makes the change that the headline names, and a friend sees the same", async ({ visitor, friend }) => {
  await visitor.audit("#/rank?board=glue");
  await expect(visitor.find("verdict")).toContainText(
    "Randomise 3.34% of the answer key on 2 of 9 tasks, and Vega v1 takes first place from Turing ULR v6",
  );
  expect(await distance(visitor)).toBe(0);
  await visitor.run();
  await expect(mainChart(visitor)).toContainText("Now Vega v1 is first. It was Turing ULR v6.");
  await expect(visitor.page.getByLabel("Noise on RTE")).toHaveAttribute("aria-valuetext", "3.34%");
  await expect(visitor.page).toHaveURL(await visitor.link());

  await friend.audit(await visitor.link());
  expect(await distance(friend)).toBe(await distance(visitor));
  await friend.press("Put it back");
  await expect(mainChart(friend)).toContainText("Turing ULR v6 is first, as before.");
});

test("it opens on the verdict's evidence and a picture of the upset, with the rest one view at a time", async ({
  visitor,
}) => {
  await visitor.audit("#/rank?board=glue).");
  await expect(visitor.find("evidence").locator("dt + dd")).toHaveText([/^0\.0056 ± 0\.\d+$/, /^\d of 9$/, "3.34%"]);
  await expect(visitor.find("picture")).toContainText("Now Vega v1 is first");
  expect(await visitor.page.evaluate(() => document.body.scrollHeight)).toBeLessThan(1800);

  await visitor.show("Other rules");
  await expect(visitor.find("rules")).toBeVisible();
  await expect(visitor.find("evidence")).toBeHidden();
  await visitor.page.reload();
  await expect(visitor.find("rules")).toBeVisible();
  await visitor.page.goBack();
  await expect(visitor.find("evidence")).toBeVisible();
});

test("a slider moves the ranking, and the worst case sets the sliders to its witness", async ({ visitor }) => {
  await visitor.audit("#/rank?board=openllm&view=shake");
  await visitor.page.getByLabel("Noise on GSM8K").fill("80");
  await expect.poll(() => distance(visitor)).toBeGreaterThan(0.1);

  await expect(visitor.find("worst")).toContainText(/at least 0\.496, with up to 9\d\.\d+% noise.*lower bound/);
  await visitor.press("Show the worst case");
  await expect.poll(() => distance(visitor)).toBeCloseTo(0.495752, 5);

  await visitor.page.getByLabel("Cap on the worst case").selectOption({ label: "At most 10% noise" });
  await expect(visitor.find("worst")).toContainText(/within 10% moves the ranking by at least.*up to 10% noise/);
  await visitor.press("Show the worst case");
  await expect(visitor.find("worst")).toContainText(`at least ${(await distance(visitor)).toFixed(3)}`);
});

test("weak models can be entered by hand, or by either search", async ({ visitor }) => {
  await visitor.audit("#/rank?board=heim-nudity&shake=weak");
  await expect(visitor.find("worst")).toContainText(/by 0\.389.*proven/);
  await visitor.press("Show the worst case");
  await expect.poll(() => distance(visitor)).toBeCloseTo(0.38888889, 6);

  await visitor.audit("#/rank?board=helm-toxicity&shake=weak");
  await expect(visitor.find("warnings")).toContainText("a gap is never counted as zero");
  await expect(visitor.find("verdict")).toContainText(/Enter \d+ models? from lower down/);
  await visitor.run();
  await expect(mainChart(visitor)).toContainText(/Now .* is first/);
  // The fewest that do it, so taking any one away undoes it.
  await visitor.page
    .getByRole("group", { name: "Weak models" })
    .getByRole("checkbox", { checked: true })
    .first()
    .click();
  await expect(mainChart(visitor)).not.toContainText(/Now .* is first/);
  await visitor.page.getByLabel("How many weak models").fill("3");
  await expect(visitor.find("entered")).toContainText(/^Entered: .+, .+ and .+\.$/);
});

test("a model is crowned by its weights, or shown the proof that it cannot be", async ({ visitor }) => {
  await visitor.audit("#/rank?board=glue&view=crown");
  await expect(visitor.find("crowning")).toContainText("any of 8 of the 87 models can be sole first");
  await visitor.page.getByLabel("Model to crown").selectOption("T5");
  await expect(visitor.find("crown")).toContainText(/No, and that is proven.*as well as T5/);
  await visitor.page.getByLabel("Model to crown").selectOption("ERNIE");
  await expect(visitor.find("crown")).toContainText("Yes: with these weights, ERNIE");
  await visitor.press("Try these weights");
  await expect(mainChart(visitor)).toContainText("Now ERNIE is first");
});

test("the tasks' agreement is the reference's, with a scatter plot behind each cell", async ({ visitor }) => {
  await visitor.audit("#/rank?board=glue&view=agreement");
  const expected = {
    diversity: 0.14993049,
    "paper-diversity": 0.1585062,
    "mean-tau": 0.68996513,
    "pc1-share": 0.73677628,
  };
  for (const [id, value] of Object.entries(expected)) expect(Number(await visitor.value(id))).toBeCloseTo(value, 6);
  await expect(visitor.find("condorcet")).toContainText("Vega v1 beats every other model");
  await expect(visitor.find("intervals")).toContainText("from resampling tasks");
  await expect(visitor.find("trade-off")).toContainText("This one has diversity 0.16 and sensitivity 0.12");

  const heatMap = visitor.page.getByRole("img", { name: /^Every pair of tasks/ });
  await heatMap.press("ArrowRight");
  await heatMap.press("Enter");
  await expect(visitor.find("agreement")).toContainText("SST-2 against CoLA");
  await expect(visitor.page).toHaveURL(/pair=1,2/);
});

test("the table is searched and sorted, and a switch audits the board again", async ({ visitor }) => {
  await visitor.audit("#/rank?board=glue&view=board");
  const first = visitor.find("leaderboard").locator("tbody tr").first();
  await visitor.page.getByLabel("Count Turing ULR v6").click();
  await expect(visitor.find("credit")).toContainText("86 models, 9 tasks");
  await expect(first).toContainText("Vega v1");
  await visitor.page.getByLabel("Count WNLI").uncheck();
  await expect(visitor.find("credit")).toContainText("86 models, 8 tasks");

  await visitor.page.getByLabel("Find a model").fill("clever");
  await visitor.find("leaderboard").getByRole("button", { name: "CoLA" }).click();
  await expect(first).toContainText("StructBERT + CLEVER");
  await expect(visitor.page).toHaveURL(/without=1&skip=8&sort=1&q=clever$/);
  await visitor.press("Switch everything back on");
  await expect(visitor.find("credit")).toContainText("87 models, 9 tasks");
});

test("a stored link of version 1 opens on its whole state", async ({ visitor }) => {
  await visitor.audit(sample("link-v1-rank.txt"));
  expect(new URL(await visitor.link()).hash).toBe(sample("link-v1-rank.txt"));
  await expect(visitor.find("credit")).toContainText("83 models, 8 tasks");
  await expect(visitor.page.getByLabel("Noise on QQP")).toHaveAttribute("aria-valuetext", "99.4%");
  await expect(visitor.page.getByLabel("Rank by")).toHaveValue("copeland");
  await expect(visitor.find("error")).toHaveCount(0);
});

test("every built-in board is audited, credited, and loaded only when chosen", async ({ visitor }) => {
  await visitor.audit("#/rank?board=helm-lite");
  expect(visitor.requests.filter((address) => address.includes("/boards/"))).toHaveLength(2);
  for (const { id, title } of INDEX.entries.filter((entry) => entry.id).reverse()) {
    await visitor.page.getByLabel("Leaderboard").selectOption({ label: title });
    await expect(visitor.page).toHaveURL(new RegExp(`board=${id}$`));
    await visitor.finish();
    await expect(visitor.find("credit")).toContainText(/\d+ models.*Scores by .* snapshot of 202/);
    await expect(visitor.page.getByRole("main")).not.toContainText(/NaN|\binf\b/);
  }
  await visitor.page.goBack();
  await expect(visitor.find("credit")).toContainText("5 tasks, ordered by mean");
});

const awkward: [string, string, RegExp][] = [
  ["one model", "without=2-87", /at least two models/],
  ["one task", "skip=2-9", /No label noise can take first place/],
  ["nothing", "without=1-87", /no scores to work with/],
];
for (const [what, query, verdict] of awkward) {
  test(`a board of ${what} gives reasons, and never NaN`, async ({ visitor }) => {
    await visitor.open(`#/rank?board=glue&shake=noise&${query}`);
    await visitor.finish();
    await expect(visitor.find("verdict")).toContainText(verdict);
    await expect(visitor.find("diversity")).toHaveText("undefined");
    await expect(visitor.page.getByRole("main")).not.toContainText(/NaN|\binf\b/);
  });
}

test("a bad link, a lost worker and Cancel each leave a next step", async ({ visitor }) => {
  await visitor.audit("#/rank?board=glue&cap=200&skip=40");
  await expect(visitor.find("error")).toContainText(/“cap” must be a percentage.*names task 40/s);

  await visitor.open("#/rank?board=nonesuch");
  await expect(visitor.find("error")).toContainText("There is no board called “nonesuch”");

  const worker = "**/workers/compute-*/worker.js";
  await visitor.page.route(worker, (route) => route.fulfill({ status: 404 }), { times: 1 });
  await visitor.page.getByLabel("Leaderboard").selectOption("vtab");
  await expect(visitor.find("error")).toContainText("The statistics worker could not be loaded");
  await visitor.page.route(worker, (route) => route.fulfill({ contentType: "text/javascript", body: "" }), {
    times: 1,
  });
  await visitor.find("run").click();
  await visitor.expectWorkers(1);
  await visitor.find("cancel").click();
  await visitor.expectState("idle");
  await visitor.expectWorkers(0);
  await visitor.run();

  await visitor.page.getByRole("link", { name: "Methods, limits and credits" }).click();
  await visitor.expectWorkers(0);
  await expect(visitor.page).toHaveURL(/#\/about$/);
  visitor.excuseFaults(/404/);
});
