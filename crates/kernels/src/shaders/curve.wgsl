// The activation that FIXED numbers, and its derivative. Some cards make NaN of an exponential that is out of range.
fn curve(x: f32) -> vec2f {
    if FIXED == 0u {
        let density = 0.3989423 * exp(max(-0.5 * x * x, -80.0));
        let t = 1.0 / (1.0 + 0.2316419 * abs(x));
        let tail = density * t * (0.31938153 + t * (-0.35656378 + t * (1.7814779 + t * (-1.821256 + t * 1.3302745))));
        let below = select(1.0 - tail, tail, x < 0.0);
        return vec2f(x * below, below + x * density);
    }
    if FIXED == 2u {
        return select(vec2f(), vec2f(x, 1.0), x > 0.0);
    }
    let inner = select(vec2f(x, 1.0), 1.5957691 * vec2f(x + 0.044715 * x * x * x, 1.0 + 0.134145 * x * x), FIXED == 1u);
    let small = exp(max(-abs(inner.x), -80.0));
    let share = select(1.0, small, inner.x < 0.0) / (1.0 + small);
    return vec2f(x * share, share + x * share * (1.0 - share) * inner.y);
}
