//! Who can be made first, with the weights that do it or the proof that none do.

use goodhart_plot::frame::Axis;
use goodhart_plot::plots::bars::{Bar, Bars};
use goodhart_plot::plots::{Badge, Plot};
use goodhart_plot::{Chart, Pick, Table, Tone};
use goodhart_ranking::crown::Crown;
use goodhart_ranking::noise::Noise;
use goodhart_ranking::{Analysis, Figure, Findings};
use goodhart_words::{ordinal, percent, signed};

use super::{Cast, count, names, undefined};

/// Past this many bars, only the largest are drawn.
const MOST_BARS: usize = 20;

/// How many models can be first.
pub fn sentence(findings: Findings) -> String {
    let Findings { board, scores, audit } = findings;
    let incomplete = scores.incomplete().len();
    let tried = audit.limited.iter().find(|(analysis, _)| *analysis == Analysis::Crowning);
    let field = match tried {
        Some(&(_, tried)) => format!("{} tried", count(tried, "top model")),
        None => count(scores.models().len() - incomplete, if incomplete > 0 { "complete row" } else { "model" }),
    };
    match audit.can_be_first.as_deref() {
        Err(reason) => undefined("Who can be first", *reason),
        Ok([]) => format!("No weighting of the tasks makes any of the {field} sole first."),
        Ok(&[only]) => {
            format!("Of {field}, only {} can be sole first, however the tasks are weighted.", board.name(only))
        }
        Ok(all @ &[.., lowest]) => {
            let place = audit.ranking(audit.rule).ok().and_then(|ranking| ranking.of(lowest));
            let lowest = place
                .map(|line| format!(" The lowest of them is {}, now {}.", board.name(lowest), ordinal(line.place)));
            format!(
                "Choose how much each task counts, and any of {} of the {field} can be sole first.{}",
                all.len(),
                lowest.unwrap_or_default()
            )
        }
    }
}

/// The model to show when the visitor has chosen none: the lowest that can be first.
pub fn example(findings: Findings) -> Option<usize> {
    findings
        .audit
        .can_be_first
        .iter()
        .flatten()
        .last()
        .copied()
        .or(findings.order(findings.audit.rule).first().copied())
}

/// The answer for one model.
pub fn answer(Findings { board, .. }: Findings, model: usize, crown: &Figure<Crown>) -> String {
    let name = board.name(model);
    match crown {
        Err(reason) => undefined(&format!("Whether {name} can be first"), *reason),
        Ok(Crown::Possible(_)) => format!("Yes: with these weights, {name} has the best mean score, alone."),
        Ok(Crown::Impossible(blend)) => match blend[..] {
            [(rival, _)] => format!(
                "No, and that is proven: under any weights, {} scores at least as well as {name}.",
                board.name(rival)
            ),
            _ => format!(
                "No, and that is proven: under any weights, a blend of {} scores at least as well as {name}, so one \
                 of them does.",
                names(board, &blend.iter().map(|&(rival, _)| rival).collect::<Vec<_>>())
            ),
        },
    }
}

/// The weights, or the blend of rivals.
pub fn chart(findings: Findings, cast: &Cast, model: usize, crown: &Crown) -> Chart {
    let (board, name) = (findings.board, findings.board.name(model));
    let bar = |badge, to: f64, note| Bar { badge, from: 0.0, to, dot: None, note };
    let (title, summary, header, axis, mut bars): (_, _, _, _, Vec<_>) = match crown {
        Crown::Possible(noise) => {
            let tone = Some(cast.badge(board, model)).filter(Badge::stands_out).map_or(Tone::Ink, |badge| badge.tone);
            let weighted = |task: usize| {
                let weight = 1.0 - Noise::share(noise.get(task));
                (bar(Badge::new(&board.tasks()[task].name, tone), weight, signed(weight, 2)), None)
            };
            let bars = findings.tasks().into_iter().map(weighted).collect();
            let summary = "Each weight is from 0.01 to 1. These give it the widest lead.";
            (format!("Weights that crown {name}"), summary, ["Task", "Weight"], Axis::new("Weight", 0.0, 1.0), bars)
        }
        Crown::Impossible(blend) => {
            let part = |&(rival, share): &(usize, f64)| {
                (bar(cast.badge(board, rival), 100.0 * share, percent(share)), Some(Pick::Model(rival)))
            };
            let summary =
                "Average these models’ scores in these shares. No weights from 0.01 to 1 put it ahead of the result.";
            let axis = Axis::new("Share of the blend (%)", 0.0, 100.0);
            (
                format!("What keeps {name} from first"),
                summary,
                ["Model", "Share"],
                axis,
                blend.iter().map(part).collect(),
            )
        }
    };
    bars.sort_by(|(a, _), (b, _)| b.to.total_cmp(&a.to));
    let exact =
        |bar: &Bar| if matches!(crown, Crown::Possible(_)) { signed(bar.to, 6) } else { format!("{:.4}%", bar.to) };
    let table = Table::new(header).with_rows(bars.iter().map(|(bar, _)| vec![bar.badge.name.clone(), exact(bar)]));
    let cut = if bars.len() > MOST_BARS { format!(" The table has all {}.", bars.len()) } else { String::new() };
    let (mut bars, picks): (Vec<_>, _) = bars.into_iter().unzip();
    bars.truncate(MOST_BARS);
    Chart { title, summary: format!("{summary}{cut}"), table, picks, plot: Plot::new(Bars { axis, bars }) }
}
