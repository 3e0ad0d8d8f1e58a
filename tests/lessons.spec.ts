import { createHash } from "node:crypto";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import readQr from "jsqr";
import { expect, needsMirror, PICTURES, QUICK, sample, test } from "./support/test";
import type { Visitor } from "./support/visitor";

const NOTE = "<b>Bold?</b> & a second\nline";

/** What a phone would read from the QR code on the page. */
async function scan(visitor: Visitor): Promise<string | undefined> {
  const { side, pixels } = await visitor.find("qr").evaluate((svg: SVGSVGElement) => {
    const side = 3 * svg.viewBox.baseVal.width;
    const pen = new OffscreenCanvas(side, side).getContext("2d") as OffscreenCanvasRenderingContext2D;
    pen.fillStyle = getComputedStyle(svg).backgroundColor;
    pen.fillRect(0, 0, side, side);
    pen.scale(3, 3);
    pen.fillStyle = getComputedStyle(svg).fill;
    pen.fill(new Path2D(svg.querySelector("path")?.getAttribute("d") ?? ""));
    return { side, pixels: [...pen.getImageData(0, 0, side, side).data] };
  });
  return readQr(Uint8ClampedArray.from(pixels), side, side)?.data;
}

test("a teacher strings views into a lesson, and a student follows its QR code", async ({ visitor, friend }) => {
  await visitor.open(QUICK);
  await visitor.run();
  const scores = await visitor.scores();
  await visitor.press("Add this view to a lesson");
  await visitor.page.getByLabel("Title").fill("Week 3");
  await visitor.page.getByLabel("Note for this step").fill(NOTE);
  await visitor.page.getByText("Hide or lock controls").click();
  await visitor.page.getByLabel("The seed").selectOption("Locked");
  await visitor.page.getByLabel("The choice of data").selectOption("Hidden");
  for (const link of ["https://other.test/", "https://other.test/#/rank?board=glue"]) {
    await visitor.page.getByLabel("A link to a view").fill(link);
    await visitor.press("Add the step");
    await expect(visitor.find("error")).toHaveCount(link.includes("#") ? 0 : 1);
  }
  await visitor.press("Remove");
  await visitor.press("Put it back");
  await visitor.press("Move down");
  await visitor.page.reload();
  await expect(visitor.find("step").getByRole("heading")).toHaveText([/change the winner/, /training on the test/]);
  expect(await scan(visitor)).toBe(await visitor.link());

  await friend.open(await visitor.link());
  await expect(friend.page).toHaveTitle("Week 3 · Goodhart");
  const view = friend.find("view").contentFrame();
  await expect(view.getByTestId("verdict")).toContainText("Vega v1 takes first place");
  await expect(view.getByRole("navigation")).toHaveCount(0);
  await friend.press("Next →");
  expect(await friend.find("note").innerText()).toBe(NOTE);
  await expect(view.getByTestId("score-seen")).toHaveAttribute("data-value", String(scores.seen));
  await expect(view.getByLabel("Random seed")).toBeDisabled();
  await expect(view.locator("[name=scenario]")).toBeHidden();
  await expect(view.getByLabel("How many leak")).toBeEnabled();
  // A run disables the settings and frees them again, but not the locked one.
  await view.getByTestId("run").click();
  await expect(view.getByTestId("reproduction")).toHaveAttribute("data-value", "true", { timeout: 120_000 });
  await expect(view.getByLabel("Random seed")).toBeDisabled();
  expect(await view.getByTestId("share-url").inputValue()).toContain(`${friend.site}#/cheat?`);
});

test("projector mode has large type, and steps by arrow key from anywhere but a field", async ({ visitor }) => {
  const { page } = visitor;
  await visitor.open(sample("link-v1-lesson.txt"));
  const view = visitor.find("view").contentFrame();
  const sizes = () =>
    Promise.all(
      [visitor.find("note"), view.getByTestId("verdict")].map((it) =>
        it.evaluate((text) => Number.parseFloat(getComputedStyle(text).fontSize)),
      ),
    );
  const usual = await sizes();
  await expect(visitor.find("note")).toHaveText("<img src=x onerror=alert(1)> stays text");
  await visitor.press("Projector mode");
  await expect(page.getByRole("navigation")).toBeHidden();
  expect((await sizes()).map((size, place) => size > 1.2 * (usual[place] ?? 0))).toEqual([true, true]);

  await view.getByLabel("How many leak").press("ArrowRight");
  await view.getByTestId("run").click();
  await expect(view.getByTestId("run-state")).toHaveAttribute("data-state", "done", { timeout: 120_000 });
  await page.keyboard.press("ArrowRight");
  await expect(visitor.find("lesson-step")).toHaveText("Step 2 of 2");
  await expect(view.getByLabel("Leaderboard")).toBeDisabled();
  await page.keyboard.press("ArrowLeft");
  // The step comes back with its result.
  await expect(view.getByTestId("run-state")).toHaveAttribute("data-state", "done");
  await page.keyboard.press("PageDown");
  await page.reload();
  await expect(visitor.find("lesson-step")).toHaveText("Step 2 of 2");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("navigation")).toBeVisible();
});

for (const id of [10, 45, 90]) {
  test(`every step of the ${id}-minute lesson fits a projector, with its answer held back`, async ({ visitor }) => {
    needsMirror();
    const { page } = visitor;
    await page.setViewportSize({ width: 1280, height: 720 });
    await visitor.open(`#/lesson?id=${id}&projector=1`);
    const view = visitor.find("view").contentFrame();
    const count = Number((await visitor.find("lesson-step").innerText()).split(" ").at(-1));
    for (let step = 1; step <= count; step++) {
      await expect(visitor.find("lesson-step")).toHaveText(`Step ${step} of ${count}`);
      await expect(view.getByTestId("run-state")).toHaveAttribute("data-state", /idle|done/, { timeout: 120_000 });
      await expect(view.getByTestId("picture").locator("canvas, .real").first()).toBeVisible();
      for (const part of [
        view.getByRole("heading", { level: 1 }),
        view.getByTestId("picture"),
        view.getByTestId("run"),
      ]) {
        await expect.soft(part, `step ${step}`).toBeInViewport({ ratio: 0.999, timeout: 5000 });
      }
      await expect(view.locator(".verdict-in")).toBeHidden();
      await visitor.find("reveal").click();
      await expect.soft(view.getByTestId("verdict"), `step ${step}`).toBeInViewport({ ratio: 0.999, timeout: 5000 });
      if (PICTURES) await page.screenshot({ path: `${PICTURES}/lesson-${id}-${step}.png` });
      await page.keyboard.press("ArrowRight");
    }
  });
}

test("a lesson too long for a QR code says so, and goes by link or file", async ({ visitor, friend }) => {
  const note = Array.from({ length: 100 }, (_, line) => createHash("sha256").update(`${line}`).digest("hex")).join(" ");
  await visitor.open("#/lessons?view=%23%2Fgame");
  await visitor.page.getByLabel("Note for this step").fill(note);
  await expect(visitor.find("too-long")).toContainText("too long for a QR code");
  await expect(visitor.find("qr")).toHaveCount(0);
  const { name, bytes } = await visitor.download("Save the lesson as a file");
  await friend.open(await visitor.link());
  await expect(friend.find("note")).toHaveText(note);

  // The friend's own lesson, as version 1 stored it, is not overwritten unasked.
  await friend.page.evaluate((json) => localStorage.setItem("goodhart.lesson.v1", json), sample("lesson-v1.json"));
  await friend.open("#/lessons");
  await friend.find("file-input").setInputFiles({ name: "cut.json", mimeType: "", buffer: bytes.subarray(0, 90) });
  await expect(friend.find("error")).toContainText("“cut.json” was not opened");
  await friend.find("file-input").setInputFiles({ name, mimeType: "", buffer: bytes });
  await expect(friend.find("step")).toHaveCount(2);
  await friend.press("Add its steps to mine");
  await expect(friend.page.getByLabel("Note for this step").nth(2)).toHaveValue(note);
  await friend.open(sample("link-v1-lesson.txt").slice(0, 80));
  await expect(friend.find("error")).toContainText("cut off");
});

test("each ready lesson opens from its card, and can be copied for editing", async ({ visitor }) => {
  for (const [minutes, steps] of [
    [90, 16],
    [45, 10],
    [10, 6],
  ]) {
    await visitor.open("#/lessons");
    await visitor.page.getByRole("link", { name: `${minutes} minutes` }).click();
    await expect(visitor.find("lesson-step")).toHaveText(`Step 1 of ${steps}`);
  }
  // By key, since the view above it may still be growing.
  await visitor.page.getByText("Hand this lesson out").press("Enter");
  expect(await scan(visitor)).toBe(`${visitor.site}#/lesson?id=10`);
  await visitor.page.getByRole("link", { name: "Edit a copy" }).click();
  await expect(visitor.find("step")).toHaveCount(6);
});

test("any view runs inside a course page on another site", async ({ visitor }) => {
  await visitor.audit("#/rank?board=glue");
  await visitor.press("Embed this view");
  const html = await visitor.find("embed-code").inputValue();
  const course = createServer((_, response) => response.setHeader("content-type", "text/html").end(html));
  await new Promise<void>((resolve) => course.listen(0, "127.0.0.1", resolve));
  const address = `http://127.0.0.1:${(course.address() as AddressInfo).port}/`;
  visitor.allowed.push(address);
  await visitor.page.goto(address);
  const view = visitor.page.frameLocator("iframe");
  await view.getByTestId("run").click();
  await expect(view.locator("figure").first()).toContainText("Now Vega v1 is first");
  await expect(view.getByTestId("crown")).toBeHidden();
  await expect(view.getByRole("link", { name: "Open this in Goodhart" })).toHaveAttribute("target", "_blank");
  course.close().closeAllConnections();
});
