//! An audit as one HTML file that needs nothing else: no script, no font, no request.

use goodhart_ranking::Findings;

use super::{markup, svg};
use crate::rank::summary::{self, Section};
use crate::{Chart, Table};

const STYLE: &str = include_str!("page.css");
const TOP: usize = 10;

pub fn page(findings: Findings, title: &str, credit: Option<String>, warnings: &[String]) -> String {
    let (title, credit) = (markup(title), markup(&credit.unwrap_or_default()));
    let warnings: String = warnings.iter().map(|warning| format!("<li>{}</li>\n", markup(warning))).collect();
    let warnings =
        if warnings.is_empty() { warnings } else { format!("<h2>Before you trust it</h2>\n<ul>\n{warnings}</ul>\n") };
    format!(
        "<!doctype html>\n<html lang=\"en-GB\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <title>Audit of {title}</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n<main>\n\
         <h1>Audit of {title}</h1>\n<p>{}. Made with Goodhart {}. {credit}</p>\n{}{warnings}{}<h2>The whole board</h2>\n{}</main>\n</body>\n</html>\n",
        summary::shape(findings),
        env!("CARGO_PKG_VERSION"),
        table(&summary::standings(findings, TOP)),
        summary::sections(findings).iter().map(section).collect::<String>(),
        table(&summary::scores(findings)),
    )
}

fn section(section: &Section) -> String {
    let sentences = section.sentences.iter().map(|sentence| format!("<p>{}</p>\n", markup(sentence)));
    let parts = sentences.chain(section.table.iter().map(table)).chain(section.charts.iter().map(figure));
    format!("<h2>{}</h2>\n{}", section.heading, parts.collect::<String>())
}

fn figure(chart: &Chart) -> String {
    format!(
        "<figure>\n<figcaption><b>{}.</b> {}</figcaption>\n{}<details><summary>Table</summary>\n{}</details>\n</figure>\n",
        markup(&chart.title),
        markup(&chart.summary),
        svg(&chart.figure(), &chart.title),
        table(&chart.table),
    )
}

fn table(table: &Table) -> String {
    let line = |tag: &str, cells: &[String]| {
        format!(
            "<tr>{}</tr>\n",
            cells.iter().map(|cell| format!("<{tag}>{}</{tag}>", markup(cell))).collect::<String>()
        )
    };
    let rows: String = table.rows.iter().map(|row| line("td", row)).collect();
    format!("<div class=\"table\" tabindex=\"0\"><table>\n{}{rows}</table></div>\n", line("th", &table.header))
}
