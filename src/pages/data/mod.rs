//! `#/data` and the door `#/audit`: one's own results in, and everything that this browser keeps.

mod columns;
mod importer;
mod intake;
mod kept;
mod question;
mod reading;

use leptos::prelude::*;

use self::importer::Importer;
use self::intake::{Intake, Outcome};
use self::kept::Kept;
use self::question::Asked;
use self::reading::Reading;
use crate::routes::Page;
use crate::ui::{Behind, Sentence};

const OPENING: &str =
    "Drop in your results, see how they were read, and get the whole audit. Nothing leaves this browser.";

const ASKED: &str = "The files can be read in more than one way, and the winner depends on it.";

pub fn page(_: String) -> impl IntoView {
    (intake(Page::Data), view! { <Kept /> })
}

pub fn door(_: String) -> impl IntoView {
    (intake(Page::Audit), view! { <Behind door=Page::Audit /> })
}

fn intake(page: Page) -> impl IntoView {
    let importer = Importer::provide();
    let sentence = move || {
        let next = "Check how it was read, and then see how little it takes to change that.";
        let other = importer
            .read
            .get()
            .filter(|read| read.reading.holds_other_things() && read.restored.is_empty() && read.work.is_empty());
        let found = importer.look().map(|(sentence, _)| format!("{sentence} {next}"));
        let votes =
            || Some(format!("The files hold {}, ready to be rated.", other.as_ref()?.records.first()?.0.summary));
        let asked = || importer.read.get()?.reading.question.as_ref().map(|_| ASKED.into());
        found
            .or_else(asked)
            .or_else(votes)
            .or_else(|| other.as_ref()?.reading.error.clone())
            .unwrap_or_else(|| OPENING.into())
    };
    view! {
        <div class="headline">
            <h1>{page.question()}</h1>
            <Sentence text=sentence is_final=move || importer.look().is_some() />
        </div>
        <Intake />
        <Asked />
        <Outcome />
        <Reading />
    }
}
