//! The whole board: sort it, search it, and switch models or tasks off.

use goodhart_plot::TableFormat;
use goodhart_ranking::Rule;
use goodhart_reports::rank::listing::{self, PAGE_ROWS};
use goodhart_reports::rank::settings::{Sort, toggle};
use goodhart_reports::rank::{rules, shake};
use leptos::prelude::*;
use strum::IntoEnumIterator;

use super::score_table::{MOST_COLUMNS, ScoreTable, relist};
use super::sections::Section;
use crate::ui::audit::Auditor;
use crate::ui::{SaveTable, option};

#[component]
pub fn Listing() -> impl IntoView {
    let auditor = expect_context::<Auditor>();
    let listing = auditor.part(|it| it.listing.clone());
    let rows = Memo::new(move |_| auditor.with(|findings| listing::rows(findings, &listing.read())));
    let last_page = Memo::new(move |_| rows.read().len().saturating_sub(1) / PAGE_ROWS);
    let page = Memo::new(move |_| listing.read().page.min(last_page.get()));
    let rule = Memo::new(move |_| {
        auditor.with(|findings| Some(listing::rule(findings, &listing.read()))).unwrap_or(Rule::Mean)
    });
    let shown =
        Signal::derive(move || rows.read().iter().skip(page.get() * PAGE_ROWS).take(PAGE_ROWS).copied().collect());

    let options = Rule::iter().map(move |it| option(it.into_str(), rules::name(it), move || rule.get() == it));
    let choose = move |event| {
        let rule = event_target_value(&event).parse().ok();
        relist(auditor, &|it| (it.rule, it.sort, it.reversed) = (rule, Sort::Rank, false));
    };
    let search = move |event| {
        let words = event_target_value(&event);
        relist(auditor, &|it| it.search.clone_from(&words));
    };
    let turn = move |to: usize| auditor.change(&|it| it.listing.page = to);
    let range = move || match (page.get() * PAGE_ROWS, rows.read().len()) {
        (_, 0) => "No model’s name has those words.".into(),
        (start, all) => format!("{} to {} of {all}", start + 1, all.min(start + PAGE_ROWS)),
    };
    let sentence = Signal::derive(move || {
        auditor.with(|findings| {
            let unranked = findings
                .audit
                .ranking(rule.get())
                .err()
                .map(|reason| format!(" This rule is undefined here, because {reason}."));
            let cut = (findings.board.tasks().len() > MOST_COLUMNS)
                .then(|| format!(" Only the first {MOST_COLUMNS} tasks are listed."));
            let start = "Untick a model or a task, and everything on this page is worked out again without it.";
            let leaders = findings.audit.ranking(rule.get()).map(|ranking| ranking.leaders()).unwrap_or_default();
            let other = shake::other_leader(findings, &rules::name(rule.get()).to_lowercase(), &leaders);
            [Some(other + start), unranked, cut].into_iter().flatten().collect::<String>()
        })
    });
    let title = Signal::derive(move || {
        auditor.case.get().map(|case| case.loaded.snapshot.about.title.clone()).unwrap_or_default()
    });

    view! {
        <Section heading="The whole board" id="listing" sentence>
            <div class="card stack">
                <div class="actions">
                    <label class="field">
                        "Find a model"
                        <input type="search" prop:value=move || listing.read().search.clone() on:input=search />
                    </label>
                    <label class="field">
                        "Rank by"<select name="rule" on:change=choose>
                            {options.collect_view()}
                        </select>
                    </label>
                </div>
                <SwitchedOff />
                <ScoreTable rows=shown rule />
                <div class="actions">
                    <button
                        type="button"
                        data-repeats=""
                        disabled=move || page.get() == 0
                        on:click=move |_| turn(page.get().saturating_sub(1))
                    >
                        "Previous"
                    </button>
                    <button
                        type="button"
                        data-repeats=""
                        disabled=move || page.get() == last_page.get()
                        on:click=move |_| turn(page.get() + 1)
                    >
                        "Next"
                    </button>
                    <span class="quiet" role="status">
                        {range}
                    </span>
                    <SaveTable
                        name=title
                        table=Callback::new(move |format| {
                            auditor.with(|it| listing::table(it, &listing.read(), format == TableFormat::Latex))
                        })
                    />
                </div>
                <Meanings />
            </div>
        </Section>
    }
}

/// A model that is switched off sinks to the end of the table, so it is offered back here.
#[component]
fn SwitchedOff() -> impl IntoView {
    const MOST: usize = 12;
    let auditor = expect_context::<Auditor>();
    let selection = auditor.part(|it| it.selection.clone());
    move || {
        let off = Some(selection.get()).filter(|off| *off != Default::default())?;
        let chip = |&model: &usize| {
            let restore = move |_| auditor.change(&|it| toggle(&mut it.selection.models_off, model));
            view! {
                <button type="button" on:click=restore>
                    "+ "
                    {auditor.with(|findings| findings.board.name(model).to_owned())}
                </button>
            }
        };
        Some(view! {
            <div class="chips" role="group" aria-label="Switched off">
                {off.models_off.iter().take(MOST).map(chip).collect_view()}
                <button type="button" on:click=move |_| auditor.change(&|it| it.selection = Default::default())>
                    "Switch everything back on"
                </button>
            </div>
        })
    }
}

#[component]
fn Meanings() -> impl IntoView {
    let auditor = expect_context::<Auditor>();
    move || {
        let case = auditor.case.get()?;
        let described = case
            .findings()
            .board
            .tasks()
            .iter()
            .zip(&case.loaded.snapshot.about.meanings)
            .filter(|(_, meaning)| !meaning.is_empty());
        let entry = |(task, meaning): (&goodhart_ranking::Task, &String)| {
            let metric = (!task.metric.is_empty() && !task.name.ends_with(&task.metric))
                .then(|| format!(" Metric: {}.", task.metric));
            view! {
                <div>
                    <dt>{task.name.clone()}</dt>
                    <dd class="quiet">{meaning.clone()}{metric}</dd>
                </div>
            }
        };
        let entries: Vec<_> = described.map(entry).collect();
        (!entries.is_empty()).then(|| {
            view! {
                <details>
                    <summary>"What each task measures (model-written)"</summary>
                    <dl class="rules">{entries}</dl>
                </details>
            }
        })
    }
}
