//! The body of a request, in the form that a server will take.

use serde::Serialize;
use serde_json::json;

/// The parameters that a model has refused, and that are therefore sent another way or not at all.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub struct Dialect {
    pub max_completion_tokens: bool,
    pub no_temperature: bool,
    pub no_usage: bool,
    pub no_stream: bool,
}

impl Dialect {
    pub fn body(self, model: &str, prompt: &str, most_tokens: u32) -> String {
        let mut body =
            json!({"model": model, "messages": [{"role": "user", "content": prompt}], "stream": !self.no_stream});
        body[if self.max_completion_tokens { "max_completion_tokens" } else { "max_tokens" }] = most_tokens.into();
        if !self.no_temperature {
            body["temperature"] = 0.into();
        }
        if !self.no_usage && !self.no_stream {
            body["stream_options"] = json!({"include_usage": true});
        }
        body.to_string()
    }

    /// What to try after a refusal that says this. Nothing if it names no parameter that can be changed.
    pub(crate) fn after(self, refusal: &str) -> Option<Self> {
        let names = |word: &str| refusal.split(|c: char| !c.is_alphanumeric() && c != '_').any(|it| it == word);
        // A complaint about the value, such as a context that is too short, names the parameter too.
        let is_refused = ["support", "unknown", "unrecognized", "not permitted"].iter().any(|it| refusal.contains(it));
        let changes = [
            (names("max_tokens") && is_refused, Self { max_completion_tokens: true, ..self }),
            (names("temperature"), Self { no_temperature: true, ..self }),
            (names("stream_options") || names("include_usage"), Self { no_usage: true, ..self }),
            (names("stream") || names("streaming"), Self { no_stream: true, ..self }),
        ];
        changes.into_iter().find(|&(applies, next)| applies && next != self).map(|(_, next)| next)
    }

    /// With whatever another request has learnt meanwhile.
    pub fn and(self, other: Self) -> Self {
        Self {
            max_completion_tokens: self.max_completion_tokens || other.max_completion_tokens,
            no_temperature: self.no_temperature || other.no_temperature,
            no_usage: self.no_usage || other.no_usage,
            no_stream: self.no_stream || other.no_stream,
        }
    }
}
