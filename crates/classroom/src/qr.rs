//! A link as a QR code.

use fast_qr::{ECL, QRBuilder};

/// The most bytes that a QR code holds.
pub const MOST_BYTES: usize = 2953;
/// The blank squares that a scanner needs on each side.
const MARGIN: usize = 4;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Code {
    /// Squares along one side, with the margin.
    pub side: usize,
    /// The dark squares, as an SVG path.
    pub path: String,
}

impl Code {
    /// Nothing if the text is too long. A screen does not get scratched, so the least error correction will do.
    pub fn new(text: &str) -> Option<Self> {
        let code = (text.len() <= MOST_BYTES).then(|| QRBuilder::new(text).ecl(ECL::L).build().ok())??;
        let dark = code.data[..code.size * code.size].iter().enumerate().filter(|(_, module)| module.value());
        let square = |(at, _)| format!("M{} {}h1v1h-1z", at % code.size + MARGIN, at / code.size + MARGIN);
        Some(Self { side: code.size + 2 * MARGIN, path: dark.map(square).collect() })
    }

    /// Whether a phone must come close to read it.
    pub const fn is_dense(&self) -> bool {
        self.side > 100
    }

    /// As a file, for slides and handouts.
    pub fn svg(&self) -> String {
        let Self { side, path } = self;
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {side} {side}" shape-rendering="crispEdges"><rect width="{side}" height="{side}" fill="#fff"/><path d="{path}"/></svg>"##
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_limit_is_that_of_the_largest_code() {
        assert_eq!(Code::new(&"a".repeat(MOST_BYTES)).map(|code| code.side), Some(177 + 2 * MARGIN));
        assert_eq!(Code::new(&"a".repeat(MOST_BYTES + 1)), None);
    }
}
