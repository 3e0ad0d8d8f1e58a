fn likelihood(row: u32) {
    let first = row * it.width;
    let end = first + it.width;
    var most = scores[first];
    for (var place = first; place < end; place++) {
        most = max(most, scores[place]);
    }
    var total = 0.0;
    for (var place = first; place < end; place++) {
        let share = exp(max(scores[place] - most, -80.0));
        shares[place] = share;
        total += share;
    }
    for (var place = first; place < end; place++) {
        shares[place] /= total;
    }
    out[row] = scores[first + table[row]] - most - log(total);
}
