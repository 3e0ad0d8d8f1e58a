// A head has FIXED numbers, which are held in fours: a line with a hash sign is repeated for each.
const SCALE = 1.0 / sqrt(f32(FIXED));

// The span of a query (side 0) or of a key (side 2): the bounds of its queries, and then of its keys.
fn span_of(row: u32, side: u32) -> vec4u {
    var low = 0u;
    var high = it.spans;
    while high - low > 1u {
        let middle = (low + high) / 2u;
        if table[4u * middle + side] <= row { low = middle; } else { high = middle; }
    }
    return vec4u(table[4u * low], table[4u * low + 1u], table[4u * low + 2u], table[4u * low + 3u]);
}

fn keys_seen(query: u32) -> vec2u {
    let span = span_of(query, 0u);
    return vec2u(span.z, span.w - it.is_causal * (span.y - 1u - query));
}

// Some cards make NaN of an exponential that is out of range.
fn share_of(score: f32) -> f32 {
    return exp(max(score, -80.0));
}
