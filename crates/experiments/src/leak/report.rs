//! What each share of leaked questions buys.

use goodhart_benchmark::{Marking, Split};
use goodhart_plot::frame::Axis;
use goodhart_plot::{Panel, Table};
use goodhart_words::{count, ordinal, percent, signed};

use super::Leak;
use crate::common::curve::chart;
use crate::common::notes::unplaced;
use crate::{Report, Source, View, Who};

pub(crate) fn report(settings: &Leak, view: View) -> Report {
    let x = Axis::new("Share of the test that leaked (%)", 0.0, 100.0);
    let chart = chart(view, "What a leak buys", x, |plan| plan.leak, Split::Seen);
    let at = |leak, split| {
        view.study.finished().find(|it| it.0.leak == leak).map_or(0.0, |it| view.on_split(&it, Who::Model, split))
    };
    let verdict = format!(
        "On {}, leaking a tenth of the test takes the score from {} to {}, and half of it to {}; on private questions \
         the same three models score {}, {} and {}.",
        view.set_name(),
        percent(at(0, Split::Seen)),
        percent(at(10, Split::Seen)),
        percent(at(50, Split::Seen)),
        percent(at(0, Split::Private)),
        percent(at(10, Split::Private)),
        percent(at(50, Split::Private)),
    );

    let unplaced = unplaced(settings.scenario);
    let column = view.board.filter(|_| unplaced.is_none()).and_then(|board| board.column(settings.scenario.name()));
    let rows = view.study.finished().map(|model| {
        let [seen, private] = [Split::Seen, Split::Private].map(|split| view.on_split(&model, Who::Model, split));
        let by_helm = View { marking: Marking::Helm, ..view }.on_split(&model, Who::Model, Split::Seen);
        let place = column.as_ref().map(|it| format!("{} of {}", ordinal(it.rank_of(by_helm)), it.entries().len() + 1));
        let leaked = format!("{}%: {}", model.0.leak, count(model.0.leaked(), "question"));
        [leaked, percent(seen), signed(100.0 * (seen - private), 0)].into_iter().chain(place).collect()
    });
    let places = Panel {
        heading: "How far up the board?",
        charts: Vec::new(),
        sentence: format!(
            "Every model also learnt from {} outside the test. {}",
            count(settings.practice, "question"),
            unplaced.as_deref().unwrap_or(match settings.training.source {
                Source::Published | Source::Own =>
                    "HELM’s models had another sample, so the places are not like for like.",
                Source::Builtin => "The questions are generated, so the places are only an illustration.",
            })
        ),
        table: Table::new(
            ["Leaked", "Score", "Points above private"]
                .into_iter()
                .chain(column.as_ref().map(|_| "Place on HELM Lite")),
        )
        .with_rows(rows),
    };
    Report { verdict: Some(verdict), chart, panels: vec![places] }
}
