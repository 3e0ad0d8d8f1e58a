//! Where a request goes, and the key that may go with it.

use url::Url;

const PATH: &str = "/chat/completions";

/// The whole address of a chat endpoint. It can hold no secret, so it is safe to store and to show.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Address(Url);

impl Address {
    /// Takes a base address such as `https://host/v1`, or the endpoint's own. No error repeats the text.
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        let text = text.trim();
        let is_local = ["localhost", "127.", "[::1]"].iter().any(|start| text.starts_with(start));
        let scheme = if text.contains("://") {
            ""
        } else if is_local {
            "http://"
        } else {
            "https://"
        };
        let url = Url::parse(&format!("{scheme}{text}")).ok().filter(|url| ["http", "https"].contains(&url.scheme()));
        let mut url = url.ok_or("The address should look like https://example.com/v1 or http://localhost:8080/v1.")?;
        if !url.username().is_empty()
            || url.password().is_some()
            || url.query_pairs().any(|(name, _)| name != "api-version")
        {
            return Err(
                "The address must hold no password or query, since it is stored. Put a key in the key’s own box.",
            );
        }
        let base = match url.path().trim_end_matches('/') {
            "" => "/v1",
            path => path.trim_end_matches(PATH),
        };
        url.set_path(&format!("{base}{PATH}"));
        url.set_fragment(None);
        Ok(Self(url))
    }

    pub fn as_str(&self) -> &str {
        self.0.as_str()
    }

    /// With its port, if that is not the usual one.
    pub fn host(&self) -> &str {
        &self.0[url::Position::BeforeHost..url::Position::AfterPort]
    }

    pub fn headers(&self, key: &Key) -> Vec<(&'static str, String)> {
        let headers = [
            Some(("content-type", "application/json".into())),
            (!key.0.is_empty()).then(|| ("authorization", format!("Bearer {}", key.0))),
            // Anthropic answers a browser only if it says that it means to.
            (self.host() == "api.anthropic.com").then(|| ("anthropic-dangerous-direct-browser-access", "true".into())),
        ];
        headers.into_iter().flatten().collect()
    }
}

/// It can be neither printed nor serialised. It is empty where none is needed.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Key(String);

impl Key {
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        let text = text.trim().trim_start_matches("Bearer ");
        let is_plain = text.bytes().all(|byte| byte.is_ascii_graphic());
        if is_plain {
            Ok(Self(text.into()))
        } else {
            Err("The key has a space or an unusual character in it. Copy it again.")
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whatever a server says passes through this. Local servers take placeholders such as `x`, which are no secret.
    pub fn scrub(&self, text: &str) -> String {
        if self.0.len() < 8 { text.into() } else { text.replace(&self.0, "[key]") }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_completed_as_people_type_it() {
        for (typed, whole) in [
            (" localhost:8080 ", "http://localhost:8080/v1/chat/completions"),
            ("example.com/api/v1/", "https://example.com/api/v1/chat/completions"),
            ("https://example.com/v1/chat/completions#x", "https://example.com/v1/chat/completions"),
            ("https://example.com/d?api-version=1", "https://example.com/d/chat/completions?api-version=1"),
        ] {
            assert_eq!(Address::parse(typed).unwrap().as_str(), whole);
        }
        for wrong in ["", "ftp://example.com", "https://me:secret@example.com", "https://example.com/v1?key=secret"] {
            assert!(!Address::parse(wrong).unwrap_err().contains("secret"));
        }
    }

    #[test]
    fn a_key_goes_in_one_header_and_out_of_any_text() {
        let (address, key) = (Address::parse("localhost:1").unwrap(), Key::parse(" Bearer sk-12345678\n").unwrap());
        assert_eq!(address.headers(&key)[1], ("authorization", "Bearer sk-12345678".into()));
        assert_eq!((address.headers(&Key::default()).len(), &*key.scrub("no sk-12345678!")), (1, "no [key]!"));
        assert!(Key::parse("sk-é").is_err());
    }
}
