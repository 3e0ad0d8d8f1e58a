// One query with one head. The sums are scaled down whenever a greater score turns up, so one pass is enough.
fn attention(thread: u32) {
    let first = thread * FIXED;
    let keys = keys_seen(first / it.width);
    let query_# = read_queries(first + #, FIXED - #);
    var gathered_# = vec4f();
    var most = -1e30;
    var total = 0.0;
    for (var row = keys.x; row < keys.y; row++) {
        let at = 2u * row * it.width + first % it.width;
        let score = SCALE * (0.0
            + dot(query_#, read_memory(at + #, FIXED - #))
        );
        let kept = share_of(most - max(most, score));
        most = max(most, score);
        let share = share_of(score - most);
        total = total * kept + share;
        gathered_# = kept * gathered_# + share * read_memory(at + it.width + #, FIXED - #);
    }
    write_out(first + #, FIXED - #, gathered_# / total);
}
