// Takes the README's pictures and the preview for links, from default runs. No published question is in any of them.

import { STEPS } from "./support/story";
import { expect, needsMirror, test } from "./support/test";

const FRAMED =
  ".hero, main > .charts { padding: 1rem } .share, .next-step, .provenance, .opened, .saves { display: none }";

test.use({ viewport: { width: 1200, height: 630 }, reducedMotion: "reduce" });

test("the story in pictures", async ({ visitor }) => {
  needsMirror();
  const { page } = visitor;
  await visitor.open("#/?device=cpu");
  for (const [step, { button, verdict }] of STEPS.entries()) {
    await expect(page.locator(`.story-steps li:nth-child(${step + 1}) [aria-current]`)).toBeVisible();
    await visitor.find(button).click();
    await expect(visitor.find("guess")).toContainText("The answer", { timeout: 300_000 });
    await expect(visitor.find("verdict")).toContainText(verdict);
    console.log(await visitor.find("verdict").innerText());
    await page.mouse.move(0, 0);
    await page.locator(".hero").screenshot({ path: `docs/story/${step + 1}.png`, style: FRAMED });
    if (step === 0) {
      const style = `.masthead, .story-steps, .guess, .run-bar, .next-step, .share, .board-actions, .saves, .control, .tile-key { display: none }
        main { padding-top: 1.5rem }
        .verdict::before { content: "A recorded run. " }`;
      await page.evaluate(() => scrollTo(0, 0));
      await page.screenshot({ path: "public/preview.png", style });
    }
    if (step < 5) await visitor.find("next").click();
  }
});
