//! The authors' recorded scores, through the reader and the page's own sums, against the paper's figures.

use std::path::Path;

use goodhart_datasets::{Published, catalogue, harmony};
use goodhart_experiments::tune::compare::{self, Pair};
use goodhart_ranking::harmony::Side;
use goodhart_ranking::{Scores, Selection};

#[test]
#[ignore = "needs GOODHART_MIRROR"]
fn the_recorded_scores_give_the_papers_figures() {
    let mirror = std::env::var_os("GOODHART_MIRROR").expect("GOODHART_MIRROR names a folder");
    let path = Path::new(&mirror).join(catalogue::set(Published::Harmony).files[0].mirror_path());
    let harmony::Recorded { boards, perplexity } = harmony::read(&std::fs::read_to_string(path).unwrap()).unwrap();
    let sides = boards.each_ref().map(|board| Side::new(&Scores::new(board, &Selection::default())));
    let sizes =
        boards[0].models().iter().map(|model| harmony::compute(&model.name).map(f64::log10)).collect::<Vec<_>>();
    assert_eq!((sizes.len(), sizes.iter().flatten().count()), (61, 37));
    let categories = boards[0].tasks().iter().map(|task| harmony::category(&task.name).unwrap()).collect();
    let pair = Pair { boards, sizes: Some(("", sizes)), categories, perplexity: Some(perplexity) };

    let verdict = compare::verdict(&pair, &sides);
    for figure in ["agree at 0.517", "at 0.755", "Of 276 pairs, 274 agree more", "69.6% of the differences to 86.4%"] {
        assert!(verdict.contains(figure), "{verdict}");
    }
    let rounded = |figures: [Option<f64>; 2]| figures.map(|figure| format!("{:.3}", figure.unwrap()));
    assert_eq!(rounded(compare::perplexity_tau(&pair)), ["0.477", "0.740"]);
    assert_eq!(rounded(sides.each_ref().map(|side| compare::size_correlation(&pair, side)))[0], "0.922");
    assert_eq!(sides.each_ref().map(|side| side.can_be_first), [Ok(18), Ok(6)]);
    assert!(compare::cautions(&pair).starts_with("Of 1,464 scores, 0 fell with tuning and 48 stayed"));
    let agreement = &compare::panels(&pair, &sides)[0];
    assert!(
        agreement.sentence.contains("“nq_open” agrees least with the other tasks, at 0.23; after tuning it is at 0.74")
    );
    assert!(
        agreement.table.describe(0).unwrap().starts_with("Mean tau, by category: Common sense · Common sense: 0.68 → ")
    );
}
