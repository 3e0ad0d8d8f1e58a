//! Running other programs, and the folders that they share.

use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

/// Makes every relative path start at the top of the repository.
pub fn enter_workspace() -> Result<()> {
    // Read when run, not when compiled, because one build cache may serve several checkouts.
    let xtask = env::var_os("CARGO_MANIFEST_DIR").context("run this as `cargo xtask`")?;
    Ok(env::set_current_dir(Path::new(&xtask).join(".."))?)
}

/// A program with arguments, which are split at spaces. Add any that may hold a space with `arg`.
pub fn command(line: &str) -> Command {
    let mut words = line.split_whitespace();
    let program = words.next().unwrap_or_default();
    // `which` also finds Windows's `npm.cmd`.
    let mut command = Command::new(which::which(program).unwrap_or_else(|_| program.into()));
    command.args(words);
    command
}

/// Ways to run a [`Command`] whose errors say which it was.
pub trait Run {
    /// Shows the command and its output, and fails if it does.
    fn run(&mut self) -> Result<()>;
    /// Its standard output, or nothing if it is missing or fails.
    fn read(&mut self) -> Option<String>;
}

impl Run for Command {
    fn run(&mut self) -> Result<()> {
        let program = Path::new(self.get_program()).file_name().unwrap_or_default();
        let words: Vec<_> = [program].into_iter().chain(self.get_args()).map(OsStr::to_string_lossy).collect();
        let line = words.join(" ");
        eprintln!("$ {line}");
        let status = self.status().with_context(|| format!("`{line}` could not be started"))?;
        ensure!(status.success(), "`{line}` failed ({status})");
        Ok(())
    }

    fn read(&mut self) -> Option<String> {
        let output = self.stdin(Stdio::null()).output().ok().filter(|output| output.status.success())?;
        Some(String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }
}

/// Cargo's build cache, wherever it has been put.
pub fn target_folder() -> Result<PathBuf> {
    let metadata = command("cargo metadata --no-deps --format-version 1").read().context("`cargo metadata` failed")?;
    let metadata: serde_json::Value = serde_json::from_str(&metadata)?;
    metadata["target_directory"].as_str().map(PathBuf::from).context("cargo names no target directory")
}

/// Where downloads and tools are kept between builds, outside any checkout.
pub fn cache_folder() -> Result<PathBuf> {
    let caches = env::var_os("XDG_CACHE_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cache")));
    Ok(caches.context("there is no home folder to keep a cache in")?.join("goodhart"))
}

/// Writes a file, and the folders above it.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    std::fs::create_dir_all(path.parent().unwrap_or(path))
        .and_then(|()| std::fs::write(path, contents))
        .with_context(|| format!("cannot write {}", path.display()))
}

/// Reads a file.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

/// Every file under a folder, named from there with forward slashes, with its bytes.
pub fn contents(folder: &Path) -> Result<Vec<(String, Vec<u8>)>> {
    let entry = |file: &PathBuf| Ok((file.strip_prefix(folder)?.to_string_lossy().replace('\\', "/"), read(file)?));
    files_under(folder)?.iter().map(entry).collect()
}

/// Every file under a folder, in order.
pub fn files_under(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in folder.read_dir().with_context(|| format!("cannot list {}", folder.display()))? {
        let path = entry?.path();
        files.extend(if path.is_dir() { files_under(&path)? } else { vec![path] });
    }
    files.sort();
    Ok(files)
}

/// Does `work` for each thing at once, and gives the results in order.
pub fn in_parallel<T: Sync, R: Send>(things: &[T], work: impl Fn(&T) -> Result<R> + Sync) -> Result<Vec<R>> {
    std::thread::scope(|scope| {
        let threads: Vec<_> = things.iter().map(|thing| scope.spawn(|| work(thing))).collect();
        threads
            .into_iter()
            .map(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .collect()
    })
}
