fn block_of_queries(at: vec4u, rest: u32) -> mat4x4f {
    return mat4x4f(read_queries(at.x, rest), read_queries(at.y, rest), read_queries(at.z, rest), read_queries(at.w, rest));
}

// The sums are scaled down whenever a greater score turns up, so one pass is enough. For the backward pass it notes the
// log of each query's total.
fn attention(thread: u32) {
    let heads = it.width / FIXED;
    let head = thread % heads;
    let rows = own_rows(thread, heads, it.rows);
    let first = rows * it.width + head * FIXED;
    let keys = bounds_of(rows, 0u);
    let query_# = block_of_queries(first + #, FIXED - #);
    var gathered_# = mat4x4f();
    var most = vec4f(-1e30);
    var total = vec4f();
    for (var row = keys.start.x; row < keys.end.w; row++) {
        let at = 2u * row * it.key_width + head / (it.width / it.key_width) * FIXED;
        let seen = meets(keys, row);
        let score = SCALE * (vec4f()
            + read_memory(at + #, FIXED - #) * query_#
        );
        let greater = select(most, max(most, score), seen);
        let kept = share_of(most - greater);
        let share = select(vec4f(), share_of(score - greater), seen);
        most = greater;
        total = total * kept + share;
        gathered_# = weighted(gathered_#, kept) + spread(read_memory(at + it.key_width + #, FIXED - #), share);
    }
    for (var lane = 0u; lane < 4u; lane++) {
        write_out(first[lane] + #, FIXED - #, gathered_#[lane] / total[lane]);
        write_notes(4u * (first[lane] / FIXED), 1u, vec4f(most[lane] + log(total[lane])));
    }
}
