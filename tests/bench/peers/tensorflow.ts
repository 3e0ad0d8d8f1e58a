// The reference step in TensorFlow.js: in production mode, with its fused products and its own Adam.

import * as tf from "@tensorflow/tfjs-core";
import "@tensorflow/tfjs-core/dist/register_all_gradients";
import "@tensorflow/tfjs-backend-webgpu";
import { setWasmPaths } from "@tensorflow/tfjs-backend-wasm";
import { ADAMW, BATCH, type Batch, CLASSES, HEADS, NORM_EPSILON, named, type Peer, type Shape } from "./reference";

/** `gather`, whose own gradient needs a kernel that the WebAssembly backend lacks. */
function lookUp(table: tf.Tensor, ids: tf.Tensor1D): tf.Tensor {
  const gradFunc = (slope: tf.Tensor, [ids]: tf.Tensor[]) =>
    tf.scatterND(tf.expandDims(ids as tf.Tensor, 1), slope, table.shape);
  return tf.customGrad((table, save) => {
    (save as tf.GradSaveFunc)([ids]);
    return { value: tf.gather(table as tf.Tensor, ids), gradFunc };
  })(table);
}

function loss({ width, layers, tokens }: Shape, weights: Record<string, tf.Variable>, batch: Batch): tf.Scalar {
  const get = (name: string) => named(weights, name);
  const linear = (name: string, a: tf.Tensor) => tf.fused.matMul({ a, b: get(name), bias: get(`${name} bias`) });
  const norm = (name: string, x: tf.Tensor) => {
    const centred = tf.sub(x, tf.mean(x, -1, true));
    const standard = tf.mul(centred, tf.rsqrt(tf.add(tf.mean(tf.square(centred), -1, true), NORM_EPSILON)));
    return tf.add(tf.mul(standard, get(name)), get(`${name} bias`));
  };
  const swap = (x: tf.Tensor, shape: number[]) => tf.transpose(tf.reshape(x, shape), [0, 2, 1, 3]);
  const embedded = tf.reshape(lookUp(get("tokens"), tf.tensor1d(batch.tokens, "int32")), [BATCH, tokens, width]);
  let x = tf.reshape(tf.add(embedded, get("positions")), [-1, width]);
  for (let layer = 0; layer < layers; layer++) {
    const normed = norm(`first norm ${layer}`, x);
    const heads = (name: string) => swap(linear(`${name} ${layer}`, normed), [BATCH, tokens, HEADS, -1]);
    const scores = tf.mul(tf.matMul(heads("query"), heads("key"), false, true), (width / HEADS) ** -0.5);
    const seen = swap(tf.matMul(tf.softmax(scores), heads("value")), [BATCH, HEADS, tokens, -1]);
    x = tf.add(x, linear(`output ${layer}`, tf.reshape(seen, [-1, width])));
    const hidden = linear(`expand ${layer}`, norm(`second norm ${layer}`, x));
    const gelu = tf.mul(tf.mul(hidden, 0.5), tf.add(tf.erf(tf.mul(hidden, Math.SQRT1_2)), 1));
    x = tf.add(x, linear(`contract ${layer}`, gelu));
  }
  const scores = linear("head", tf.mean(tf.reshape(norm("last norm", x), [BATCH, tokens, width]), 1));
  return tf.losses.softmaxCrossEntropy(tf.oneHot(tf.tensor1d(batch.labels, "int32"), CLASSES), scores);
}

export const tensorflow: Peer = async (device, shape, start) => {
  tf.enableProdMode();
  setWasmPaths("tfjs/");
  if (!(await tf.setBackend(device === "cpu" ? "wasm" : "webgpu"))) throw new Error(`no backend for ${device}`);
  const { rate, beta1, beta2, epsilon, decay } = ADAMW;
  const adam = tf.train.adam(rate, beta1, beta2, epsilon);
  const variables = Object.entries(start).map(([name, it]) => [name, tf.variable(tf.tensor(it.values, it.shape))]);
  const weights: Record<string, tf.Variable> = Object.fromEntries(variables);
  return async (batch) => {
    const value = tf.tidy(() => {
      const { value, grads } = tf.variableGrads(() => loss(shape, weights, batch));
      for (const weight of Object.values(weights)) weight.assign(tf.mul(weight, 1 - rate * decay));
      adam.applyGradients(Object.entries(grads).map(([name, tensor]) => ({ name, tensor })));
      return value;
    });
    const [number] = await value.data();
    value.dispose();
    return number ?? Number.NaN;
  };
};
