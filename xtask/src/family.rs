//! Fetches all-MiniLM-L6-v2, and distils the pretrained family from it again.

use anyhow::{Result, ensure};

use crate::models;
use crate::shell::{self, Run, command};

const MODEL: &str =
    "https://huggingface.co/sentence-transformers/all-MiniLM-L6-v2/resolve/1110a243fdf4706b3f48f1d95db1a4f5529b4d41";
const FILES: [(&str, &str); 2] = [
    ("vocab.txt", "07eced375cec144d27c900241f3e339478dec958f92fddbc551f295c992038a3"),
    ("model.safetensors", "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db"),
];

pub fn distil() -> Result<()> {
    let folder = shell::cache_folder()?.join("all-MiniLM-L6-v2");
    for (name, hash) in FILES {
        let path = folder.join(name);
        ensure!(models::fetch(&format!("{MODEL}/{name}"), hash, &path), "{name} could not be downloaded whole");
    }
    let output = format!("public/{}", goodhart_datasets::family::PATH);
    command("cargo run --locked --profile study --package goodhart-distil --").arg(folder).arg(output).run()
}
