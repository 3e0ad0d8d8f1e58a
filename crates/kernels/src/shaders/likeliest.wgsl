fn likeliest(row: u32) {
    let first = row * it.width;
    var best = first;
    for (var place = first; place < first + it.width; place++) {
        best = select(best, place, scores[place] > scores[best]);
    }
    out[row] = f32(best - first);
}
