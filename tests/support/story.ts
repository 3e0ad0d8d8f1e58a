/** Each step's one button, a part of its answer, and its full page. */
export const STEPS = [
  { button: "run", verdict: "questions it trained on", full: /^#\/cheat\?.*result=/ },
  { button: "reword", verdict: "when they are reworded", full: /^#\/probe/ },
  { button: "run", verdict: "other wordings of each question", full: /^#\/cheat\?.*variants=.*result=/ },
  { button: "run", verdict: "takes", full: /^#\/rank\?.*(added|noise)=/ },
  { button: "run", verdict: "A coin would manage", full: /^#\/tune\?.*result=/ },
  { button: "run", verdict: "After the same tuning, they agree", full: /^#\/tune\?mode=recorded/ },
];

/**
 * Runs in any browser's page: follows the story from its first step to its last. For each it gives the answer, and the
 * link to the full page, which holds every figure of the run.
 */
export async function followStory(buttons: string[]): Promise<string[]> {
  const find = (selector: string) => document.querySelector<HTMLElement>(selector);
  const until = async (selector: string): Promise<HTMLElement> => {
    for (;;) {
      const [found, error] = [find(selector), find("[data-testid=error]")];
      if (error) throw new Error(error.textContent);
      if (found) return found;
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
  };
  const told: string[] = [];
  for (const [step, button] of buttons.entries()) {
    await until(`.story-steps li:nth-child(${step + 1}) [aria-current]`);
    (await until(`[data-testid=${button}]`)).click();
    await until(".guess .happened");
    await until("[data-testid=control]");
    told.push(`${find("[data-testid=verdict]")?.textContent} ${find("[data-testid=full]")?.getAttribute("href")}`);
    if (step + 1 < buttons.length) (await until("[data-testid=next]")).click();
  }
  return told;
}

export const BUTTONS = STEPS.map((step) => step.button);
