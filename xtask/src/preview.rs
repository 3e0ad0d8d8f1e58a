//! The picture that a chat or a feed shows for a link to the site.

pub const IMAGE: &str = "preview.png";
/// Holds the address at which the site will be published.
const VARIABLE: &str = "GOODHART_ADDRESS";

/// Many of them want the picture's whole address, which only the publisher knows.
pub fn complete(html: &str) -> String {
    std::env::var(VARIABLE).map_or_else(|_| html.into(), |site| with_address(html, &site))
}

fn with_address(html: &str, site: &str) -> String {
    let site = site.trim().trim_end_matches('/').replace('&', "&amp;").replace('"', "&quot;");
    let folder = if site.is_empty() { site } else { site + "/" };
    html.replace(&format!("content=\"{IMAGE}\""), &format!("content=\"{folder}{IMAGE}\""))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_page_names_its_picture_by_the_sites_address() {
        let page = include_str!("../../src/index.html");
        assert!(with_address(page, "https://example.org/a/").contains("\"https://example.org/a/preview.png\""));
        assert_eq!(with_address(page, ""), page);
    }
}
