//! The sections that only show: rules, agreement, intervals, the trade-off and the method.

use goodhart_ranking::tradeoff::Point;
use goodhart_ranking::{Findings, Rule};
use goodhart_reports::rank::tradeoff::{self, Placed, Role};
use goodhart_reports::rank::{agreement, intervals, rules};
use leptos::prelude::*;
use strum::IntoEnumIterator;

use crate::routes::Page;
use crate::ui::ChartCard;
use crate::ui::audit::Auditor;

/// A question, and its answer in a sentence.
#[component]
pub(super) fn Section(
    heading: &'static str,
    id: &'static str,
    sentence: Signal<String>,
    children: Children,
) -> impl IntoView {
    view! {
        <section class="section" data-testid=id>
            <h2>{heading}</h2>
            <p class="prose">{sentence}</p>
            {children()}
        </section>
    }
}

fn sentence(auditor: Auditor, tell: fn(Findings) -> String) -> Signal<String> {
    Signal::derive(move || auditor.with(tell))
}

#[component]
pub fn Rules() -> impl IntoView {
    let auditor = expect_context::<Auditor>();
    let rule = move |rule: Rule| {
        let series = move || {
            auditor.with(|findings| match findings.audit.ranking(rule).ok()?.leaders()[..] {
                [only] => auditor.cast.read().series(only),
                _ => None,
            })
        };
        let is_own = move || auditor.with(|findings| findings.audit.rule == rule);
        view! {
            <div>
                <dt>{rules::name(rule)}<Show when=is_own>" "<span class="tag">"The board’s own"</span></Show></dt>
                <dd class="quiet">{rules::meaning(rule)}</dd>
                <dd class="member" data-series=series>
                    {move || auditor.with(|findings| rules::winner(findings, rule))}
                </dd>
            </div>
        }
    };
    view! {
        <Section heading="Does the rule choose the winner?" id="rules" sentence=sentence(auditor, rules::sentence)>
            <ChartCard chart=auditor.chart(rules::chart) on_pick=auditor.on_pick() />
            <p class="prose" data-testid="condorcet">
                {sentence(auditor, rules::condorcet)}
            </p>
            <dl class="card rules">{Rule::iter().map(rule).collect_view()}</dl>
        </Section>
    }
}

#[component]
pub fn Agreement() -> impl IntoView {
    let auditor = expect_context::<Auditor>();
    let asked = auditor.part(|it| it.pair);
    let pair = Memo::new(move |_| auditor.with(|findings| agreement::pair(findings, asked.get())));
    let heat_map = Memo::new(move |_| {
        let case = auditor.case.get().ok_or(goodhart_ranking::Undefined::NoScores)?;
        agreement::heat_map(case.findings(), pair.get())
    });
    let tile = |measure: agreement::Measure| {
        view! {
            <div class="card">
                <dt>{measure.name}</dt>
                <dd data-testid=measure.id.replace('_', "-") data-value=measure.value.ok()>
                    {measure.text}
                </dd>
                <dd class="fine-print">{measure.note}</dd>
            </div>
        }
    };
    view! {
        <Section heading="Do the tasks agree?" id="agreement" sentence=sentence(auditor, agreement::sentence)>
            <dl class="tiles">{move || auditor.with(|findings| Some(agreement::measures(findings).map(tile)))}</dl>
            <div class="pair">
                <ChartCard chart=heat_map on_pick=auditor.on_pick() />
                <div class="stack">
                    <ChartCard
                        chart=auditor.chart(move |findings, cast| agreement::scatter(findings, cast, pair.get()))
                        on_pick=auditor.on_pick()
                    />
                    <ChartCard chart=auditor.chart(|findings, _| agreement::components(findings)) />
                </div>
            </div>
        </Section>
    }
}

/// The way to the test of a gap item by item.
#[component]
pub fn Sharper() -> impl IntoView {
    let auditor = expect_context::<Auditor>();
    move || {
        let (query, next) = match auditor.case.get()?.loaded.snapshot.about.items.clone() {
            Some(id) => (format!("?set={id}"), "These results came with their items."),
            None => (
                String::new(),
                "This board has only totals. With results item by item, your own or published, there is a sharper test.",
            ),
        };
        Some(
            view! { <p class="prose">{next}" "<a href=format!("{}{query}", Page::Gap.href())>{Page::Gap.question()}</a></p> },
        )
    }
}

#[component]
pub fn Sureness() -> impl IntoView {
    let auditor = expect_context::<Auditor>();
    view! {
        <Section heading="How sure is a place?" id="intervals" sentence=sentence(auditor, intervals::sentence)>
            <ChartCard chart=auditor.chart(intervals::chart) on_pick=auditor.on_pick() />
        </Section>
    }
}

#[component]
pub fn TradeOff() -> impl IntoView {
    let auditor = expect_context::<Auditor>();
    let id = auditor.part(|it| (!it.is_own()).then(|| it.board.clone()));
    let boards = Memo::new(move |_| {
        let boards = auditor.boards.value();
        let others =
            boards.iter().flat_map(|boards| &boards.entries).filter(|entry| entry.id.is_none() || entry.id != id.get());
        let others = others.filter_map(|entry| {
            let role = entry.id.clone().map_or(Role::Baseline, Role::BuiltIn);
            Some(Placed { title: entry.title.clone(), rule: entry.rule, point: entry.point?, role })
        });
        let current = auditor.case.get().and_then(|case| {
            let title = case.loaded.snapshot.about.title.clone();
            Some(Placed { title, rule: case.audit.rule, point: Point::of(&case.audit)?, role: Role::Current })
        });
        others.chain(current).collect::<Vec<_>>()
    });
    let panel = move |rule| view! { <ChartCard chart=Memo::new(move |_| Ok(tradeoff::chart(&boards.read(), rule))) on_pick=auditor.on_pick() /> };
    view! {
        <Section
            heading="Is a varied board always a shaky one?"
            id="trade-off"
            sentence=Signal::derive(move || tradeoff::sentence(&boards.read()))
        >
            <div class="pair">{[Rule::Mean, Rule::WinRate].map(panel)}</div>
        </Section>
    }
}
