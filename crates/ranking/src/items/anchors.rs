//! Choosing items that each stand for a cluster of like ones.

use nalgebra::{DMatrix, DVector};

const ROUNDS: usize = 5;

/// Each item as a column of unit length, so that the nearest items are those whose results correlate best. Items on
/// which all models agree have no correlation, and are alike only if they agree on the same score.
pub fn profiles(known: &DMatrix<f64>) -> DMatrix<f32> {
    let mut profiles = known.clone().resize_vertically((known.nrows() + 1).next_multiple_of(4), 0.0);
    for (mut profile, item) in profiles.column_iter_mut().zip(known.column_iter()) {
        profile.rows_mut(0, known.nrows()).add_scalar_mut(-item.mean());
        if profile.try_normalize_mut(1e-9).is_none() {
            profile[known.nrows()] = if item.mean() > 0.5 { 1.0 } else { -1.0 };
        }
    }
    profiles.cast()
}

/// K-medoids on the columns of `points`, from the `medoids` given. Returns them, and the share that each stands for.
pub fn cluster(points: &DMatrix<f32>, mut medoids: Vec<usize>) -> (Vec<usize>, DVector<f64>) {
    let point = |item: usize| &points.as_slice()[item * points.nrows()..][..points.nrows()];
    let mut members = Vec::new();
    for round in 1..=ROUNDS {
        members = medoids.iter().map(|&medoid| vec![medoid]).collect();
        for item in (0..points.ncols()).filter(|item| !medoids.contains(item)) {
            members[nearest(point(item), medoids.iter().map(|&medoid| point(medoid)))].push(item);
        }
        // The member nearest to the mean has the least sum of squared distances to the others.
        let medoid = |items: &Vec<usize>| {
            let mean = points.select_columns(items).column_mean();
            items[nearest(mean.as_slice(), items.iter().map(|&item| point(item)))]
        };
        let next: Vec<_> = members.iter().map(medoid).collect();
        if next == medoids || round == ROUNDS {
            break;
        }
        medoids = next;
    }
    let shares = members.iter().map(|items| items.len() as f64 / points.ncols() as f64);
    (medoids, DVector::from_iterator(members.len(), shares))
}

fn nearest<'a>(to: &[f32], among: impl Iterator<Item = &'a [f32]>) -> usize {
    // Four sums at once, which the compiler can turn into SIMD.
    let distance = |other: &[f32]| {
        let ((ours, our_rest), (theirs, their_rest)) = (to.as_chunks::<4>(), other.as_chunks::<4>());
        let add = |sums: [f32; 4], (a, b): (&[f32; 4], &[f32; 4])| {
            std::array::from_fn(|lane| sums[lane] + (a[lane] - b[lane]) * (a[lane] - b[lane]))
        };
        let rest = our_rest.iter().zip(their_rest).map(|(a, b)| (a - b) * (a - b));
        ours.iter().zip(theirs).fold([0.0; 4], add).into_iter().chain(rest).sum::<f32>()
    };
    among.map(distance).enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(place, _)| place)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_cluster_gets_its_middle_item_and_its_share() {
        let points = DMatrix::from_row_slice(1, 8, &[0.0, 1.0, 2.0, 20.0, 21.0, 22.0, 23.0, 24.0]);
        assert_eq!(cluster(&points, vec![0, 1]), (vec![1, 5], DVector::from_vec(vec![0.375, 0.625])));
    }
}
