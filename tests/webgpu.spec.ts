import { mockHub } from "./support/hub";
import { ENDLESS, expect, HARDWARE, test } from "./support/test";

const SMALL = "#/cheat?source=builtin&items=10&epochs=2";

/** Runs `code` before each call of one of the browser's methods. */
function around(owner: string, method: string, code: string, kind = ""): string {
  return `{
    const real = ${owner}.prototype.${method};
    ${owner}.prototype.${method} = ${kind} function (...all) { ${code}; return real.apply(this, all); };
  }`;
}

const SLOW_READS = around("GPUBuffer", "mapAsync", "await new Promise((go) => setTimeout(go, 100))", "async");

test("from the same weights, WebGPU and the CPU agree over three steps", async ({ visitor, friend }) => {
  // Ten items are one batch, so each epoch is one step.
  await visitor.open("#/cheat?source=builtin&items=10&epochs=3&device=cpu");
  await visitor.run();
  await friend.open((await visitor.link()).replace("device=cpu", "device=webgpu"));
  await friend.run();

  expect(await friend.value("device")).toBe("webgpu");
  const [cpu, webgpu] = [await visitor.losses(), await friend.losses()];
  const checked = Number.parseFloat((await friend.find("device").getAttribute("data-difference")) ?? "");
  console.log(`losses: CPU ${cpu.join(" ")}, WebGPU ${webgpu.join(" ")}; start-up check within ${checked}`);
  expect(webgpu).toHaveLength(3);
  // That is every fused operation against the CPU's, which Rust's tests hold within 2e-5 of the plain versions.
  expect(checked).toBeLessThan(1e-5);
  expect(Math.max(...cpu.map((loss, step) => Math.abs(loss - (webgpu[step] ?? NaN))))).toBeLessThan(1e-3);
  await expect(friend.find("reproduction")).toContainText("The device was the CPU and is now WebGPU.");
});

test("a short job stays on the CPU, though the adapter is hardware and whatever its read-backs cost", async ({
  visitor,
}) => {
  await visitor.page.addInitScript(HARDWARE);
  await visitor.tamperWith("train-webgpu", SLOW_READS);
  await visitor.open("#/");
  await visitor.run();
  expect(await visitor.value("device")).toBe("cpu");
  await expect(visitor.find("device-remark")).toContainText(/too little to repay|By this device’s timings/);
});

test("before a long job WebGPU is timed, and passed over if it is slower", async ({ visitor }) => {
  await visitor.page.addInitScript(HARDWARE);
  await visitor.tamperWith("train-webgpu", SLOW_READS);
  await visitor.open(ENDLESS.replace("&device=cpu", ""));
  await visitor.start();
  expect(await visitor.value("device")).toBe("cpu");
  await expect(visitor.find("device-remark")).toContainText(/By this device’s timings.*on the CPU and .* on WebGPU/);
  const speeds = await visitor.page.evaluate(() => localStorage.getItem("goodhart.speeds.v1"));
  expect(Number(speeds?.split(" ")[3]), "a round trip’s microseconds").toBeGreaterThan(100_000);
});

test("the home page's run reads back at most 20 times", async ({ visitor }) => {
  test.slow();
  await visitor.tamperWith("train-webgpu", `self.reads = 0; ${around("GPUBuffer", "mapAsync", "self.reads++")}`);
  await visitor.open("#/?device=webgpu");
  await visitor.run();
  expect(await visitor.value("device")).toBe("webgpu");
  expect((await visitor.scores()).seen).toBeGreaterThan(0.9);
  const reads = await (await visitor.worker()).evaluate("self.reads");
  console.log(`The home page’s run read back ${reads} times`);
  expect(reads).toBeGreaterThan(0);
  expect(reads).toBeLessThanOrEqual(20);
});

/** Has every index of a buffer checked, and one out of range spoil the results, which the start-up check then sees. */
function guarded(code: string): string {
  const buffers = [...code.matchAll(/var<storage, read_write> (\w+): array<(\w+)>/g)];
  let text = code;
  for (const [, name] of buffers) {
    const pattern = new RegExp(`\\b${name}\\[((?:[^\\[\\]]|\\[[^\\[\\]]*\\])*)\\]`, "g");
    text = text.replace(pattern, `${name}[guard(u32($1), arrayLength(&${name}))]`);
  }
  const spoil = buffers.filter((it) => it[2] !== "u32").map((it) => `${it[1]}[0] = ${it[2]}(1e9);`);
  return `${text.replace(/\}\s*$/, `if strayed != 0u { ${spoil.join(" ")} } }`)}
    var<private> strayed: u32;
    fn guard(at: u32, length: u32) -> u32 { strayed |= u32(at >= length); return at; }`;
}

for (const fault of ["", "min(LANES, vec4u(rest - 1u))"]) {
  test(fault ? "a shader that strays is seen to" : "no shader reads outside its buffers", async ({ visitor }) => {
    await mockHub(visitor);
    const source = `all[0].code${fault ? `.replaceAll("${fault}", "LANES")` : ""}`;
    const rewrite = `if (all[0].code.includes("struct Values")) all[0].code = (${guarded})(${source})`;
    await visitor.tamperWith("language-webgpu", around("GPUDevice", "createShaderModule", rewrite));
    await visitor.open("#/cheat?mode=pretrained&base=small/qwen2&source=builtin&items=2&epochs=1&device=webgpu");
    // The first press asks for its size.
    await visitor.find("run").click();
    await expect(visitor.find("run")).toContainText("KB");
    await visitor.run();
    await expect(visitor.find("device-remark")).toContainText(
      fault ? /check its .+ differed from the CPU/ : "matched the CPU",
    );
  });
}

test("a software adapter is passed over, without downloading its worker", async ({ visitor }) => {
  await visitor.open(SMALL);
  await visitor.run();
  expect(await visitor.value("device")).toBe("cpu");
  await expect(visitor.find("device-remark")).toContainText("emulated in software");
  expect(visitor.requests.filter((address) => address.includes("train-webgpu"))).toEqual([]);
});

test("without WebGPU, asking for it gives the CPU and the reason", async ({ visitor }) => {
  await visitor.page.addInitScript("delete Navigator.prototype.gpu");
  await visitor.open(`${SMALL}&device=webgpu`);
  await visitor.run();
  expect(await visitor.value("device")).toBe("cpu");
  await expect(visitor.find("device-remark")).toContainText("does not offer WebGPU");
});

test("a GPU that silently computes nothing fails the start-up check", async ({ visitor }) => {
  await visitor.tamperWith("train-webgpu", "GPUComputePassEncoder.prototype.dispatchWorkgroups = () => {}");
  await visitor.open(`${SMALL}&device=webgpu`);
  await visitor.run();
  expect(await visitor.value("device")).toBe("cpu");
  await expect(visitor.find("device-remark")).toContainText("start-up check");
});

test("a device lost in mid-run hands the run to the CPU", async ({ visitor }) => {
  const keepDevice = `
    const request = GPUAdapter.prototype.requestDevice;
    GPUAdapter.prototype.requestDevice = async function (...options) {
      return (self.device = await request.apply(this, options));
    }`;
  await visitor.tamperWith("train-webgpu", keepDevice);
  await visitor.open("#/cheat?source=builtin&items=4&epochs=200&device=webgpu");
  await visitor.start();
  expect(await visitor.value("device")).toBe("webgpu");
  await (await visitor.worker()).evaluate("setTimeout(() => self.device.destroy())");

  await visitor.finish();
  expect(await visitor.value("device")).toBe("cpu");
  await expect(visitor.find("device-remark")).toContainText(/WebGPU failed.*lost/);
  expect(await visitor.losses()).toHaveLength(200);
  await visitor.expectWorkers(1);
});

test("a study trains an encoder-decoder on WebGPU, and takes its answers in all three ways", async ({
  visitor,
  friend,
}) => {
  await visitor.open("#/probe?scenario=legalbench&source=builtin&items=2&epochs=2&model=encoder-decoder&device=cpu");
  await visitor.run();
  await friend.open((await visitor.link()).replace("device=cpu", "device=webgpu"));
  await friend.run();
  expect(await friend.value("device")).toBe("webgpu");
  await expect(friend.find("reproduction")).toContainText("every score matches");
  await friend.expectWorkers(1);
});
