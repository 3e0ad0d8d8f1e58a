fn adamw(thread: u32) {
    let slope = gradient[thread];
    let mean = it.beta_1 * means[thread] + (1.0 - it.beta_1) * slope;
    let square = it.beta_2 * squares[thread] + (1.0 - it.beta_2) * slope * slope;
    weights[thread] = it.kept * weights[thread] - it.pace * mean / (sqrt(square * it.boost) + it.epsilon);
    means[thread] = mean;
    squares[thread] = square;
}
