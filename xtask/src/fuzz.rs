//! Runs libFuzzer on stable Rust, which can trace coverage though it cannot sanitise. Our readers have no `unsafe`.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::shell::{self, Run, command};

const TARGETS: [&str; 2] = ["readers", "links"];
const COVERAGE: &str = "-Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-level=4 \
    -Cllvm-args=-sanitizer-coverage-inline-8bit-counters -Cllvm-args=-sanitizer-coverage-pc-table \
    -Cllvm-args=-sanitizer-coverage-trace-compares -Ccodegen-units=1 --cfg fuzzing";
/// The tests replay whatever is left here.
const FINDINGS: &str = "tests/fuzz/findings";

pub fn run(minutes: u32) -> Result<()> {
    // Naming the target keeps the flags away from build scripts.
    let host = command("rustc --print host-tuple").read().context("rustc does not name its host")?;
    let build =
        format!("cargo build --locked --package goodhart-fuzz --features engine --profile fuzz --target {host}");
    command(&build).env("RUSTFLAGS", COVERAGE).run()?;

    std::fs::create_dir_all(FINDINGS)?;
    let (built, corpora) = (shell::target_folder()?.join(host).join("fuzz"), shell::cache_folder()?.join("fuzz"));
    let start = |target: &str| -> Result<_> {
        let corpus = corpora.join(target);
        std::fs::create_dir_all(&corpus)?;
        let limits = format!(
            "-max_total_time={} -timeout=10 -max_len=4096 -verbosity=0 -print_funcs=0 -print_final_stats=1",
            60 * minutes
        );
        let mut fuzzer = std::process::Command::new(built.join(format!("fuzz-{target}")));
        fuzzer.args(limits.split(' ')).arg(format!("-artifact_prefix={FINDINGS}/{target}-")).arg(corpus);
        Ok(fuzzer.args(["tests/fuzz/seeds", "tests/samples", FINDINGS].map(Path::new)).spawn()?)
    };
    let fuzzers = TARGETS.map(start);
    let endings: Vec<_> = fuzzers.into_iter().map(|fuzzer| Ok(fuzzer?.wait()?)).collect::<Result<_>>()?;
    ensure!(endings.iter().all(|ending| ending.success()), "a fault was found: its input is in {FINDINGS}");
    Ok(())
}
