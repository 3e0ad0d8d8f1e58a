import { defineConfig } from "@playwright/test";

export default defineConfig({
  // Training fills a core. The benchmark runs with one.
  workers: 2,
  // These only stop a hang. Speed is the benchmark's business.
  timeout: 600_000,
  expect: { timeout: 30_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: {
    actionTimeout: 30_000,
    // One would answer in place of the tests' mocks. The tests of working offline let it run.
    serviceWorkers: "block",
    launchOptions: {
      executablePath: process.env.GOODHART_CHROMIUM,
      // The same software adapter on every machine, whatever its graphics card.
      args: ["--enable-unsafe-webgpu", "--use-webgpu-adapter=swiftshader"],
    },
  },
  projects: [
    { name: "tests", testMatch: "tests/*.spec.ts" },
    { name: "bench", testMatch: "tests/bench/{first-view,home,rank,stats,overlap}.bench.ts", timeout: 180_000 },
    { name: "bench-race", testMatch: "tests/bench/{race,lora}.bench.ts", timeout: 1_800_000 },
    // A project has a browser of its own, and this one's has two cores.
    { name: "bench-study", testMatch: "tests/bench/{study,class,language,server}.bench.ts" },
    { name: "pictures", testMatch: "tests/pictures.ts" },
    { name: "recorded", testMatch: "tests/recorded.ts" },
  ],
});
