// One query with one head. For the keys, it notes the log of its shares' total, and the mean of their slopes.
fn slope_of_query(thread: u32) {
    let first = thread * FIXED;
    let keys = keys_seen(first / it.width);
    let query_# = read_queries(first + #, FIXED - #);
    let own_# = read_slope(first + #, FIXED - #);
    var most = -1e30;
    var totals = vec2f();
    // The keys, weighted by their shares, and by those times their slopes.
    var by_share_# = vec4f();
    var by_slope_# = vec4f();
    for (var row = keys.x; row < keys.y; row++) {
        let at = 2u * row * it.width + first % it.width;
        let key_# = read_memory(at + #, FIXED - #);
        let matches = vec2f()
            + vec2f(dot(query_#, key_#), dot(own_#, read_memory(at + it.width + #, FIXED - #)))
        ;
        let score = SCALE * matches.x;
        let kept = share_of(most - max(most, score));
        most = max(most, score);
        let weights = share_of(score - most) * vec2f(1.0, matches.y);
        totals = totals * kept + weights;
        by_share_# = kept * by_share_# + weights.x * key_#;
        by_slope_# = kept * by_slope_# + weights.y * key_#;
    }
    let mean = totals.y / totals.x;
    write_of_queries(first + #, FIXED - #, SCALE / totals.x * (by_slope_# - mean * by_share_#));
    write_notes(4u * thread, 2u, vec4f(most + log(totals.x), mean, 0.0, 0.0));
}

// One key and its value, with one head.
fn slope_of_memory(thread: u32) {
    let row = thread * FIXED / it.width;
    let column = thread * FIXED % it.width;
    let at = 2u * row * it.width + column;
    let span = span_of(row, 2u);
    let key_# = read_memory(at + #, FIXED - #);
    let value_# = read_memory(at + it.width + #, FIXED - #);
    let askers = select(span.y - span.x, min(span.y - span.x, span.w - row), it.is_causal != 0u);
    var of_key_# = vec4f();
    var of_value_# = vec4f();
    for (var asker = span.y - askers; asker < span.y; asker++) {
        let first = asker * it.width + column;
        let query_# = read_queries(first + #, FIXED - #);
        let own_# = read_slope(first + #, FIXED - #);
        let matches = vec2f()
            + vec2f(dot(query_#, key_#), dot(own_#, value_#))
        ;
        let note = read_notes(4u * (first / FIXED), 2u);
        let share = share_of(SCALE * matches.x - note.x);
        let of_score = SCALE * share * (matches.y - note.y);
        of_key_# += of_score * query_#;
        of_value_# += share * own_#;
    }
    write_of_memory(at + #, FIXED - #, of_key_#);
    write_of_memory(at + it.width + #, FIXED - #, of_value_#);
}
