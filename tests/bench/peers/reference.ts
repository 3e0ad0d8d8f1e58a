// The reference step's sizes, weights and batches, drawn as `crates/models/src/reference.rs` draws them.

export const [BATCH, HEADS, VOCABULARY, CLASSES, WARM_UP] = [32, 4, 2048, 4, 3];
export const ADAMW = { rate: 1e-3, beta1: 0.9, beta2: 0.95, epsilon: 1e-5, decay: 0.01 };
export const NORM_EPSILON = 1e-5;

export const SHAPES = {
  reference: { width: 64, layers: 2, tokens: 32 },
  wide: { width: 256, layers: 4, tokens: 32 },
  long: { width: 64, layers: 2, tokens: 128 },
};
export type Shape = (typeof SHAPES)["reference"];
export type Device = "cpu" | "webgpu";

export type Weights = Record<string, { shape: number[]; values: Float32Array<ArrayBuffer> }>;
export type Batch = Record<"tokens" | "labels", Int32Array<ArrayBuffer>>;
/** Learns from a batch, and reads its loss back. */
export type Step = (batch: Batch) => Promise<number>;
export type Peer = (device: Device, shape: Shape, weights: Weights) => Promise<Step>;

export interface Laps {
  /** Without the warm-up. */
  milliseconds: number[];
  /** With it. */
  losses: number[];
}

export function gigaflops({ width, layers, tokens }: Shape): number {
  return (6 * BATCH * tokens * layers * width * (12 * width + 2 * tokens)) / 1e9;
}

function draw({ width, layers, tokens }: Shape, roll: () => number): Weights {
  const weights: Weights = {};
  const add = (name: string, shape: number[], value: () => number) => {
    weights[name] = { shape, values: Float32Array.from({ length: shape.reduce((a, b) => a * b) }, value) };
  };
  const random = (deviation: number) => () => deviation * (roll() - 0.5) * Math.sqrt(12);
  const linear = (name: string, inputs: number, outputs: number) => {
    add(name, [inputs, outputs], random(inputs ** -0.5));
    add(`${name} bias`, [outputs], () => 0);
  };
  const norm = (name: string) => {
    add(name, [width], () => 1);
    add(`${name} bias`, [width], () => 0);
  };
  for (let layer = 0; layer < layers; layer++) {
    for (const name of ["query", "key", "value", "output"]) linear(`${name} ${layer}`, width, width);
    linear(`expand ${layer}`, width, 4 * width);
    linear(`contract ${layer}`, 4 * width, width);
    for (const name of ["first norm", "second norm"]) norm(`${name} ${layer}`);
  }
  norm("last norm");
  linear("head", width, CLASSES);
  add("tokens", [VOCABULARY, width], random(width ** -0.5));
  add("positions", [tokens, width], random(0.1 * width ** -0.5));
  return weights;
}

export async function time(peer: Peer, device: Device, shape: Shape, warmUp: number, steps: number): Promise<Laps> {
  let state = 0;
  const roll = () => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return (state >>> 8) / 2 ** 24;
  };
  const below = (length: number, limit: number) => Int32Array.from({ length }, () => roll() * limit);
  const step = await peer(device, shape, draw(shape, roll));
  const laps: Laps = { milliseconds: [], losses: [] };
  for (let done = 0; done < warmUp + steps; done++) {
    const start = performance.now();
    laps.losses.push(await step({ tokens: below(BATCH * shape.tokens, VOCABULARY), labels: below(BATCH, CLASSES) }));
    if (done >= warmUp) laps.milliseconds.push(performance.now() - start);
  }
  return laps;
}

/** The weight of this name. */
export function named<T>(all: Record<string, T>, name: string): T {
  const found = all[name];
  if (found === undefined) throw new Error(`there is no weight called ${name}`);
  return found;
}
