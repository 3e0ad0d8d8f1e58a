//! A board has one leader, by one rule, everywhere.

#![expect(clippy::unwrap_used, reason = "a test's helpers may panic too")]

use goodhart_documents::board::Snapshot;
use goodhart_ranking::{Audit, Findings, Rule, Scores, Selection};
use goodhart_reports::html;
use goodhart_reports::rank::settings::{Change, Listing, Shake};
use goodhart_reports::rank::{Cast, json, listing, shake, summary};

fn built_in() -> Vec<Snapshot> {
    let files = std::fs::read_dir("../../public/boards").unwrap().map(|file| file.unwrap().path());
    let boards = files.filter(|path| !path.ends_with("index.json") && path.extension().is_some_and(|it| it == "json"));
    boards.map(|path| Snapshot::from_json(&std::fs::read_to_string(path).unwrap()).unwrap()).collect()
}

#[test]
fn the_sentence_the_table_the_figure_and_the_report_agree_on_every_built_in_board() {
    let boards = built_in();
    assert_eq!(boards.len(), 29);
    for Snapshot { about, board } in boards {
        let scores = Scores::new(&board, &Selection::default());
        let audit = Audit::new(&scores, about.rule.unwrap_or_else(|| Rule::default_for(&scores)), &mut |_| {});
        let (findings, title) = (Findings { board: &board, scores: &scores, audit: &audit }, &about.title);
        let (sentence, leader) = (summary::verdict(findings), board.name(audit.verdict.leader().unwrap()));
        assert!(sentence.split_once(", ").unwrap().1.starts_with(leader), "{title}: {sentence}");
        assert_eq!(listing::table(findings, &Listing::default(), false).rows[0][0], leader, "{title}");

        let report = json::scores(findings, title, &[]);
        assert_eq!([&report["verdict"]["leader"], &report["models"][0]["name"]], [leader; 2], "{title}");
        assert_eq!(report["verdict"]["sentence"], sentence);
        assert!(html::page(findings, &[], title, None, &[]).contains(&sentence.replace('&', "&amp;")), "{title}");

        for kind in [Shake::Noise, Shake::Withdraw, Shake::Weak] {
            let Ok(shaken) = shake::apply(findings, &Change::none(kind)) else { continue };
            let (headline, leaders) = (shake::headline(findings, kind), shaken.before.leaders());
            let agrees = leaders.iter().any(|&model| board.name(model) == leader);
            assert_eq!(headline.contains("the leader differs"), !agrees, "{title}: {headline}");
            if kind == shake::opening(&audit) {
                let figure = shake::chart(&board, &Cast::new(findings, None), kind, &shaken);
                assert!(figure.table.rows[0][0] == leader && headline.contains(leader), "{title}: {headline}");
            }
        }
    }
}
