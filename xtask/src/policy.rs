//! The content security policy. It goes in the page itself, since a static host may not send headers.

use anyhow::{Context, Result};
use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use sha2::{Digest, Sha256};

/// A policy binds only what follows it, so it comes straight after this.
const CHARSET: &str = "<meta charset=\"utf-8\" />";
/// `trunk serve` fills this in on each request, so its reloading script has no fixed hash.
pub const RELOADER: &str = "__TRUNK_ADDRESS__";

/// Scripts may come only from the site. Requests may go anywhere, since a visitor can ask for a download or name
/// a model's endpoint. Bars and lines are sized by `style` attributes.
pub fn add_to(html: &str) -> Result<String> {
    let inline = html.split("<script").skip(1).filter_map(|rest| rest.split_once('>'));
    let bodies = inline
        .filter(|(tag, _)| !tag.contains("application/json"))
        .filter_map(|(_, rest)| rest.split("</script>").next());
    let hashes: String = bodies.map(|body| format!(" 'sha256-{}'", BASE64.encode(Sha256::digest(body)))).collect();
    let scripts = if html.contains(RELOADER) { " 'unsafe-inline'" } else { &hashes };
    let policy = format!(
        "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'{scripts}; style-src 'self' 'unsafe-inline'; \
         img-src 'self' data: blob:; connect-src 'self' https: http: blob:{}; object-src 'none'; base-uri 'none'; form-action 'none'",
        if html.contains(RELOADER) { " ws:" } else { "" },
    );
    let (before, after) =
        html.split_once(CHARSET).context("index.html declares no character set to put the policy after")?;
    Ok(format!("{before}{CHARSET}\n    <meta http-equiv=\"Content-Security-Policy\" content=\"{policy}\" />{after}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_pages_own_inline_script_is_allowed() {
        let html = add_to(&format!(
            "{CHARSET}<script type=\"module\">abc</script><script type=\"application/json\">1</script>"
        ))
        .unwrap();
        assert!(
            html.contains(
                "script-src 'self' 'wasm-unsafe-eval' 'sha256-ungWv48Bz+pBQUDeXa4iI7ADYaOWF3qctBD/YfIAFa0=';"
            ),
            "{html}"
        );
    }
}
