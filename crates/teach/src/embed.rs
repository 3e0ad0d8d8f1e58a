//! A view of the site inside another page: its options stand before the `#`, where no page's settings do.

use goodhart_formats::link;
use serde::{Deserialize, Serialize};

/// A kind of control that a teacher can hide or lock, on whichever page it appears.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Control {
    Data,
    Seed,
    Device,
    Settings,
    Run,
    Tabs,
    Sharing,
    Details,
}

impl Control {
    pub const ALL: [Self; 8] =
        [Self::Data, Self::Seed, Self::Device, Self::Settings, Self::Run, Self::Tabs, Self::Sharing, Self::Details];

    /// Its name in links and files, and in the editor.
    pub const fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Data => ("data", "The choice of data"),
            Self::Seed => ("seed", "The seed"),
            Self::Device => ("device", "The device"),
            Self::Settings => ("settings", "All settings"),
            Self::Run => ("run", "The main button"),
            Self::Tabs => ("tabs", "Ways to other experiments"),
            Self::Sharing => ("sharing", "Links and downloads"),
            Self::Details => ("details", "All below the main picture"),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Free,
    Locked,
    Hidden,
}

/// What a view's visitor may not change or see.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Limits {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub hide: Vec<Control>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub lock: Vec<Control>,
}

impl Limits {
    pub fn get(&self, control: Control) -> Access {
        match (self.hide.contains(&control), self.lock.contains(&control)) {
            (true, _) => Access::Hidden,
            (_, true) => Access::Locked,
            _ => Access::Free,
        }
    }

    pub fn set(&mut self, control: Control, access: Access) {
        for (list, holds) in [(&mut self.hide, Access::Hidden), (&mut self.lock, Access::Locked)] {
            list.retain(|&other| other != control);
            list.extend((access == holds).then_some(control));
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Embed {
    pub limits: Limits,
    /// Type for a projector.
    pub large: bool,
}

impl Embed {
    /// Reads the part of an address between the `?` and the `#`. Nothing if it does not ask for an embedded view.
    pub fn read(search: &str) -> Option<Self> {
        let pairs = link::pairs(search.trim_start_matches('?'));
        let value = |key: &str| pairs.iter().rfind(|(name, _)| name == key).map(|(_, text)| text.as_str());
        let list = |key| {
            let is_named = |it: &Control| value(key).unwrap_or_default().split(',').any(|id| id == it.names().0);
            Control::ALL.into_iter().filter(is_named).collect()
        };
        value("embed")?;
        Some(Self { limits: Limits { hide: list("hide"), lock: list("lock") }, large: value("large").is_some() })
    }

    /// What follows the site's own address, to show the view at `route`.
    pub fn address(&self, route: &str) -> String {
        let mut search = String::from("?embed=1");
        for (key, list) in [("hide", &self.limits.hide), ("lock", &self.limits.lock)] {
            let ids: Vec<_> = list.iter().map(|control| control.names().0).collect();
            search.extend((!ids.is_empty()).then(|| format!("&{key}={}", ids.join(","))));
        }
        format!("{search}{}{route}", if self.large { "&large=1" } else { "" })
    }
}

/// The HTML that puts the view at a whole `address` in a course page.
pub fn snippet(address: &str, title: &str) -> String {
    let quoted = |text: &str| text.replace('&', "&amp;").replace('"', "&quot;").replace('<', "&lt;");
    format!(
        r#"<iframe src="{}" title="{}" width="100%" height="720" style="border: 0" allow="clipboard-write"></iframe>"#,
        quoted(address),
        quoted(title)
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn options_survive_an_address() {
        let mut embed = Embed { large: true, ..Embed::default() };
        embed.limits.set(Control::Seed, Access::Hidden);
        embed.limits.set(Control::Seed, Access::Locked);
        embed.limits.set(Control::Tabs, Access::Hidden);
        assert_eq!(embed.address("#/rank"), "?embed=1&hide=tabs&lock=seed&large=1#/rank");
        assert_eq!(Embed::read(&embed.address("")), Some(embed));
        assert_eq!([Embed::read(""), Embed::read("?hide=tabs")], [None, None]);
        assert_eq!(Embed::read("?embed&hide=wheel"), Some(Embed::default()));
    }

    #[test]
    fn an_address_cannot_break_out_of_the_snippet() {
        assert!(snippet("?a&b#\"><script>", "t").contains(r#"src="?a&amp;b#&quot;>&lt;script>" title"#));
    }
}
