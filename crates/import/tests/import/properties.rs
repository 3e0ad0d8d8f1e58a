//! What must hold for any bytes, and for any board.

use goodhart_documents::board::{About, Snapshot};
use goodhart_documents::packed;
use goodhart_import as import;
use goodhart_plot::{Caption, TableFormat, export};
use goodhart_ranking::{Audit, Board, Findings, Model, Rule, Scores, Selection, Task};
use goodhart_reports::rank::{json, summary};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::{board, harnesses, one, xlsx, zip};

pub fn config(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

fn seeds() -> Vec<Vec<u8>> {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/fuzz/seeds")).unwrap();
    let mut others: Vec<_> = folder.map(|file| std::fs::read(file.unwrap().path()).unwrap()).collect();
    others.sort();
    let table = "Title\nModel,A,B stderr,Average\n[x](y),81.2 ± 0.4,\"1,5\",3%\ny,−1,n/a,**2**\n";
    let texts = [
        table,
        "|task|x|\n|-|-|\n|a/acc|1|",
        "model_a,model_b,winner\nx,y,tie",
        "model,task,score\nx,a,1",
        r#"{"x": {"A": NaN, "B": 1}}"#,
    ];
    let made = [harnesses::lm_eval("x", 1.0, 0.5), harnesses::inspect().to_string()];
    let packed = [zip(&[("a/b.csv", table)]), xlsx(&[vec!["model".into(), "A".into()], vec!["x".into(), "1".into()]])];
    texts
        .map(|text| text.as_bytes().to_vec())
        .into_iter()
        .chain(made.map(String::into_bytes))
        .chain(packed)
        .chain(others)
        .collect()
}

fn boards(names: &'static str) -> impl Strategy<Value = Board> {
    let score = prop_oneof![1 => Just(None), 4 => (-1e6..1e6_f64).prop_map(Some), 4 => (0..2000).prop_map(|it| Some(f64::from(it) / 1000.0))];
    (vec((names, any::<bool>()), 1..5), vec((names, vec(score, 4), 0.0..1.0_f64), 1..7)).prop_map(|(tasks, models)| {
        let task =
            |(number, (name, higher_is_better))| Task { higher_is_better, ..Task::new(format!("{name}q{number}")) };
        let tasks: Vec<_> = (0..).zip(tasks).map(task).collect();
        let model = |(number, (name, mut scores, error)): (u32, (String, Vec<Option<f64>>, f64))| {
            scores.truncate(tasks.len());
            // Every task and every model has a score, so that none is set aside or taken for a note.
            scores.iter_mut().take(if number == 0 { 4 } else { 1 }).for_each(|score| *score = score.or(Some(0.5)));
            let errors = scores.iter().map(|score| score.map(|_| error)).collect();
            Model { errors, ..Model::new(format!("{name}q{number}"), scores) }
        };
        let models = (0..).zip(models).map(model).collect();
        Board::new(tasks, models).unwrap()
    })
}

fn sorted(board: &Board) -> (Vec<Task>, Vec<Model>) {
    let mut models = board.models().to_vec();
    models.sort_by(|a, b| a.name.cmp(&b.name));
    (board.tasks().into(), models)
}

proptest! {
    #![proptest_config(config(3000))]

    #[test]
    fn any_bytes_give_a_board_or_an_error(
        mut bytes in prop_oneof![1 => vec(any::<u8>(), 0..200), 5 => select(seeds())],
        edits in vec((any::<Index>(), 0..3, prop_oneof![any::<u8>(), select(&b",;|\t\n\"{}[]:-.019 "[..])]), 0..6),
    ) {
        for (place, kind, byte) in edits {
            let at = place.index(bytes.len() + 1);
            bytes.splice(at..(at + usize::from(kind > 0)).min(bytes.len()), (kind < 2).then_some(byte));
        }
        let imported = one(&bytes);
        prop_assert!(imported.snapshot.is_some() != imported.reading.error.is_some());
        prop_assert!(import::describe(&imported)["files"][0].is_object());
        prop_assert!(packed::unpack(&String::from_utf8_lossy(&bytes)).is_err());
    }
}

proptest! {
    #![proptest_config(config(48))]

    #[test]
    fn a_board_file_a_report_and_a_link_read_back_equal(board in boards("(?s).{0,12}"), title in ".{0,12}") {
        let snapshot = Snapshot { about: About { title, ..About::default() }, board };
        prop_assert_eq!(&packed::unpack(&packed::pack(&snapshot.to_json()).unwrap()).unwrap(), &snapshot);
        prop_assert_eq!(&one(snapshot.to_json()).snapshot.unwrap(), &snapshot);

        let scores = Scores::new(&snapshot.board, &Selection::default());
        let findings = Findings { board: &snapshot.board, scores: &scores, audit: &Audit::new(&scores, Rule::WinRate, &mut |_| {}) };
        let again = one(json::scores(findings, "", &[]).to_string()).snapshot.unwrap();
        prop_assert_eq!(sorted(&again.board), sorted(&snapshot.board));
    }

    #[test]
    fn an_exported_table_reads_back_equal(original in boards("([-=+@a-zé通,;|\"&%$][a-z,;|\" ]{0,6})?")) {
        let scores = Scores::new(&original, &Selection::default());
        let findings = Findings { board: &original, scores: &scores, audit: &Audit::new(&scores, Rule::WinRate, &mut |_| {}) };
        let caption = Caption { title: "Of 3 models, one is first.".into(), notes: vec!["Scores by us.".into()] };
        for format in [TableFormat::Csv, TableFormat::Markdown] {
            let text = export::table(&summary::scores(findings), &caption, format);
            let again = one(&text);
            prop_assert!(again.snapshot.is_some(), "{text} gave {}", board(&again));
            let digest = |board: &Board| {
                let (tasks, models) = sorted(board);
                let tasks: Vec<_> = tasks.iter().map(|task| (task.name.trim_end_matches(" ↓").to_owned(), task.higher_is_better)).collect();
                (tasks, models.into_iter().map(|model| (model.name, model.scores)).collect::<Vec<_>>())
            };
            prop_assert_eq!(digest(&again.snapshot.unwrap().board), digest(&original), "{}", text);
        }
    }
}
