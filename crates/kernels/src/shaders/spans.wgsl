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

// A thread takes four rows with one head, so that it reads each row of the other side once for all four. Past the last
// row it repeats that.
fn own_rows(thread: u32, heads: u32, rows: u32) -> vec4u {
    return min(4u * (thread / heads) + LANES, vec4u(rows - 1u));
}

// Which rows of the other side each of four rows meets.
struct Bounds { start: vec4u, end: vec4u }

fn bounds_of(rows: vec4u, side: u32) -> Bounds {
    var bounds = Bounds();
    for (var lane = 0u; lane < 4u; lane++) {
        let span = span_of(rows[lane], side);
        if side == 0u {
            bounds.start[lane] = span.z;
            bounds.end[lane] = span.w - it.is_causal * (span.y - 1u - rows[lane]);
        } else {
            bounds.start[lane] = select(span.x, span.y - min(span.y - span.x, span.w - rows[lane]), it.is_causal != 0u);
            bounds.end[lane] = span.y;
        }
    }
    return bounds;
}

fn meets(bounds: Bounds, row: u32) -> vec4<bool> {
    return (bounds.start <= vec4u(row)) & (vec4u(row) < bounds.end);
}

// Some cards make NaN of an exponential that is out of range.
fn share_of(score: vec4f) -> vec4f {
    return exp(clamp(score, vec4f(-80.0), vec4f()));
}

// A matrix holds four numbers of each of the four rows.
fn spread(four: vec4f, weights: vec4f) -> mat4x4f {
    return mat4x4f(four * weights.x, four * weights.y, four * weights.z, four * weights.w);
}

fn weighted(block: mat4x4f, weights: vec4f) -> mat4x4f {
    return mat4x4f(block[0] * weights.x, block[1] * weights.y, block[2] * weights.z, block[3] * weights.w);
}
