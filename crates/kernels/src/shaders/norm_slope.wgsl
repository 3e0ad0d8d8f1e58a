fn standard(row: u32, column: u32) -> f32 {
    return (x[row * it.width + column] - moments[2u * row]) * moments[2u * row + 1u];
}

fn norm_slope_of_x(row: u32) {
    let first = row * it.width;
    var shift = 0.0;
    var stretch = 0.0;
    for (var column = 0u; column < it.width; column++) {
        let gained = slope[first + column] * weights[it.at + column];
        shift += gained;
        stretch += gained * standard(row, column);
    }
    for (var column = 0u; column < it.width; column++) {
        let undone = (shift * f32(it.centres) + standard(row, column) * stretch) / f32(it.width);
        let own = (slope[first + column] * weights[it.at + column] - undone) * moments[2u * row + 1u];
        of_x[first + column] = own + select(0.0, of_x[first + column], it.adds != 0u);
    }
}

fn norm_slope_of_weights(column: u32) {
    var sums = vec2f();
    for (var row = 0u; row < it.rows; row++) {
        sums += slope[row * it.width + column] * vec2f(standard(row, column), 1.0);
    }
    of_weights[it.at + column] += sums.x;
    of_weights[it.at + it.width + column] += sums.y;
}
