fn sums(thread: u32) {
    let group = 3u * (thread / it.width);
    let column = thread % it.width;
    let place = it.to_at + table[group] * it.width + column;
    var sum = select(0.0, out[place], it.adds != 0u);
    for (var term = table[group + 1u]; term < table[group + 2u]; term += 2u) {
        sum += bitcast<f32>(table[term + 1u]) * x[it.from_at + table[term] * it.width + column];
    }
    out[place] = sum;
}
