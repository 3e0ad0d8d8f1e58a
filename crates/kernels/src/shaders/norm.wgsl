fn norm(row: u32) {
    let first = row * it.width;
    var mean = 0.0;
    for (var column = 0u; column < it.width; column++) {
        mean += x[first + column];
    }
    mean *= f32(it.centres) / f32(it.width);
    var variance = 0.0;
    for (var column = 0u; column < it.width; column++) {
        let centred = x[first + column] - mean;
        variance += centred * centred;
    }
    let scale = 1.0 / sqrt(variance / f32(it.width) + it.epsilon);
    for (var column = 0u; column < it.width; column++) {
        let standard = (x[first + column] - mean) * scale;
        y[first + column] = standard * weights[it.at + column] + weights[it.at + it.width + column];
    }
    moments[2u * row] = mean;
    moments[2u * row + 1u] = scale;
}
