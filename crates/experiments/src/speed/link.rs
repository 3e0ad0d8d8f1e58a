//! The link of `#/bench`: its settings, and any timings in plain figures.

use goodhart_link::{Allowed, Form, Key};

use super::step::Timing;

pub const SHAPE: Key = Key::one_of("shape", &["reference", "wide", "long"]).labelled("Model");
pub const STEPS: Key = Key::new("steps", "20", Allowed::Whole(1, 1000)).labelled("Steps to time");
const ENGINE: Key = Key::text("engine");
const ADAPTER: Key = Key::text("adapter");
const RESULT: Key = Key::text("result");
pub const KEYS: &[Key] = &[goodhart_link::VERSION, crate::keys::DEVICE, SHAPE, STEPS, ENGINE, ADAPTER, RESULT];
const LONGEST_NAME: usize = 80;
const DAMAGED: &str = "The timings in this link are cut off or damaged, so only its settings are shown.";

#[derive(Debug, Clone, PartialEq)]
pub struct Measurement {
    pub engine: u32,
    /// WebGPU's, as the browser names it.
    pub adapter: String,
    /// At least one.
    pub timings: Vec<Timing>,
}

/// The form with this measurement, or with none. Each timing is `device,median,quickest,slowest`, and `end` shows
/// that none was cut off.
pub fn write(form: Form, measurement: Option<&Measurement>) -> Form {
    let timing = |it: &Timing| format!("{},{},{},{},", it.device.into_str(), it.median, it.quickest, it.slowest);
    let timings: String = measurement.iter().flat_map(|it| it.timings.iter().map(timing)).collect();
    form.with(ENGINE, &measurement.map(|it| it.engine.to_string()).unwrap_or_default())
        .with(ADAPTER, measurement.map_or("", |it| &it.adapter))
        .with(RESULT, &measurement.map(|_| timings + "end").unwrap_or_default())
}

/// Nothing if the link has none. An error is a whole message.
pub fn read(form: &Form) -> Option<Result<Measurement, &'static str>> {
    let timing = |[device, figures @ ..]: &[&str; 4]| {
        let time = |text: &str| text.parse().ok().filter(|time| (0.01..1e8).contains(time));
        let device = device.parse().ok()?;
        let [median, quickest, slowest] = [time(figures[0])?, time(figures[1])?, time(figures[2])?];
        (quickest..=slowest).contains(&median).then_some(Timing { device, median, quickest, slowest })
    };
    let measurement = || {
        let parts: Vec<_> = form.get(RESULT).split(',').collect();
        let (timings @ ([_] | [_, _]), ["end"]) = parts.as_chunks() else { return None };
        Some(Measurement {
            engine: form.get(ENGINE).parse().ok()?,
            adapter: form.get(ADAPTER).chars().take(LONGEST_NAME).collect(),
            timings: timings.iter().map(timing).collect::<Option<_>>()?,
        })
    };
    [form.get(RESULT), form.get(ENGINE)].iter().any(|it| !it.is_empty()).then(|| measurement().ok_or(DAMAGED))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Device;
    use crate::speed::step::Shape;

    const SAMPLE: &str = include_str!("../../../../tests/samples/link-v1-bench.txt");

    #[test]
    fn the_first_versions_link_opens_whole_and_is_written_again() {
        let query = SAMPLE.trim().split_once('?').unwrap().1;
        let (form, notes) = Form::read(KEYS, query);
        let measurement = read(&form).unwrap().unwrap();
        assert_eq!((form.value(SHAPE), &*measurement.adapter, notes), (Shape::Long, "acme <b>", vec![]));
        assert_eq!(
            measurement.timings[1],
            Timing { device: Device::WebGpu, median: 7.5, quickest: 6.0, slowest: 12.25 }
        );
        assert_eq!(write(write(form, None), Some(&measurement)).write(), query);
    }

    #[test]
    fn a_link_that_is_cut_anywhere_in_its_timings_says_so() {
        let query = SAMPLE.trim().split_once('?').unwrap().1;
        for end in query.find("&adapter").unwrap()..query.len() {
            assert_eq!(read(&Form::read(KEYS, &query[..end]).0), Some(Err(DAMAGED)), "{}", &query[..end]);
        }
        assert_eq!(read(&Form::read(KEYS, "engine=2&result=cpu,NaN,1,2,end").0), Some(Err(DAMAGED)));
        assert_eq!(read(&Form::new(KEYS)), None);
    }
}
