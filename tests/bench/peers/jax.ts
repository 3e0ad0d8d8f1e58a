// The reference step in jax-js: the whole of it under one `jit`, with the library's own attention.

import { defaultDevice, init, jit, nn, numpy as np, valueAndGrad } from "@jax-js/jax";
import { ADAMW, BATCH, CLASSES, HEADS, NORM_EPSILON, named, type Peer, type Shape } from "./reference";

type Tree = Record<string, np.Array>;

const each = <T, U>(all: Record<string, T>, change: (it: T, name: string) => U): Record<string, U> =>
  Object.fromEntries(Object.entries(all).map(([name, it]) => [name, change(it, name)]));

/** A function takes its arguments over, so an array that is used again is passed as its `ref`. */
function loss({ width, layers, tokens }: Shape, weights: Tree, ids: np.Array, labels: np.Array): np.Array {
  const get = (name: string) => named(weights, name);
  const linear = (name: string, x: np.Array) => np.matmul(x, get(name)).add(get(`${name} bias`));
  const norm = (name: string, x: np.Array) => {
    const standard = nn.standardize(x, -1, { epsilon: NORM_EPSILON });
    return standard.mul(get(name)).add(get(`${name} bias`));
  };
  // Under `jit`, the gradient of `take` fails if its result is reshaped.
  let x = np.take(get("tokens"), ids, 0).add(np.tile(get("positions"), [BATCH, 1]));
  for (let layer = 0; layer < layers; layer++) {
    const normed = norm(`first norm ${layer}`, x.ref);
    const heads = (name: string, x: np.Array) => linear(`${name} ${layer}`, x).reshape([BATCH, tokens, HEADS, -1]);
    const seen = nn.dotProductAttention(heads("query", normed.ref), heads("key", normed.ref), heads("value", normed));
    x = x.add(linear(`output ${layer}`, seen.reshape([-1, width])));
    const hidden = linear(`expand ${layer}`, norm(`second norm ${layer}`, x.ref));
    x = x.add(linear(`contract ${layer}`, nn.gelu(hidden, { approximate: false })));
  }
  const scores = linear("head", norm("last norm", x).reshape([BATCH, tokens, width]).mean(1));
  const total = nn.logSoftmax(scores).mul(nn.oneHot(labels, CLASSES)).sum();
  return total.mul(-1 / BATCH);
}

export const jax: Peer = async (device, shape, start) => {
  const backend = device === "cpu" ? "wasm" : "webgpu";
  await init(backend);
  defaultDevice(backend);
  const { rate, beta1, beta2, epsilon, decay } = ADAMW;
  const learn = jit((state: [Tree, Tree, Tree], ids: np.Array, labels: np.Array, pace: np.Array, boost: np.Array) => {
    const [weights, oldMeans, oldSquares] = state;
    const ofWeights = (weights: Tree, ids: np.Array, labels: np.Array) => loss(shape, weights, ids, labels);
    const held = each(weights, (it) => it.ref);
    const [value, slopes] = valueAndGrad(ofWeights)(held, ids, labels);
    const means = each(slopes, (it, name) => np.multiply(named(oldMeans, name), beta1).add(it.ref.mul(1 - beta1)));
    const squares = each(slopes, (it, name) =>
      np.multiply(named(oldSquares, name), beta2).add(np.square(it).mul(1 - beta2)),
    );
    const next = each(weights, (it, name) => {
      const size = np.sqrt(named(squares, name).ref.mul(boost.ref)).add(epsilon);
      return it.mul(1 - rate * decay).sub(named(means, name).ref.mul(pace.ref).div(size));
    });
    for (const scalar of [pace, boost]) scalar.dispose();
    return { value, state: [next, means, squares] as [Tree, Tree, Tree] };
  });

  const zeros = () => each(start, ({ shape }) => np.zeros(shape));
  let state: [Tree, Tree, Tree] = [each(start, ({ shape, values }) => np.array(values, { shape })), zeros(), zeros()];
  let steps = 0;
  return async ({ tokens, labels }) => {
    steps++;
    const [pace, boost] = [rate / (1 - beta1 ** steps), 1 / (1 - beta2 ** steps)];
    const scalar = (value: number) => np.array(Float32Array.of(value), { shape: [] });
    const outcome = learn(state, np.array(tokens), np.array(labels), scalar(pace), scalar(boost));
    state = outcome.state;
    return (await outcome.value.data())[0] ?? Number.NaN;
  };
};
