fn block_of_queries(at: vec4u, rest: u32) -> mat4x4f {
    return mat4x4f(read_queries(at.x, rest), read_queries(at.y, rest), read_queries(at.z, rest), read_queries(at.w, rest));
}

fn block_of_slope(at: vec4u, rest: u32) -> mat4x4f {
    return mat4x4f(read_slope(at.x, rest), read_slope(at.y, rest), read_slope(at.z, rest), read_slope(at.w, rest));
}

fn block_of_memory(at: vec4u, rest: u32) -> mat4x4f {
    return mat4x4f(read_memory(at.x, rest), read_memory(at.y, rest), read_memory(at.z, rest), read_memory(at.w, rest));
}

// For the keys, it adds to each query's note the mean slope of its shares.
fn slope_of_query(thread: u32) {
    let heads = it.width / FIXED;
    let head = thread % heads;
    let rows = own_rows(thread, heads, it.rows);
    let first = rows * it.width + head * FIXED;
    let keys = bounds_of(rows, 0u);
    let query_# = block_of_queries(first + #, FIXED - #);
    let own_# = block_of_slope(first + #, FIXED - #);
    var logs = vec4f();
    var mean = vec4f();
    for (var lane = 0u; lane < 4u; lane++) {
        let note = 4u * (first[lane] / FIXED);
        logs[lane] = read_notes(note, 1u).x;
        mean[lane] += dot(read_slope(first[lane] + #, FIXED - #), read_out(first[lane] + #, FIXED - #));
        write_notes(note, 2u, vec4f(logs[lane], mean[lane], 0.0, 0.0));
    }
    var of_query_# = mat4x4f();
    for (var row = keys.start.x; row < keys.end.w; row++) {
        let at = 2u * row * it.key_width + head / (it.width / it.key_width) * FIXED;
        let key_# = read_memory(at + #, FIXED - #);
        let score = SCALE * (vec4f()
            + key_# * query_#
        );
        let of_share = vec4f()
            + read_memory(at + it.key_width + #, FIXED - #) * own_#
        ;
        let of_score = select(vec4f(), SCALE * share_of(score - logs) * (of_share - mean), meets(keys, row));
        of_query_# += spread(key_#, of_score);
    }
    for (var lane = 0u; lane < 4u; lane++) {
        write_of_queries(first[lane] + #, FIXED - #, of_query_#[lane]);
    }
}

// Four keys and their values, with every head that shares them.
fn slope_of_memory(thread: u32) {
    let heads = it.key_width / FIXED;
    let sharing = it.width / it.key_width;
    let rows = own_rows(thread, heads, it.keys);
    let at = 2u * rows * it.key_width + thread % heads * FIXED;
    let askers = bounds_of(rows, 2u);
    let key_# = block_of_memory(at + #, FIXED - #);
    let value_# = block_of_memory(at + it.key_width + #, FIXED - #);
    var of_key_# = mat4x4f();
    var of_value_# = mat4x4f();
    for (var turn = askers.start.x * sharing; turn < askers.end.w * sharing; turn++) {
        let first = turn / sharing * it.width + (thread % heads * sharing + turn % sharing) * FIXED;
        let query_# = read_queries(first + #, FIXED - #);
        let own_# = read_slope(first + #, FIXED - #);
        let score = SCALE * (vec4f()
            + query_# * key_#
        );
        let of_share = vec4f()
            + own_# * value_#
        ;
        let note = read_notes(4u * (first / FIXED), 2u);
        let share = select(vec4f(), share_of(score - note.x), meets(askers, turn / sharing));
        let of_score = SCALE * share * (of_share - note.y);
        of_key_# += spread(query_#, of_score);
        of_value_# += spread(own_#, share);
    }
    for (var lane = 0u; lane < 4u; lane++) {
        write_of_memory(at[lane] + #, FIXED - #, of_key_#[lane]);
        write_of_memory(at[lane] + it.key_width + #, FIXED - #, of_value_#[lane]);
    }
}
