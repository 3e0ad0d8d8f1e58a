//! The two ridge regressions of Zhang, Dorner and Hardt (2025). In each table, a row is a model and a column an item.

use nalgebra::{DMatrix, DVector};

const PENALTIES: [f64; 3] = [0.1, 1.0, 10.0];
const AIPW_PENALTY: f64 = 10.0;

/// Learns from the known models how a few results give the whole score, at the penalty of least leave-one-out error.
pub fn learn(known: &DMatrix<f64>, chosen: &[usize], seen: &DMatrix<f64>) -> Option<DVector<f64>> {
    let (sample, scores) = (known.select_columns(chosen), known.column_mean());
    let (middle, mean) = (sample.row_mean(), scores.mean());
    let centre =
        |table: &DMatrix<f64>| DMatrix::from_fn(table.nrows(), table.ncols(), |m, i| table[(m, i)] - middle[i]);
    let (across, scores) = (centre(&sample).transpose(), scores.add_scalar(-mean));
    let gram = &across * across.transpose();
    let fit = |penalty: f64| {
        let solved = penalised(&gram, penalty).cholesky()?.solve(&across);
        let weights = &solved * &scores;
        let left_out = |(model, results): (usize, nalgebra::DVectorView<f64>)| {
            let leverage = results.dot(&solved.column(model)) + 1.0 / known.nrows() as f64;
            let miss = (scores[model] - results.dot(&weights)) / (1.0 - leverage);
            miss * miss
        };
        Some((across.column_iter().enumerate().map(left_out).sum::<f64>(), weights))
    };
    let (_, weights) = PENALTIES.into_iter().filter_map(fit).min_by(|a, b| a.0.total_cmp(&b.0))?;
    Some((centre(seen) * weights).add_scalar(mean))
}

/// Learns from a new model's few results how it does on items that the known models found alike, and takes its mean
/// prediction on the others. The method's correction by the residuals is zero, since the intercept is fitted to them.
pub fn aipw(known: &DMatrix<f64>, chosen: &[usize], seen: &DMatrix<f64>) -> Option<DVector<f64>> {
    let mut sample = known.select_columns(chosen);
    let (middle, others) = (sample.column_mean(), (known.ncols() - chosen.len()) as f64);
    let shift = (known.column_sum() - sample.column_sum()) / others - &middle;
    sample.column_iter_mut().for_each(|mut item| item -= &middle);
    let weights = penalised(&sample.tr_mul(&sample), AIPW_PENALTY).cholesky()?.solve(&sample.tr_mul(&shift));
    Some(seen.column_mean() + seen * weights)
}

fn penalised(gram: &DMatrix<f64>, penalty: f64) -> DMatrix<f64> {
    gram + DMatrix::identity(gram.nrows(), gram.ncols()) * penalty
}
