//! A smaller run, for a device on which the usual one would keep a class waiting.

use goodhart_protocol::{CheatSettings, Key};

/// How many times slower than the reference machine a device must be, and how long its run.
const SLOW: f64 = 2.5;
const LONG_SECONDS: f64 = 20.0;
const FEWEST_ITEMS: u32 = 8;

/// Two fifths of the items, in batches small enough to leave most of the steps. Nothing if the device is quick
/// enough, or the visitor has already chosen a size.
pub fn offer(settings: &CheatSettings, slowness: f64, seconds: f64) -> Option<CheatSettings> {
    let usual = settings.mode.defaults();
    let items = (settings.items * 2 / 5).max(FEWEST_ITEMS);
    let is_usual = settings.mode.takes(Key::Items) && (settings.items, settings.batch) == (usual.items, usual.batch);
    let batch = (settings.batch / 2).max(2);
    (is_usual && items < settings.items && slowness >= SLOW && seconds >= LONG_SECONDS).then_some(CheatSettings {
        items,
        batch,
        ..*settings
    })
}

#[cfg(test)]
mod tests {
    use goodhart_protocol::Mode;
    use goodhart_study::cost;

    use super::*;

    #[test]
    fn only_a_slow_device_with_the_usual_settings_gets_the_offer() {
        let usual = Mode::Single.defaults();
        let smaller = offer(&usual, 4.0, 36.0).unwrap();
        assert_eq!((smaller.items, smaller.batch), (40, 8));
        assert_eq!([offer(&usual, 1.0, 90.0), offer(&usual, 4.0, 9.0), offer(&smaller, 9.0, 90.0)], [None; 3]);
        assert_eq!(offer(&Mode::Tune.defaults(), 9.0, 90.0), None);
    }

    #[test]
    fn what_is_offered_costs_less() {
        for usual in Mode::all().map(Mode::defaults) {
            let cost = |settings| cost::wall_seconds(&settings, 1);
            assert!(offer(&usual, 9.0, 90.0).is_none_or(|smaller| cost(smaller) < cost(usual)), "{:?}", usual.mode);
        }
    }
}
