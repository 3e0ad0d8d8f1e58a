fn likelihood_slope(thread: u32) {
    let row = thread / it.width;
    shares[thread] = slope[row] * (f32(thread % it.width == table[row]) - shares[thread]);
}
