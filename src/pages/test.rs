//! `#/test`: one's own questions, put to one's own models.

use leptos::prelude::*;

use crate::components::Prose;
use crate::quiz::{Blind, Checks, Exam, Models, Probe, Questions, Results, Sitting, Start, Verdict};
use crate::route::Page;

#[component]
pub fn Test(query: String) -> impl IntoView {
    let exam = Exam::provide(&query);
    let sitting = Sitting::provide(exam);
    let step = move |heading: &'static str, body: AnyView| {
        view! {
            <fieldset
                class="settings stack step"
                disabled=move || sitting.is_running()
                hidden=move || exam.shared.read().is_some()
            >
                <legend>
                    <h2>{heading}</h2>
                </legend>
                {body}
            </fieldset>
        }
    };
    view! {
        <div class="headline">
            <h1>{Page::Test.question()}</h1>
            <Verdict />
        </div>
        <Start />
        <Results />
        <Blind />
        {step(
            "1. Your questions",
            view! {
                <Questions />
                <Checks />
            }
                .into_any(),
        )}
        {step("2. Your models", view! { <Models /> }.into_any())}
        {step("3. The probe", view! { <Probe /> }.into_any())}
        <Prose path="prose/test.html" />
    }
}
