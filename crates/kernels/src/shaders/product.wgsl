// A side is turned when the numbers of a column are next to each other, rather than those of a row.
const LEFT_TURNED = (FIXED & 1u) != 0u;
const RIGHT_TURNED = (FIXED & 2u) != 0u;

// A thread makes a tile of 8 x 8, from blocks of 4 x 4. The matrices here hold a row in each of WGSL's columns.
fn product(thread: u32) {
    let across = (it.columns + 7u) / 8u;
    let row = 8u * (thread / across);
    let column = 8u * (thread % across);
    var tile = array<mat4x4f, 4>();
    var totals = mat2x4f();
    for (var done = 0u; done < it.depth; done += 4u) {
        let upper = left_block(row, done);
        let lower = left_block(row + 4u, done);
        let near = right_block(done, column);
        let far = right_block(done, column + 4u);
        tile[0] += near * upper;
        tile[1] += far * upper;
        tile[2] += near * lower;
        tile[3] += far * lower;
        // Only a gradient of weights has totals, and its left side is turned.
        if LEFT_TURNED { totals += mat2x4f(near * vec4f(1), far * vec4f(1)); }
    }
    for (var half = 0u; half < 2u && column + 4u * half < it.columns; half++) {
        let first = column + 4u * half;
        var biases = vec4f();
        if it.biased != 0u { biases = read_right(it.right_at + it.depth * it.columns + first, it.columns - first); }
        for (var down = 0u; down < min(8u, it.rows - row); down++) {
            store(row + down, first, tile[down / 4u * 2u + half][down % 4u] + biases);
        }
        if it.totals != 0u && row == 0u { store(it.rows, first, totals[half]); }
    }
}

// Past the last row it repeats an earlier one, for which nothing is stored.
fn left_block(row: u32, done: u32) -> mat4x4f {
    let start = select(vec2u(row, done), vec2u(done, row), LEFT_TURNED);
    let size = select(vec2u(it.rows, it.depth), vec2u(it.depth, it.rows), LEFT_TURNED);
    let first = select(0u, start.y, start.y < size.y);
    let at = min(start.x + LANES, vec4u(size.x - 1u)) * size.y + first;
    let rest = size.y - first;
    let block = mat4x4f(read_left(at.x, rest), read_left(at.y, rest), read_left(at.z, rest), read_left(at.w, rest));
    if LEFT_TURNED { return transpose(block); }
    return block;
}

// Past the depth it holds zeros.
fn right_block(done: u32, column: u32) -> mat4x4f {
    let start = select(vec2u(done, column), vec2u(column, done), RIGHT_TURNED);
    let size = select(vec2u(it.depth, it.columns), vec2u(it.columns, it.depth), RIGHT_TURNED);
    let first = select(0u, start.y, start.y < size.y);
    let at = it.right_at + min(start.x + LANES, vec4u(size.x - 1u)) * size.y + first;
    let rest = size.y - first;
    let block = mat4x4f(read_right(at.x, rest), read_right(at.y, rest), read_right(at.z, rest), read_right(at.w, rest));
    if RIGHT_TURNED { return transpose(block); }
    let kept = vec4f(done + LANES < vec4u(it.depth));
    return mat4x4f(block[0], block[1] * kept.y, block[2] * kept.z, block[3] * kept.w);
}

fn store(row: u32, column: u32, sums: vec4f) {
    let at = it.at + row * it.columns + column;
    write_out(at, it.columns - column, sums + select(vec4f(), read_out(at, it.columns - column), it.adds != 0u));
}
