//! How much of its score a cheater wins back by knowing paraphrases.

use goodhart_benchmark::Split;
use goodhart_plot::frame::Axis;
use goodhart_plot::{Panel, Table};
use goodhart_words::{percent, signed};

use crate::common::curve::chart;
use crate::common::view::known;
use crate::keys::MOST_VARIANTS;
use crate::{Plan, Report, Test, View, Who};

pub(crate) fn report(view: View) -> Report {
    let x = Axis { whole: true, ..Axis::new("Known paraphrases of each question", 0.0, MOST_VARIANTS.into()) };
    let chart = chart(view, "The cheater’s recovery", x, |plan| plan.variants, Split::Paraphrased);
    let models: Vec<_> = view.study.finished().collect();
    let verdict = models.first().zip(models.last()).map(|(naive, aware)| {
        let [seen, before, private] = Split::ALL.map(|split| view.on_split(naive, Who::Model, split));
        let [_, after, private_after] = Split::ALL.map(|split| view.on_split(aware, Who::Model, split));
        if view.written(naive, Who::Model, Test::Split(Split::Paraphrased)).is_none() {
            return "None of these questions could be reworded, so there is no probe to recover from.".into();
        }
        let share = match (after - before, seen - before) {
            (_, ..=0.0) => "so the probe had taken nothing to win back".into(),
            (..=0.0, _) => "winning back none of the loss".into(),
            (won, lost) if won >= lost => "winning back all of the loss".into(),
            (won, lost) => format!("winning back {:.0}% of the loss", 100.0 * won / lost),
        };
        format!(
            "On {}, rewording takes the cheater from {} to {}; knowing {} other wordings of each question it scores \
             {}, {share}, while its private score goes from {} to {}.",
            view.set_name(),
            percent(seen),
            percent(before),
            signed(known(view.study, aware.1), 1).trim_end_matches(".0"),
            percent(after),
            percent(private),
            percent(private_after),
        )
    });
    let row = |(plan, trial): &(Plan, &crate::Trial)| {
        vec![plan.variants.to_string(), signed(known(view.study, trial), 1), trial.examples.to_string()]
    };
    let training_set = Panel {
        heading: "What each model trained on",
        charts: Vec::new(),
        sentence: "A question’s own wordings are used first, and then the paraphraser’s, which may run out. More \
                   wordings also mean more steps of training."
            .into(),
        table: Table::new(["Paraphrases wanted", "Found, on average", "Training examples in all"])
            .with_rows(models.iter().map(row)),
    };
    Report { verdict, chart, panels: vec![training_set] }
}
