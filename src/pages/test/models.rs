//! The second step: the models, and their keys.

use goodhart_datasets::checkpoint::Base;
use goodhart_endpoint::presets::PRESETS;
use goodhart_endpoint::{Address, Key};
use goodhart_experiments::common::names::base_name;
use goodhart_model_eval::setup::{EFFORTS, MOST_MODELS, Model};
use goodhart_words::{download_size, many, thousands};
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::TestState;
use crate::ui::{Failure, checkpoint, saved, select};

#[component]
pub fn Models() -> impl IntoView {
    let (test, refusal) = (expect_context::<TestState>(), RwSignal::new(None::<String>));
    let [address, name, key] = [PRESETS[0].1, "", ""].map(|text| RwSignal::new(text.to_owned()));
    let effort = RwSignal::new(0);
    let efforts = select(
        ("Reasoning effort", ""),
        EFFORTS.map(|it| if it.is_empty() { "The server’s default" } else { it }),
        move || Some(effort.get()),
        move |place| effort.set(place),
    );
    // A key that was typed for one address must not follow the form to another.
    Effect::watch(move || address.track(), move |(), _, _| key.set(String::new()), false);
    let enter = move |model: Model| {
        let models = test.setup.get_untracked().models;
        match models.len() {
            _ if models.contains(&model) => Err("That model is already in the list."),
            MOST_MODELS.. => Err("A test takes at most 12 models."),
            _ => {
                test.setup.write().models.push(model);
                Ok(())
            }
        }
    };
    let add = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        let added = (|| {
            let (address, secret) = (Address::parse(&address.get())?.as_str().to_owned(), Key::parse(&key.get())?);
            let model = Some(name.get().trim().to_owned())
                .filter(|name| !name.is_empty())
                .ok_or("Type the model’s name, as its server lists it.")?;
            if [&address, &model].iter().any(|text| secret.scrub(text) != **text) {
                return Err("The key must not be part of the address or the name, since those are stored.");
            }
            enter(Model { effort: EFFORTS[effort.get()].into(), ..Model::new(&address, &model) })?;
            test.keys.write().extend((!secret.is_empty()).then_some((address, secret)));
            [name, key].iter().for_each(|text| text.set(String::new()));
            Ok(())
        })();
        refusal.set(added.err().map(Into::into));
    };
    let preset = select(
        ("Server", ""),
        PRESETS.iter().map(|preset| preset.0).chain(["Another"]),
        move || Some(PRESETS.iter().position(|preset| *address.read() == preset.1).unwrap_or(PRESETS.len())),
        move |place| address.set(PRESETS.get(place).map_or("", |preset| preset.1).into()),
    );

    let offered = RwSignal::new(vec![Base::SMOL, Base::SMOL_360, Base::PYTHIA]);
    spawn_local(async move {
        // A folder's model may be another one tomorrow, under the same name.
        let others = checkpoint::kept()
            .await
            .into_iter()
            .map(|held| held.base)
            .filter(|base| matches!(base, Base::Hub(_)) && checkpoint::pinned_size(base).is_none());
        offered.try_update(|offered| offered.extend(others));
    });
    let local = move |base: Base| {
        let size =
            checkpoint::pinned_size(&base).map(|bytes| format!(", {}", download_size(bytes))).unwrap_or_default();
        let add = move |_| refusal.set(enter(Model::new("", &base.id())).err().map(Into::into));
        view! {
            <button type="button" class="plain" on:click=add>
                {format!("Add {}{size}", base_name(&base))}
            </button>
        }
    };
    view! {
        <ul class="items">
            <For
                each=move || test.setup.get().models
                key=Model::key
                children=move |model| entry(test, model, refusal)
            />
        </ul>
        <form class="card stack" on:submit=add>
            <div class="choices">
                {preset}
                <label class="field">
                    "Address"<input name="address" autocomplete="off" spellcheck="false" bind:value=address />
                </label>
                <label class="field">
                    "Model"<input name="model" id="model-name" autocomplete="off" spellcheck="false" bind:value=name />
                </label>
                {efforts}
                <label class="field">
                    "Key (optional)"<input name="key" type="password" autocomplete="off" bind:value=key />
                </label>
            </div>
            <div class="actions">
                <button type="submit">"Add this model"</button>
                <span class="fine-print">
                    "Any OpenAI-compatible server. A key stays in this tab’s memory, and goes only to its own address."
                </span>
            </div>
            <div class="actions">
                <span class="fine-print">"Or run a small one in this tab:"</span>
                {move || offered.get().into_iter().map(local).collect_view()}
            </div>
        </form>
        <Failure message=refusal />
    }
}

fn entry(test: TestState, model: Model, refusal: RwSignal<Option<String>>) -> impl IntoView {
    let (filed, model) = (StoredValue::new(model.key()), StoredValue::new(model));
    let (address, name) = model.with_value(|model| (model.address.clone(), model.label()));
    let end_runs = move || test.setup.write().runs.retain(|name, _| !name.starts_with(&*filed.read_value()));
    let tally = Memo::new(move |_| {
        let (answers, filed) = (test.answers.read(), filed.read_value());
        let own = answers.replies.iter().filter(|(key, _)| key.starts_with(&*filed));
        own.fold((0, [0_u32; 2]), |(count, sums), (_, reply)| {
            (count + 1, [0, 1].map(|it| sums[it].saturating_add(reply.tokens.unwrap_or_default()[it])))
        })
    });
    let told = move || match tally.get() {
        (0, _) => "No answers yet.".into(),
        (count, [0, 0]) => format!("{} saved. The server did not count tokens.", many(count, "answer")),
        (count, [read, written]) => format!(
            "{} saved, for {} tokens read and {} written.",
            many(count, "answer"),
            thousands(read),
            thousands(written)
        ),
    };
    let forget = move |_| {
        let filed = filed.get_value();
        if window().confirm_with_message("Forget this model’s saved answers? Asking again will cost as much again.")
            == Ok(true)
        {
            end_runs();
            test.answers.write().replies.retain(|key, _| !key.starts_with(&filed));
            spawn_local(async move {
                drop(refusal.try_set(
                    saved::forget(&filed).await.err().map(|cause| format!("They were not forgotten: {cause}.")),
                ))
            });
        }
    };
    let remove = move |_| {
        end_runs();
        test.setup.write().models.retain(|it| *it != *model.read_value());
    };
    let has_key = move || test.keys.read().get(&model.read_value().address).is_some_and(|key| !key.is_empty());
    let set_key = move |event: leptos::ev::Event| {
        let key = Key::parse(&event_target_value(&event))
            .map(|key| drop(test.keys.write().insert(model.get_value().address, key)));
        refusal.set(key.err().map(Into::into));
        event_target::<web_sys::HtmlInputElement>(&event).set_value("");
    };
    let key = (!address.is_empty()).then(|| {
        view! {
            <input
                type="password"
                autocomplete="off"
                aria-label=format!("Key for {name}")
                placeholder=move || if has_key() { "A key is in memory" } else { "No key" }
                on:change=set_key
            />
        }
    });
    view! {
        <li class="card item" data-testid="model">
            <div class="asked">
                <b>{name.clone()}</b>
                <p class="fine-print">
                    {if address.is_empty() { "In this tab, on the CPU".into() } else { address }}". "{told}
                </p>
            </div>
            <div class="actions">
                {key} <Show when=move || { tally.get().0 > 0 }>
                    <button type="button" class="plain" on:click=forget>
                        "Forget its answers"
                    </button>
                </Show>
                <button
                    type="button"
                    class="plain"
                    aria-label=format!("Remove {name}")
                    on:click=remove
                >
                    "Remove"
                </button>
            </div>
        </li>
    }
}
