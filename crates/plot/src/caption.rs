//! What an export says of itself, so that it stands alone.

use serde::{Deserialize, Serialize};

use crate::scene::{Anchor, LINE, wrap};
use crate::{Scene, Tone};

const MARGIN: f64 = 8.0;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Caption {
    /// The finding.
    pub title: String,
    /// What is shown, of what, from whom, and where to find it again.
    pub notes: Vec<String>,
}

impl Caption {
    pub fn paragraphs(&self) -> impl Iterator<Item = &str> {
        [&self.title].into_iter().chain(&self.notes).map(String::as_str).filter(|text| !text.is_empty())
    }

    /// A picture with the title above it, and the notes below.
    pub fn around(&self, picture: Scene) -> Scene {
        let mut scene = Scene::new(picture.width + 2.0 * MARGIN, MARGIN);
        let write = |scene: &mut Scene, text: &str, is_title: bool| {
            // With room for the widest font that a reader may fall back on.
            for line in wrap(text, picture.width * if is_title { 0.82 } else { 1.03 }) {
                let (at, tone) = ((MARGIN, scene.height + LINE / 2.0), if is_title { Tone::Ink } else { Tone::Muted });
                let label = scene.text(line, at, Anchor::Start, tone);
                (label.bold, label.small) = (is_title, !is_title);
                scene.height += if is_title { LINE + 2.0 } else { LINE - 2.0 };
            }
            scene.height += MARGIN / 2.0;
        };
        write(&mut scene, &self.title, true);
        scene.paste(picture.clone(), (MARGIN, scene.height + MARGIN));
        scene.height += picture.height + 2.0 * MARGIN;
        self.notes.iter().for_each(|note| write(&mut scene, note, false));
        scene
    }
}
