import { expect, QUICK, test } from "./support/test";

const NAMES = ["<img src=x onerror=alert(1)>", "=1+1", "a_b & c%\\d"];
const TABLE = `model,</text><script>x</script>,B\n${NAMES.map((name, row) => `${name},${9 - row},${row / 2}`).join("\n")}`;

test("a chart is saved in every format, and names stay text in each", async ({ visitor }) => {
  await visitor.open("#/data");
  await visitor.handIn({ "names.csv": TABLE });
  await visitor.find("run").click();
  await expect(visitor.find("leaderboard")).toContainText(NAMES[0] ?? "");
  await expect(visitor.page.locator("main img, main script")).toHaveCount(0);

  const figure = visitor.find("rules").locator("figure");
  await figure.getByText("Table and downloads").click();
  const text = async (format: string) => (await visitor.download(format, figure)).bytes.toString();
  const drawn = await visitor.page.evaluate(
    (svg) => {
      const parsed = new DOMParser().parseFromString(svg, "image/svg+xml");
      const strays = parsed.querySelectorAll("parsererror, script, img").length;
      return { strays, texts: [...parsed.querySelectorAll("text")].map((it) => it.textContent.trim()) };
    },
    await text("SVG"),
  );
  expect(drawn).toEqual({ strays: 0, texts: expect.arrayContaining([...NAMES, "Geometric mean"]) });
  expect(await text("CSV")).toContain("\n'=1+1,2,");
  expect(await text("Markdown")).toContain("| \\<img src=x onerror=alert(1)\\> | 1 |");
  expect(await text("LaTeX")).toContain("a\\_b \\& c\\%\\textbackslash{}d & 3 &");

  const { name, bytes } = await visitor.download("PNG", figure);
  expect([name, bytes.toString("latin1", 1, 4), bytes.readUInt32BE(16)]).toEqual([
    "places-under-each-rule.png",
    "PNG",
    3040,
  ]);

  const page = (await visitor.download("HTML")).bytes.toString();
  await visitor.page.goto("about:blank");
  await visitor.page.setContent(page);
  await expect(visitor.page.getByRole("heading", { level: 1 })).toHaveText("Audit of names");
  await expect(visitor.page.getByRole("cell", { name: NAMES[0] }).first()).toBeVisible();
  await expect(visitor.page.locator("img, script, link, [src], [href]")).toHaveCount(0);
  await expect(visitor.page.locator("svg")).toHaveCount(6);
});

test("the report is of what is on screen, and a saved table opens again", async ({ visitor }) => {
  await visitor.audit("#/rank?board=glue&without=1");
  const report = JSON.parse((await visitor.download("JSON")).bytes.toString());
  expect(report).toMatchObject({
    version: 1,
    kind: "scores",
    rule: "mean",
    diversity: Number(await visitor.value("diversity")),
  });
  expect([report.models.length, report.models[0].name]).toEqual([86, "Vega v1"]);

  const table = await visitor.download("CSV", visitor.find("listing"));
  await visitor.open("#/data");
  await visitor.handIn({ [table.name]: table.bytes.toString() });
  await expect(visitor.find("verdict")).toContainText("Of 86 models on 9 tasks, Vega v1 is first by mean");
});

test("the cheating page's charts and tables are saved the same way", async ({ visitor }) => {
  await visitor.open(QUICK);
  await visitor.run();
  const figure = visitor.page.locator("figure", { hasText: "(loss)" });
  await figure.getByText("Table and downloads").click();
  expect((await visitor.download("SVG", figure)).bytes.toString()).toContain("Nats per token");
  expect((await visitor.download("CSV", visitor.page.locator(".board"))).bytes.toString()).toContain("The cheater,");

  await visitor.page.route("**/workers/files-*/worker.js", (route) => route.fulfill({ status: 404 }));
  await visitor.find("baselines").getByRole("button", { name: "LaTeX" }).click();
  await expect(visitor.find("error")).toContainText("The files worker could not be loaded");
  visitor.excuseFaults(/404/);
});
