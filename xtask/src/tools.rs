//! Installs what is missing, or names the one thing that must be installed by hand.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::shell::{self, Run, command};

pub const WASM: &str = "wasm32-unknown-unknown";
/// The last Trunk that builds with this project's oldest Rust.
const TRUNK: &str = "0.21.14";
const BINARYEN: &str = "121";
const RUFF: &str = "0.14.0";
const OLDEST_NODE: u32 = 20;

/// Trunk goes in Cargo's `bin` folder, so that plain `trunk serve` finds it too.
pub fn for_serving() -> Result<()> {
    let libraries = command(&format!("rustc --print target-libdir --target {WASM}")).read();
    if !libraries.is_some_and(|folder| Path::new(&folder).is_dir()) {
        command(&format!("rustup target add {WASM}")).run().context("install Rust's wasm32-unknown-unknown target")?;
    }
    if is_at_least("trunk", TRUNK) {
        return Ok(());
    }
    let cargo = env::var_os("CARGO_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cargo")));
    let link = cargo.context("there is no home folder to install Trunk in")?.join("bin/trunk");
    let ready_made =
        conda(&format!("trunk={TRUNK}"), "trunk").and_then(|trunk| command("ln -sf").arg(trunk).arg(link).run());
    if ready_made.is_err() {
        // Unoptimised, which takes a fraction of the time. It does little work.
        let mut install = command(&format!("cargo install --debug --force --locked trunk --version {TRUNK}"));
        install.env("CARGO_PROFILE_DEV_DEBUG", "false").run()?;
    }
    ensure!(is_at_least("trunk", TRUNK), "put Cargo's bin folder first on PATH: Trunk {TRUNK} is there");
    Ok(())
}

pub fn for_building() -> Result<()> {
    for_serving().and_then(|()| wasm_opt().map(drop))
}

/// From PATH, or else Binaryen's build on conda-forge, or else its slower one on npm.
pub fn wasm_opt() -> Result<PathBuf> {
    if is_at_least("wasm-opt", BINARYEN) {
        return Ok(which::which("wasm-opt")?);
    }
    conda(&format!("binaryen={BINARYEN}"), "wasm-opt").or_else(|_| {
        let folder = shell::cache_folder()?.join(format!("npm-binaryen-{BINARYEN}"));
        let find = || which::which_in("wasm-opt", Some(folder.join("node_modules/.bin")), ".");
        if find().is_err() {
            node()?;
            command(&format!("npm install --no-audit --no-fund binaryen@{BINARYEN} --prefix")).arg(&folder).run()?;
        }
        Ok(find()?)
    })
}

/// A program from a package of conda-forge, where there is a micromamba to fetch it.
fn conda(package: &str, program: &str) -> Result<PathBuf> {
    let folder = shell::cache_folder()?.join(package.replace('=', "-"));
    let program = folder.join("bin").join(program);
    if !program.exists() {
        which::which("micromamba")?;
        command(&format!("micromamba create --yes --quiet --channel conda-forge {package} --prefix"))
            .arg(folder)
            .run()?;
    }
    Ok(program)
}

/// The formatters and linters, apart from those that npm installs.
pub fn for_linting() -> Result<()> {
    for (subcommand, component) in [("fmt", "rustfmt"), ("clippy", "clippy")] {
        if command(&format!("cargo {subcommand} --version")).read().is_none() {
            command(&format!("rustup component add {component}"))
                .run()
                .with_context(|| format!("install {component}"))?;
        }
    }
    // Clippy checks the fuzzer too, whose engine is built from C++.
    if cfg!(target_os = "linux") && which::which("c++").is_err() {
        system_install("g++").context("install a C++ compiler")?;
    }
    if which::which("shellcheck").is_err() {
        system_install("shellcheck").context("install ShellCheck, and put it on PATH")?;
    }
    Ok(())
}

/// Python's linter, in a folder of its own.
pub fn ruff() -> Result<Command> {
    let folder = shell::cache_folder()?.join(format!("ruff-{RUFF}"));
    let program = folder.join("bin/ruff").with_extension(env::consts::EXE_EXTENSION);
    if !program.exists() {
        if command("python3 -m pip --version").read().is_none() {
            system_install("python3-pip").context("install Python with pip")?;
        }
        command(&format!("python3 -m pip install --quiet --upgrade ruff=={RUFF} --target")).arg(&folder).run()?;
    }
    Ok(Command::new(program))
}

fn node() -> Result<()> {
    if which::which("node").is_err() {
        system_install("nodejs npm").or_else(|_| system_install("node")).ok();
    }
    ensure!(is_at_least("node", &OLDEST_NODE.to_string()), "install Node.js {OLDEST_NODE} or later, with npm");
    Ok(())
}

/// Node.js and the packages in `package-lock.json`.
pub fn node_packages() -> Result<()> {
    node()?;

    let stamp = Path::new("node_modules/.installed-from");
    let lock = goodhart_datasets::sha256(&shell::read(Path::new("package-lock.json"))?);
    if !std::fs::read_to_string(stamp).is_ok_and(|installed| installed == lock) {
        command("npm ci --no-audit --no-fund").run()?;
        shell::write(stamp, lock)?;
    }
    Ok(())
}

/// The browser to test in. Nothing means Playwright's own build.
pub fn chromium() -> Result<Option<PathBuf>> {
    let find = || {
        let on_path =
            || ["chromium", "google-chrome", "chromium-browser"].iter().find_map(|name| which::which(name).ok());
        env::var_os("GOODHART_CHROMIUM").map(PathBuf::from).or_else(on_path)
    };
    if find().is_none() && cfg!(target_os = "linux") {
        system_install("chromium").ok();
    }
    if find().is_none() {
        command("npx playwright install chromium")
            .run()
            .context("install Chromium, or name it in GOODHART_CHROMIUM")?;
    }
    Ok(find())
}

/// The second browser. Nothing if it cannot be had, and then its test is skipped.
pub fn firefox() -> Option<PathBuf> {
    let find = || env::var_os("GOODHART_FIREFOX").map(PathBuf::from).or_else(|| which::which("firefox-esr").ok());
    if find().is_none() && cfg!(target_os = "linux") {
        system_install("firefox-esr").ok();
    }
    find()
}

/// Uses Homebrew or apt, but never waits for a password.
fn system_install(packages: &str) -> Result<()> {
    if which::which("brew").is_ok() {
        return command(&format!("brew install {packages}")).run();
    }
    let sudo = if command("id -u").read().as_deref() == Some("0") { "" } else { "sudo -n" };
    command(&format!("{sudo} apt-get update -qq")).run()?;
    command(&format!("{sudo} apt-get install -qq --no-install-recommends {packages}"))
        .env("DEBIAN_FRONTEND", "noninteractive")
        .run()
}

fn is_at_least(program: &str, version: &str) -> bool {
    version_of(program).is_some_and(|found| found >= numbers(version))
}

fn version_of(program: &str) -> Option<Vec<u32>> {
    command(&format!("{program} --version")).read().map(|text| numbers(&text))
}

/// The first three numbers in a text: `[0, 21, 14]` in "trunk 0.21.14".
fn numbers(text: &str) -> Vec<u32> {
    text.split(|c: char| !c.is_ascii_digit()).filter_map(|part| part.parse().ok()).take(3).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_compare_as_numbers() {
        assert_eq!(numbers("wasm-bindgen 0.2.130 (1a2b)"), [0, 2, 130]);
        assert!(numbers("trunk 0.21.9") < numbers(TRUNK));
        assert!(numbers("v20.0.0") >= numbers("20") && numbers("v18.19.0") < numbers("20"));
    }
}
