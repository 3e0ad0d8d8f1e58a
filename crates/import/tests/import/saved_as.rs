//! Files as people really save them. Each must read as the clean one does, or be refused with the place named.

use goodhart_import::Imported;

use crate::{files_under, harnesses, read, samples, xlsx};

type Rows = Vec<Vec<String>>;
type Edit = fn(&mut Rows, Option<usize>);
type Encode = fn(&str) -> Option<Vec<u8>>;

/// Changes to cells. Each is given the table, and the column of its models' names unless those are its header.
const EDITS: [(&str, Edit); 17] = [
    ("as it was", |_, _| {}),
    ("a title above", |rows, _| drop(rows.splice(0..0, [vec!["Results, second quarter".into()], vec![]]))),
    ("notes below", |rows, _| {
        rows.extend([vec![], vec!["* 5-shot".into()], vec!["Source: our runs".into(), "2024".into()]])
    }),
    ("empty rows", |rows, _| drop(rows.splice(2..2, [vec![], vec![String::new(); 3]]))),
    ("empty columns", |rows, _| {
        rows.iter_mut().for_each(|row| [0, 2, row.len() + 2].into_iter().for_each(|at| row.insert(at, String::new())))
    }),
    ("spaces", |rows, _| rows.iter_mut().flatten().for_each(|cell| *cell = format!(" {cell}\u{a0}"))),
    ("capitals", |rows, _| rows[0].iter_mut().for_each(|cell| *cell = cell.to_uppercase())),
    ("decimal commas", |rows, _| decimals(rows, |cell| cell.replace('.', ","))),
    ("per cent signs", |rows, _| decimals(rows, |cell| format!("{cell}%"))),
    ("bold", |rows, _| decimals(rows, |cell| format!("**{cell}**"))),
    ("plus or minus", |rows, _| decimals(rows, |cell| format!("{cell} ± 0.4"))),
    ("footnote stars", |rows, _| decimals(rows, |cell| format!("{cell}*"))),
    ("a typographic minus", |rows, _| decimals(rows, |cell| cell.replace('-', "−"))),
    ("dashes for gaps", |rows, _| gaps(rows, "-")),
    ("n/a for gaps", |rows, _| gaps(rows, "n/a")),
    ("NaN for gaps", |rows, _| gaps(rows, "NaN")),
    ("linked names", |rows, column| {
        let link = |cell: &mut String| *cell = format!("[{cell}](https://example.org/a)");
        match column {
            Some(column) => rows[1..].iter_mut().for_each(|row| link(&mut row[column])),
            None => rows[0].iter_mut().rev().take(2).for_each(link),
        }
    }),
];

/// Ways to turn any text into bytes.
const ENCODINGS: [(&str, Encode); 6] = [
    ("a byte-order mark", |text| Some(format!("\u{feff}{text}").into())),
    ("UTF-16 LE", |text| Some(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect())),
    ("UTF-16 BE", |text| Some(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect())),
    ("Windows-1252", |text| {
        Some(encoding_rs::WINDOWS_1252.encode(text)).filter(|(.., lossy)| !lossy).map(|(bytes, ..)| bytes.into())
    }),
    ("CR LF", |text| Some(text.replace('\n', "\r\n").into())),
    ("CR", |text| Some(text.replace('\n', "\r").into())),
];

fn decimals(rows: &mut Rows, change: fn(&str) -> String) {
    rows[1..]
        .iter_mut()
        .flatten()
        .filter(|cell| cell.contains('.') && cell.parse::<f64>().is_ok())
        .for_each(|cell| *cell = change(cell));
}

fn gaps(rows: &mut [Vec<String>], mark: &str) {
    rows[1..].iter_mut().flatten().filter(|cell| cell.is_empty()).for_each(|cell| *cell = mark.into());
}

fn delimited(rows: &Rows, separator: u8) -> String {
    let mut writer = csv::WriterBuilder::new().delimiter(separator).flexible(true).from_writer(Vec::new());
    rows.iter().for_each(|row| writer.write_record(row).unwrap());
    String::from_utf8(writer.into_inner().unwrap()).unwrap()
}

/// Titles and notes, which are not as wide as the table, become prose.
fn markdown(rows: &Rows) -> String {
    let width = rows.iter().map(Vec::len).max().unwrap();
    let mut rule = Some(format!("{}|\n", "|---".repeat(width)));
    let line = |row: &Vec<String>| match row.len() == width {
        true => format!("| {} |\n{}", row.join(" | "), rule.take().unwrap_or_default()),
        false => format!("{}\n", row.join(" ")),
    };
    rows.iter().map(line).collect()
}

/// Everything that was read, letter case aside.
fn digest(imported: &Imported) -> String {
    let logs: Vec<_> = imported.logs.iter().map(|log| (&log.task, log.items.len(), log.mean())).collect();
    let board = imported.snapshot.as_ref().map(|_| crate::board(imported));
    format!("{board:?} {logs:?} {:?} {:?}", imported.votes.models, imported.votes.tallies()).to_lowercase()
}

#[derive(Debug, Default)]
struct Tally {
    same: usize,
    refused: Vec<String>,
    misread: Vec<String>,
}

impl Tally {
    fn compare(&mut self, clean: &Imported, form: String, path: &str, bytes: Vec<u8>) {
        let imported = read(&[(path, bytes)]);
        match &imported.reading.files[0].error {
            Some(error) if error.contains("row ") => self.refused.push(format!("{path}, {form}: {error}")),
            None if digest(&imported) == digest(clean) => self.same += 1,
            error => self.misread.push(format!("{path}, {form}: {error:?} {:.300}", digest(&imported))),
        }
    }

    fn text(&mut self, path: &str, text: &str) -> Imported {
        let clean = read(&[(path, text)]);
        assert_eq!(clean.reading.files[0].error, None, "{path}");
        for (name, bytes) in ENCODINGS.iter().filter_map(|(name, encode)| Some((name, encode(text)?))) {
            self.compare(&clean, (*name).into(), path, bytes);
        }
        clean
    }

    fn table(&mut self, path: &str, text: &str, names: Option<usize>) {
        let clean = self.text(path, text);
        let rows: Rows = if text.starts_with('|') {
            let cells = |line: &str| line.trim().trim_matches('|').split('|').map(|cell| cell.trim().into()).collect();
            text.lines().filter(|line| !line.contains("---")).map(cells).collect()
        } else {
            let reader = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
            reader.into_records().map(|row| row.unwrap().iter().map(Into::into).collect()).collect()
        };
        for (edit, apply) in EDITS {
            let mut rows = rows.clone();
            apply(&mut rows, names);
            let texts = [
                ("commas", delimited(&rows, b',')),
                ("semicolons", delimited(&rows, b';')),
                ("tabs", delimited(&rows, b'\t')),
                ("Markdown", markdown(&rows)),
            ];
            for (container, bytes) in
                texts.map(|(name, text)| (name, text.into_bytes())).into_iter().chain([("xlsx", xlsx(&rows))])
            {
                self.compare(&clean, format!("{edit}, in {container}"), path, bytes);
            }
        }
    }

    fn conclude(self, what: &str) {
        println!(
            "{what}: {} read the same, {} refused with the place named, {} misread",
            self.same,
            self.refused.len(),
            self.misread.len()
        );
        self.refused.iter().for_each(|refusal| println!("  {refusal}"));
        assert!(self.misread.is_empty() && self.refused.is_empty() && self.same > 0, "{:#?}", self.misread);
    }
}

#[test]
fn our_own_fixtures_survive_every_form() {
    let mut tally = Tally::default();
    tally.table(
        "rows",
        "Model,Avg,Café,B,Loss\nÉclair “7B”,1.5,81.2,-0.5,2.25\ny,2.5,70.125,,1.5\ny,3.5,,3.5,1.75\nz,1,5,6,7",
        Some(0),
    );
    tally.table("columns", "Task,通义,Модель\nA,81.2,\nB,-0.5,3.125\nC,,7.5", None);
    tally.table("long", "model,task,score\nx,A,0.5\nx,B,\ny,A,-0.25\ny,B,0.125", Some(0));
    tally.table("votes", "model_a,model_b,winner\nx,y,model_a\ny,z,tie\nz,x,model_b", Some(0));
    tally.text("lm-eval", &harnesses::lm_eval("é", 1.0, 0.5));
    tally.text("inspect", &format!("{:#}", harnesses::inspect()));
    tally.conclude("Fixtures");
}

#[test]
#[ignore = "needs GOODHART_MIRROR, with the reference data beside it"]
fn a_real_sample_of_each_kind_survives_every_form_on_reference_data() {
    let top = samples();
    let tables = [
        ("open-llm/20230523.csv", Some(0)),
        ("open-llm/hf_open_llm_v2_240829.csv", Some(0)),
        ("livebench/table_2024_11_25.csv", Some(0)),
        ("alpaca-eval/weighted_alpaca_eval_gpt4_turbo_leaderboard.csv", Some(0)),
        ("helm/helm_lite_240610_long.csv", Some(0)),
        ("battles/gpt4-crowd-comparisons.csv", Some(5)),
        ("opencompass/musr_summary.md", None),
        ("markdown/open_llama_evaluation.md", None),
    ];
    let mut tally = Tally::default();
    let text = |path: &str| std::fs::read_to_string(top.join(path)).unwrap().trim_start_matches('\u{feff}').to_owned();
    tables.iter().for_each(|&(path, names)| tally.table(path, &text(path), names));
    let folders = ["lm-eval-old", "lm-eval", "lm-eval-samples", "helm", "inspect", "mteb", "battles"];
    for input in
        folders.iter().flat_map(|folder| files_under(&top, folder)).filter(|input| input.path.contains(".json"))
    {
        tally.text(&input.path, &text(&input.path));
    }
    tally.conclude("Real samples");
}
