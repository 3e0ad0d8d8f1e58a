// One number, from its place in one row to its place in another.
fn turn(thread: u32) {
    let row = thread / it.width;
    let column = thread % it.width;
    let source = row * it.from_stride + it.from_at + column;
    let place = column % it.head;
    var number = x[source];
    if place < 2u * it.pairs {
        let angle = row * (2u * it.pairs + 1u) + place % it.pairs;
        let is_first = place < it.pairs;
        let other = x[select(source - it.pairs, source + it.pairs, is_first)];
        number = number * waves[angle] + select(other, -other, is_first) * it.sign * waves[angle + it.pairs];
    }
    y[row * it.to_stride + it.to_at + column] = number;
}
