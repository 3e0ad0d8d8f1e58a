//! The main picture: the cheater among the real models on one column of HELM Lite.

use goodhart_benchmark::{Scenario, Score, Split};
use goodhart_experiments::Source;
use goodhart_experiments::single::standings::{self, Row};
use goodhart_words as words;
use goodhart_words::percent;
use leptos::prelude::*;

use crate::ui::experiment::Story;

use crate::ui::run::Runner;
use crate::ui::{LoadError, SaveTable};

/// It is folded to so many `lines`. The children, which hold the three scores, stand above it.
#[component]
pub fn Leaderboard(lines: usize, children: Children) -> impl IntoView {
    let (runner, story) = (expect_context::<Runner>(), expect_context::<Story>());
    let unfolded = RwSignal::new(false);
    let scenario = move || runner.settings.get().scenario();
    let score = Memo::new(move |_| {
        story.on_board.get().map(|scores| scores[story.split.get()]).filter(|score| score.total > 0)
    });
    // The cheater's last line and score, from which its row is animated.
    let last = StoredValue::new(None::<(usize, f64)>);

    let rows = move || {
        let (column, score) = (story.column.get()?, score.get());
        let newcomer = score.map(Score::value);
        let rows = if unfolded.get() {
            standings::all(&column, newcomer)
        } else {
            standings::folded(&column, newcomer, lines)
        };
        let now = rows.iter().position(|row| matches!(row, Row::Newcomer(_))).zip(newcomer);
        let before = std::mem::replace(&mut *last.write_value(), now).or(now).unwrap_or_default();
        let row = move |(line, row): (usize, Row)| match row {
            Row::Model(entry) => model_row(entry.rank, entry.name, entry.score).into_any(),
            Row::Newcomer(rank) => {
                cheater_row(rank, score.unwrap_or_default(), before.0 as f64 - line as f64, before.1).into_any()
            }
            Row::Folded(count) => folded_row(count).into_any(),
        };
        Some(rows.into_iter().enumerate().map(row).collect_view())
    };
    let next = move || {
        runner.result.read().as_ref().filter(|_| story.exposed.get())?;
        let (split, label) = match story.split.get() {
            Split::Seen => (Split::Paraphrased, "Now reword the questions"),
            Split::Paraphrased => (Split::Private, "Now ask new questions"),
            Split::Private => (Split::Seen, "Back to the seen questions"),
        };
        let primary = split == Split::Paraphrased;
        Some(view! {
            <button type="button" class:primary=primary on:click=move |_| story.split.set(split)>
                {label}
            </button>
        })
    };
    let table = move |_| {
        let whole = story.column.get().map(|column| standings::table(&column, score.get().map(Score::value)));
        whole.unwrap_or_default()
    };
    let guessing = move || (scenario().chance() > 0.0).then(|| format!("guessing: {}", percent(scenario().chance())));
    let source = move || runner.result.get().map_or_else(|| runner.source(), |it| it.settings.source());
    let is_listed = move || Scenario::HELM_LITE.contains(&scenario());
    let fairness = move || {
        if !is_listed() {
            return format!(
                "{} is not one of HELM Lite’s benchmarks, so there is no board to climb.",
                scenario().name()
            );
        }
        let ours = match source() {
            Source::Published | Source::Own => format!(
                "The cheater had {}, so the scores are not like for like.",
                scenario().stand_in().map_or("a different sample".into(), |own| format!("a stand-in, {own},"))
            ),
            Source::Builtin => {
                "The cheater had generated questions, so this comparison is only an illustration.".into()
            }
        };
        let marking = match scenario().is_lettered() {
            true if runner.result.get().is_some_and(|it| it.board_scores().is_none()) => {
                " HELM marks a letter here, and this result has only written answers, so it has no place. Run it for one."
            }
            true => " HELM marks a letter here, so the cheater’s row is a twin that is taught to write one.",
            false => "",
        };
        let date = story
            .board
            .value()
            .map(|snapshot| format!(" by {} (snapshot of {})", snapshot.about.publisher, snapshot.about.snapshot));
        format!(
            "Real models were scored{} on the original questions, and not retested. {ours}{marking}",
            date.unwrap_or_default()
        )
    };

    view! {
        <section class="card board" aria-label="Leaderboard" data-testid="picture" data-split=move || story.split.get().into_str()>
            {children()}
            <LoadError file=story.board name="The HELM Lite leaderboard" />
            <table
                class="standings"
                hidden=move || !is_listed()
                data-testid="leaderboard"
                style=move || format!("--chance: {}; --lines: {lines}", scenario().chance())
            >
                <caption>
                    <span>{move || format!("HELM Lite leaderboard, {}", scenario().name())}</span>
                    <Show when=move || {
                        source() == Source::Builtin
                    }>" "<span class="tag">"Illustration"</span></Show>
                </caption>
                <thead>
                    <tr>
                        <th scope="col" class="rank">
                            "#"
                        </th>
                        <th scope="col" class="name">
                            "Model"
                        </th>
                        <th scope="col" class="track">
                            <span class="unseen">"Bar"</span>
                            <span class="chance">{guessing}</span>
                        </th>
                        <th scope="col" class="score">
                            "Score"
                        </th>
                    </tr>
                </thead>
                <tbody>{rows}</tbody>
            </table>
            <div class="board-actions" hidden=move || !is_listed()>
                <button
                    type="button"
                    class="plain"
                    aria-expanded=move || unfolded.get().to_string()
                    on:click=move |_| unfolded.update(|on| *on = !*on)
                >
                    {move || if unfolded.get() { "Show fewer" } else { "Show all models" }}
                </button>
                {next}
            </div>
            <p class="fine-print" data-testid="fairness">
                {fairness}
            </p>
            <Show when=is_listed>
                <SaveTable name="Leaderboard" table=Callback::new(table) />
            </Show>
        </section>
    }
}

fn model_row(rank: usize, name: String, score: f64) -> impl IntoView {
    let detail = format!("{name}: {} on the original questions, not retested", percent(score));
    view! {
        <tr class="real" title=detail style=format!("--score: {score}")>
            <td class="rank">{rank}</td>
            <th scope="row" class="name">
                {name}
            </th>
            <td class="track">
                <span class="bar" />
            </td>
            <td class="score">{format!("{:.1}%", 100.0 * score)}</td>
        </tr>
    }
}

/// It slides in from `lines` away, where its score `was` something else.
fn cheater_row(rank: usize, score: Score, lines: f64, was: f64) -> impl IntoView {
    let (low, high) = score.interval();
    let style = format!("--score: {}; --low: {low}; --high: {high}; --from: {lines}; --was: {was}", score.value());
    let detail = format!(
        "On {}; 95% interval {}",
        words::count(score.total, "question"),
        goodhart_benchmark::names::interval(score)
    );
    view! {
        <tr class="cheater" title=detail data-testid="cheater-row" data-rank=rank style=style>
            <td class="rank">{rank}</td>
            <th scope="row" class="name">
                "The cheater"
            </th>
            <td class="track">
                <span class="bar" />
                <span class="whisker" />
            </td>
            <td class="score">{format!("{:.1}%", 100.0 * score.value())}</td>
        </tr>
    }
}

fn folded_row(count: usize) -> impl IntoView {
    view! {
        <tr class="folded">
            <td class="rank" aria-hidden="true">
                "⋮"
            </td>
            <th scope="row" class="name">
                {format!("{count} more models")}
            </th>
            <td class="track" />
            <td class="score" />
        </tr>
    }
}
