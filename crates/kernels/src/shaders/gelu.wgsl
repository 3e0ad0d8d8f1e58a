fn gelu(thread: u32) {
    let value = x[thread];
    // Some cards make NaN of an exponential that is out of range.
    let density = 0.3989423 * exp(max(-0.5 * value * value, -80.0));
    let t = 1.0 / (1.0 + 0.2316419 * abs(value));
    let tail = density * t * (0.31938153 + t * (-0.35656378 + t * (1.7814779 + t * (-1.821256 + t * 1.3302745))));
    let below = select(1.0 - tail, tail, value < 0.0);
    y[thread] = value * below;
    derivative[thread] = below + value * density;
}
