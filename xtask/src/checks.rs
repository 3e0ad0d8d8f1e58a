//! The test command, the benchmark and the long checks.

use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::shell::{self, Run, command};
use crate::tools::{self, WASM};
use crate::{budget, mirror, models, site};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Group {
    /// Formatters, linters and type checks
    Lint,
    /// Rust's tests
    Native,
    /// The built site: its download budgets, and its tests in Chromium
    Browser,
}

/// Runs one group, or all of them.
pub fn test(only: Option<Group>, no_skips: bool) -> Result<()> {
    let wanted = |group| only.is_none_or(|only| only == group);
    let mirror = mirror::for_checks()?;
    let has_references = mirror
        .as_ref()
        .is_some_and(|it| ["../leaderboards", "../imports"].iter().all(|beside| it.join(beside).is_dir()));
    if no_skips {
        ensure!(
            has_references,
            "tests would be skipped: there is no ../shared/data, or its like around {}",
            mirror::VARIABLE
        );
        ensure!(!wanted(Group::Browser) || tools::firefox().is_some(), "a test would be skipped: there is no Firefox");
    }
    // Tools are installed first, since two installs at once would get in each other's way.
    if wanted(Group::Lint) || wanted(Group::Native) {
        tools::for_linting()?;
    }
    if wanted(Group::Lint) || wanted(Group::Browser) {
        tools::for_building()?;
        tools::node_packages()?;
    }
    let models = if only == Some(Group::Lint) { None } else { models::for_checks()? };
    let sources = || {
        wanted(Group::Lint).then(lint).transpose()?;
        wanted(Group::Native).then(|| native(mirror.as_deref(), has_references, models.as_deref())).transpose()
    };
    // Linking a module keeps only one core busy, so the site is built beside the other checks.
    let (checked, browser) = std::thread::scope(|scope| {
        let checking = scope.spawn(sources);
        let browser = wanted(Group::Browser).then(|| in_browser("tests", mirror.as_deref(), models.as_deref()));
        (checking.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), browser)
    });
    checked?;
    browser.map_or(Ok(()), |playwright| playwright?.run())
}

/// `cargo test`, with Clippy as the compiler of our own crates. `cargo clippy` would go through burn once more.
fn linted_tests() -> Command {
    let mut tests = command("cargo test --locked --workspace --no-fail-fast");
    tests.env("RUSTC_WORKSPACE_WRAPPER", "clippy-driver").env("CLIPPY_ARGS", "-Dwarnings");
    tests
}

/// Tests on outside data are marked `#[ignore]`, and fail without it. They are run where the data is there.
fn native(mirror: Option<&Path>, has_references: bool, models: Option<&Path>) -> Result<()> {
    let Some(mirror) = mirror else { return linted_tests().run() };
    let lacking = [("reference_data", !has_references), ("published_model", models.is_none())];
    let skipped: Vec<_> = lacking.into_iter().filter(|it| it.1).map(|it| it.0).collect();
    let mut tests = linted_tests();
    tests.env(mirror::VARIABLE, mirror).envs(models.map(|folder| (models::VARIABLE, folder)));
    tests.args(["--", "--include-ignored"]).args(skipped.iter().flat_map(|name| ["--skip", name])).run()?;
    // This lists each as ignored, with its reason.
    if skipped.is_empty() { Ok(()) } else { linted_tests().arg("--").args(skipped).run() }
}

pub fn bench() -> Result<()> {
    let mut playwright = in_browser("bench*", mirror::for_checks()?.as_deref(), models::for_checks()?.as_deref())?;
    playwright.args(["--workers", "1"]);
    command(&format!("cargo build --locked --release --target {WASM} --package peak")).run()?;
    playwright.env("GOODHART_PEAK", shell::target_folder()?.join(WASM).join("release/peak.wasm")).run()
}

pub fn study(checks: &[String]) -> Result<()> {
    let mirror = mirror::for_checks()?.map(|folder| (mirror::VARIABLE, folder));
    let models = models::keep(&goodhart_datasets::checkpoint::hub::PINNED)?.map(|folder| (models::VARIABLE, folder));
    command("cargo run --locked --profile study --package goodhart-long --")
        .args(checks)
        .envs(mirror)
        .envs(models)
        .run()
}

fn lint() -> Result<()> {
    command("cargo fmt --all --check").run()?;
    command("shellcheck .ci/run").run()?;
    for job in ["check", "format --check"] {
        tools::ruff()?.args(job.split(' ')).args(["--no-cache", "--line-length", "120", "crates", "tests"]).run()?;
    }
    command("npm run --silent lint").run()?;
    linted_tests().arg("--no-run").run()?;
    command("cargo clippy --locked --package goodhart-fuzz --features engine -- -D warnings").run()?;
    command(&format!("cargo clippy --locked --workspace --exclude xtask --exclude goodhart-cli --exclude goodhart-fuzz --exclude goodhart-long --exclude goodhart-distil --all-targets --features goodhart-workers/webgpu --target {WASM} -- -D warnings"))
        .run()
}

/// Builds the site, and prepares one of Playwright's projects to run against it.
fn in_browser(project: &str, mirror: Option<&Path>, models: Option<&Path>) -> Result<Command> {
    tools::node_packages()?;
    let chromium = tools::chromium()?;
    site::build(mirror)?;
    budget::check()?;
    let mut playwright = command(&format!("npx playwright test --project {project}"));
    playwright.envs(chromium.map(|path| ("GOODHART_CHROMIUM", path))).envs(mirror.map(|path| (mirror::VARIABLE, path)));
    playwright.envs(tools::firefox().map(|path| ("GOODHART_FIREFOX", path)));
    playwright.envs(models.map(|folder| (models::VARIABLE, folder)));
    Ok(playwright)
}
