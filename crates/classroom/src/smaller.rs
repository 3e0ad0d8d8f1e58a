//! A smaller run, for a device on which the usual one would keep a class waiting.

use goodhart_experiments::{Settings, keys};

/// How many times slower than the reference machine a device must be, and how long its run.
const SLOW: f64 = 2.5;
const LONG_SECONDS: f64 = 20.0;
const FEWEST_ITEMS: u32 = 8;
/// The most of the usual time that is worth offering. Where practice takes most of it, fewer items save little.
const WORTHWHILE: f64 = 0.75;

/// Two fifths of the items, in batches small enough to leave most of the steps. Nothing if the device is quick
/// enough, the visitor has already chosen a size, or it would save few of a run's `seconds`.
pub fn offer(settings: &Settings, slowness: f64, seconds: impl Fn(&Settings) -> f64) -> Option<Settings> {
    let (usual, batch) = (settings.mode.defaults(), settings.value::<u32>(keys::BATCH));
    let is_usual = settings.mode.takes(keys::ITEMS)
        && [keys::ITEMS, keys::BATCH].iter().all(|&key| settings.get(key) == usual.get(key));
    let smaller =
        settings.with(keys::ITEMS, (settings.items() * 2 / 5).max(FEWEST_ITEMS)).with(keys::BATCH, (batch / 2).max(2));
    let is_slow = slowness >= SLOW && seconds(settings) >= LONG_SECONDS;
    (is_usual && is_slow && seconds(&smaller) <= WORTHWHILE * seconds(settings)).then_some(smaller)
}

#[cfg(test)]
mod tests {
    use goodhart_experiments::Mode;
    use goodhart_experiments::cost;

    use super::*;

    fn offered(settings: Settings, slowness: f64) -> Option<Settings> {
        offer(&settings, slowness, |settings| slowness * cost::wall_seconds(settings, 1))
    }

    #[test]
    fn only_a_slow_device_with_the_usual_settings_gets_the_offer() {
        let usual = Mode::Single.defaults();
        let smaller = offered(usual.clone(), 15.0).unwrap();
        assert_eq!((smaller.items(), smaller.get(keys::BATCH)), (40, "8"));
        assert_eq!(
            [offered(usual.clone(), 1.0), offered(smaller, 90.0), offer(&usual, 4.0, |it| 0.1 * f64::from(it.items()))],
            [None, None, None]
        );
    }

    #[test]
    fn nothing_is_offered_where_fewer_items_would_not_help() {
        assert_eq!([Mode::Tune, Mode::Detector].map(|mode| offered(mode.defaults(), 20.0)), [None, None]);
        assert!([Mode::Transfer, Mode::Aware].iter().all(|mode| offered(mode.defaults(), 20.0).is_some()));
    }
}
