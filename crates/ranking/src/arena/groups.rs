//! Which models the votes connect.

/// Numbers the sets of nodes that can each reach all the others along `edges`, by Kosaraju's two passes.
pub fn components(nodes: usize, edges: impl Iterator<Item = [usize; 2]>) -> Vec<usize> {
    let (mut onward, mut back) = (vec![Vec::new(); nodes], vec![Vec::new(); nodes]);
    for [from, to] in edges {
        onward[from].push(to);
        back[to].push(from);
    }
    let (mut finished, mut seen) = (Vec::new(), vec![false; nodes]);
    for start in 0..nodes {
        let mut path = if std::mem::replace(&mut seen[start], true) { Vec::new() } else { vec![start] };
        while let Some(&node) = path.last() {
            match onward[node].pop() {
                Some(next) => path.extend((!std::mem::replace(&mut seen[next], true)).then_some(next)),
                None => finished.extend(path.pop()),
            }
        }
    }
    let (mut numbers, mut count) = (vec![usize::MAX; nodes], 0);
    for &start in finished.iter().rev() {
        if numbers[start] == usize::MAX {
            let mut waiting = vec![start];
            while let Some(node) = waiting.pop() {
                numbers[node] = count;
                waiting.extend(back[node].drain(..).filter(|&other| numbers[other] == usize::MAX));
            }
            count += 1;
        }
    }
    numbers
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_cycle_is_one_component_and_what_only_leaves_it_another() {
        let found = super::components(5, [[0, 1], [1, 2], [2, 0], [2, 3]].into_iter());
        assert!(found[0] == found[1] && found[1] == found[2]);
        assert!(found[3] != found[0] && found[4] != found[0] && found[3] != found[4]);
    }
}
