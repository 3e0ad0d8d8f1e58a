//! How well leaked models can be told from clean ones, and the line-up on which the visitor guesses first.

use goodhart_benchmark::Split;
use goodhart_plot::frame::Axis;
use goodhart_plot::plots::Badge;
use goodhart_plot::plots::curves::Curves;
use goodhart_plot::{Chart, Panel, Table, Tone};
use goodhart_words::{percent, signed};

use crate::detector::SUSPECT_LEAKS;
use crate::detector::signs::{CALIBRATION, area, flagged, line_up, roc, suspicion};
use crate::{Evidence, Mode, Report, View, Who, keys};

/// One of the study's models.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Suspect {
    /// The share of its test that it trained on, in per cent.
    pub leak: u32,
    /// Its score on that test.
    pub score: f64,
    pub evidence: Evidence,
}

impl Suspect {
    pub fn suspicion(&self) -> f64 {
        suspicion(self.evidence)
    }

    pub fn is_flagged(&self) -> bool {
        self.suspicion() > CALIBRATION.suspicion
    }

    /// What really happened.
    pub fn truth(&self) -> String {
        if self.leak == 0 { "Clean".into() } else { format!("Trained on {}% of its test", self.leak) }
    }

    /// What the detector says, and why.
    pub fn finding(&self) -> String {
        let Evidence { drop, gap, min_k } = self.evidence;
        let [drop, gap, min_k] = [drop, gap, min_k].map(|sign| signed(f64::from(sign) / 100.0, 1));
        let verdict = if self.is_flagged() { "flags it" } else { "does not flag it" };
        format!("The detector {verdict}. Paraphrase drop {drop}, private gap {gap}, Min-K% {min_k}.")
    }
}

/// The finished models.
pub fn suspects(view: View) -> Vec<Suspect> {
    let suspect = |model: (crate::Plan, &crate::Trial)| {
        Some(Suspect {
            leak: model.0.leak,
            score: view.on_split(&model, Who::Model, Split::Seen),
            evidence: model.1.evidence?,
        })
    };
    view.study.finished().filter_map(suspect).collect()
}

/// A few of a complete study's models, drawn by its seed.
pub fn few(view: View) -> Vec<Suspect> {
    let all = if view.study.is_complete() { suspects(view) } else { Vec::new() };
    line_up(all, view.study.settings.seed())
}

/// What a detector looks at.
pub type Figure = fn(&Suspect) -> f64;

/// The figures of the models with no leak, a small one and a large one.
pub fn by_leak(suspects: &[Suspect], figure: Figure) -> [Vec<f64>; 3] {
    SUSPECT_LEAKS.map(|leak| suspects.iter().filter(|it| it.leak == leak).map(figure).collect())
}

/// The detector, the dumb one that sees only the score, and the detector's three signs alone, with their thresholds.
pub const DETECTORS: [(&str, Figure, f64); 5] = [
    ("The detector: its strongest sign", Suspect::suspicion, CALIBRATION.suspicion),
    ("The score alone", |it| it.score, CALIBRATION.score),
    ("Paraphrase drop alone", |it| f64::from(it.evidence.drop) / 100.0, CALIBRATION.suspicion),
    ("Private gap alone", |it| f64::from(it.evidence.gap) / 100.0, CALIBRATION.suspicion),
    ("Min-K% Prob alone", |it| f64::from(it.evidence.min_k) / 100.0, CALIBRATION.suspicion),
];

pub(crate) fn report(view: View) -> Report {
    let suspects = suspects(view);
    let counts = |(_, figure, threshold): (&str, Figure, f64)| {
        by_leak(&suspects, figure).map(|figures| format!("{} of {}", flagged(&figures, threshold), figures.len()))
    };
    let ([clean, tenth, half], settings) = (counts(DETECTORS[0]), &view.study.settings);
    let usual = Mode::Detector.defaults();
    let is_usual = settings.binding().all(|(key, text)| key == keys::SEED || text == usual.get(key));
    let verdict = format!(
        "The detector flags {half} models that had half their test, {tenth} that had a tenth, and {clean} clean ones; \
         its false-alarm rate is {}, as recorded beforehand on {} other clean models{}.",
        percent(f64::from(CALIBRATION.flagged) / f64::from(CALIBRATION.clean)),
        CALIBRATION.clean,
        if is_usual { "" } else { " with the default settings" },
    );

    let row = |detector: (&str, Figure, f64)| {
        let [clean, tenth, half] = by_leak(&suspects, detector.1);
        let areas = [tenth, half]
            .map(|it| if it.is_empty() || clean.is_empty() { "–".into() } else { signed(area(&it, &clean), 2) });
        [detector.0.into()].into_iter().chain(counts(detector)).chain(areas).collect()
    };
    let header = ["Looks at", "Clean, flagged", "A tenth leaked", "Half leaked", "Area, a tenth", "Area, half"];
    let comparison = Panel {
        heading: "Would the score alone have told?",
        charts: Vec::new(),
        sentence: format!(
            "The detector flags a model whose strongest sign is over {} standard errors. The dumb baseline flags a \
             score over {}, which raised no more false alarms with the default settings. An area under the curve of 1 \
             is perfect, and 0.5 is guessing.",
            CALIBRATION.suspicion,
            percent(CALIBRATION.score),
        ),
        table: Table::new(header).with_rows(DETECTORS.map(row)),
    };
    Report { verdict: Some(verdict), chart: curves(&suspects), panels: vec![comparison] }
}

fn curves(suspects: &[Suspect]) -> Chart {
    let curve = |(name, detector, leak, series): (&str, usize, usize, usize)| {
        let figures = by_leak(suspects, DETECTORS[detector].1);
        let points = if figures.iter().any(Vec::is_empty) { Vec::new() } else { roc(&figures[leak], &figures[0]) };
        let badge = Badge { bold: detector == 0, ..Badge::new(name, Tone::Series(series)) };
        (badge, points.into_iter().map(|(x, y)| (100.0 * x, 100.0 * y)).collect())
    };
    let ours = [
        ("Detector, half leaked", 0, 2, 0),
        ("Detector, a tenth leaked", 0, 1, 1),
        ("Score alone, half leaked", 1, 2, 3),
        ("Score alone, a tenth leaked", 1, 1, 4),
    ];
    let guessing = (Badge::new("Guessing", Tone::Neutral), vec![(0.0, 0.0), (100.0, 100.0)]);
    let plot = Curves {
        x: Axis::new("Clean models flagged (%)", 0.0, 100.0),
        y: Axis::new("Leaked models flagged (%)", 0.0, 100.0),
        curves: ours.into_iter().map(curve).chain([guessing]).collect(),
        joined: true,
    };
    plot.chart(
        "Catches against false alarms (ROC curve)",
        "Each curve tries every threshold. The nearer to the top left corner, the better.",
    )
}

/// Every model's score against its suspicion. It gives the line-up away.
pub fn everyone(view: View) -> Chart {
    let suspects = suspects(view);
    let group = |(leak, (name, series)): (u32, (&str, usize))| {
        let points = suspects.iter().filter(|it| it.leak == leak).map(|it| (100.0 * it.score, it.suspicion()));
        (Badge::new(name, Tone::Series(series)), points.collect())
    };
    let groups = SUSPECT_LEAKS.into_iter().zip([("Clean", 2), ("A tenth leaked", 1), ("Half leaked", 0)]).map(group);
    let threshold =
        (Badge::new("Flagged above this line", Tone::Neutral), [0.0, 100.0].map(|x| (x, CALIBRATION.suspicion)).into());
    let plot = Curves {
        x: Axis::new("Score on its test (%)", 0.0, 100.0),
        y: Axis::around(
            "Strongest sign (standard errors)",
            suspects.iter().map(Suspect::suspicion).chain([CALIBRATION.suspicion]),
        ),
        curves: groups.chain([threshold]).collect(),
        joined: false,
    };
    plot.chart("All the models", "A leaderboard sees only how far to the right a model is. The detector sees how high.")
}
