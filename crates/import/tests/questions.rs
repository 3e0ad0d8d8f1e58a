//! People's own questions, in each layout, and what is kept of a test. The fixtures are model-written.

#![expect(clippy::unwrap_used, reason = "a test's helpers may panic too")]

use std::path::PathBuf;

use goodhart_benchmark::Scenario;
use goodhart_datasets::catalogue;
use goodhart_documents::{backup, suite};
use goodhart_import as import;
use goodhart_import::questions;
use goodhart_import::reading::{Choices, Input};
use goodhart_model_eval::columns::{Corrections, Pointer, Role};
use goodhart_model_eval::prompts::{Answers, PromptSet};
use goodhart_model_eval::scores::Scores;
use goodhart_model_eval::setup::Setup;
use goodhart_model_eval::{Grading, Suite};

fn read_with(bytes: impl Into<Vec<u8>>, corrections: &Corrections) -> Result<Suite, String> {
    questions::read(vec![Input::new("file", bytes)], corrections).1
}

fn read(text: &str) -> Suite {
    read_with(text, &Corrections::default()).unwrap()
}

/// Each item as `passage/question/choices/answers`.
fn brief(suite: &Suite) -> String {
    let items = suite
        .items
        .iter()
        .map(|it| format!("{}/{}/{}/{}", it.passage, it.question, it.choices.join(","), it.answers.join(",")));
    items.collect::<Vec<_>>().join(" | ")
}

#[test]
fn every_layout_of_multiple_choice_reads_the_same() {
    for text in [
        "\"Sky, by day?\",red,blue,tan,B\nSand?,red,blue,tan,C\n",
        "\u{feff}Question;A;B;C;Answer;Explanation\r\nSky, by day?;red;blue;tan;b;It is blue\r\nSand?;red;blue;tan;(C);It is tan",
        "My quiz\nquestion\tchoice0\tchoice1\tchoice2\tanswer\nSky, by day?\tred\tblue\ttan\tblue\nSand?\tred\tblue\ttan\tTan",
        "```csv\nanswer,C,B,A,question\nB,tan,blue,red,\"Sky, by day?\"\nC,tan,blue,red,Sand?\n```\n",
        "question,option3,option1,option2,answer\n\"Sky, by day?\",tan,red,blue,B\nSand?,tan,red,blue,C",
        "Frage,Eins,Zwei,Drei,Lösung\n\"Sky, by day?\",red,blue,tan,B\nSand?,red,blue,tan,C\n",
        ",question,choices,answer\n0,\"Sky, by day?\",['red' 'blue' 'tan'],2\n1,Sand?,\"[\"\"red\"\", \"\"blue\"\", \"\"tan\"\"]\",3",
        r#"{"question":{"stem":"Sky, by day?","choices":[{"label":"1","text":"red"},{"label":"2","text":"blue"},{"label":"3","text":"tan"}]},"answerKey":"2","fact1":"It is blue"}
           {"question":{"stem":"Sand?","choices":[{"label":"A","text":"red"},{"label":"B","text":"blue"},{"label":"C","text":"tan"}]},"answerKey":"C"}"#,
        r#"{"rows":[{"question":"Sky, by day?","choices":{"text":["red","blue","tan"],"label":["A","B","C"]},"answerKey":"B"},
           {"question":"Sand?","choices":{"text":["red","blue","tan"],"label":["A","B","C"]},"answerKey":"C"}]}"#,
        r#"[{"question":"Sky, by day?","answer":"blue","options":{"A":"red","B":"blue","C":"tan"},"answer_idx":"B"},
           {"question":"Sand?","answer":"tan","options":{"A":"red","B":"blue","C":"tan"},"answer_idx":"C"}]"#,
        r#"{"query":["Sky, by day?","Sand?"],"choices":[["red","blue","tan"],["red","blue","tan"]],"gold":["B","C"]}"#,
    ] {
        let suite = read(text);
        assert_eq!(brief(&suite), "/Sky, by day?/red,blue,tan/blue | /Sand?/red,blue,tan/tan", "{text}");
        assert_eq!((suite.metric, &suite.warnings[..]), (Grading::Choice, &[][..]), "{text}");
    }
}

#[test]
fn the_other_layouts_keep_their_answers_out_of_the_prompt() {
    for (text, expected, metric) in [
        (r#"{"question":"Two dozen?","answer":"2*12=24\n#### 24"}"#, "/Two dozen?//24", Grading::Number),
        (r#"{"text":"Question: Two dozen?\nAnswer: 2*12=24\n#### 24"}"#, "/Two dozen?//24", Grading::Number),
        (
            r#"{"data":[{"paragraphs":[{"context":"Al ran.","qas":[{"id":"x","question":"Who?","answers":[{"text":"Al"},{"text":"Al"},{"text":"he"}]}]}]}]}"#,
            "Al ran./Who?//Al,he",
            Grading::Words,
        ),
        (
            r#"{"input":[{"role":"system","content":"Be brief."},{"role":"user","content":"Who?"}],"ideal":["Al","he"]}"#,
            "Be brief./Who?//Al,he",
            Grading::Words,
        ),
        (
            r#"{"messages":[{"role":"user","content":"Who?"},{"role":"assistant","content":"Al"}]}"#,
            "/Who?//Al",
            Grading::Exact,
        ),
        ("prompt\nWrite a poem, please.\nTell a joke.\n", "/Write a poem, please.// | /Tell a joke.//", Grading::Open),
    ] {
        let suite = read(text);
        assert_eq!((&*brief(&suite), suite.metric), (expected, metric));
    }
}

#[test]
fn a_doubt_is_named_and_can_be_corrected() {
    let text = "question,choice1,choice2,choice3,answer,hint\nSky?,red,blue,tan,1,Look up";
    assert!(read(text).warnings[0].contains("by its number, from 0, but it could be by its number, from 1"));
    let corrected = Corrections { pointer: Some(Pointer::FromOne), roles: vec![(5, Role::Passage)], has_header: None };
    assert_eq!(brief(&read_with(text, &corrected).unwrap()), "Look up/Sky?/red,blue,tan/red");
    let commented = read("# From: me\n// today\nq;answer\nA?;12,5\nB?;1,200.5\nC?;1E+03\nD?;2024-01-02\nE?;1.200,5");
    assert_eq!(commented.items.len(), 5);
    assert!(commented.warnings[0].contains("above row 3"));
    assert!(commented.warnings[1].ends_with("misread: row 4, row 6, row 8."), "{:?}", commented.warnings);
    assert!(read("Frage,Antwort\nWer?,Al").warnings[0].contains("Say if it is a header"));
    let headed = Corrections { has_header: Some(true), ..Corrections::default() };
    assert_eq!(brief(&read_with("Frage,Antwort\nWer?,Al", &headed).unwrap()), "/Wer?//Al");
}

#[test]
fn a_fault_names_its_row() {
    for (text, cause) in [
        (
            "q,choice1,choice2,answer\nSky?,red,blue,B\nSea?,red,blue,A\nSand?,red,tan,E",
            "row 4: the answer “E” does not name",
        ),
        ("question,answer\nWho?,Al\nWhy, then?,So", "row 3 has more cells"),
        ("{\"question\":\"Who?\"}\n{\"question\":", "ends too soon"),
        ("question,answer\n", "no questions"),
        ("PK\u{3}\u{4}", "could not be unzipped"),
    ] {
        let error = read_with(text, &Corrections::default()).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
#[ignore = "needs GOODHART_MIRROR"]
fn the_published_originals_import_with_their_counts() {
    let mirror = PathBuf::from(std::env::var_os("GOODHART_MIRROR").unwrap());
    for (scenario, files, count, metric) in [
        (Scenario::Mmlu, &[0, 2][..], 301, Grading::Choice),
        (Scenario::Gsm8k, &[0], 1319, Grading::Number),
        (Scenario::OpenBookQa, &[0], 500, Grading::Choice),
        (Scenario::MedQa, &[0], 1273, Grading::Choice),
        (Scenario::Xquad, &[0], 1190, Grading::Words),
    ] {
        let input =
            |file: &catalogue::File| Input::new(file.name(), std::fs::read(mirror.join(file.mirror_path())).unwrap());
        let inputs = files.iter().map(|&place| input(&catalogue::set(scenario).files[place])).collect();
        let suite = questions::read(inputs, &Corrections::default()).1.unwrap();
        assert_eq!((suite.items.len(), suite.metric, &suite.warnings[..]), (count, metric, &[][..]));
        let choices = if metric == Grading::Choice { 4 } else { 0 };
        assert!(
            suite
                .items
                .iter()
                .all(|it| it.answers.len() == 1 && it.choices.len() == choices && !it.question.contains("####"))
        );
    }
}

#[test]
fn version_1_of_a_benchmark_a_setup_and_saved_answers_give_the_stored_link_and_export() {
    let sample = |name: &str| std::fs::read_to_string(format!("../../tests/samples/{name}")).unwrap();
    let file = sample("benchmark-v1.json");
    let (own, kept) = (read(&file), suite::keep(&read(&file)));
    assert_eq!(kept.1, file.trim());
    assert_eq!(
        import::read(vec![Input::new("b", backup::write(vec![kept.clone()], Default::default()))], &Choices::default())
            .restored,
        [kept]
    );

    let stored: serde_json::Value = serde_json::from_str(&sample("test-storage-v1.json")).unwrap();
    let mut setup: Setup = serde_json::from_value(stored["setup"].clone()).unwrap();
    let replies: Vec<_> = serde_json::from_value(stored["answers"].clone()).unwrap();
    let answers = Answers { replies: replies.into_iter().collect(), ..Answers::default() };
    let (prompts, settings) = (PromptSet::new(&own, &setup, &answers), setup.settings);
    setup.upgrade(&prompts.id);
    assert_eq!([settings.most_tokens, std::mem::replace(&mut setup.settings, settings).most_tokens], [512, 16_384]);
    // The paraphraser has changed since. The saved run keeps its wordings, and a new setup gets today's.
    assert_eq!(PromptSet::new(&own, &setup, &answers), prompts);
    assert_ne!(PromptSet::new(&own, &Setup { runs: Default::default(), ..setup.clone() }, &answers), prompts);
    let scores = Scores::new(&prompts, (&own, &setup, &answers));
    assert_eq!(
        goodhart_model_eval::link::decode(sample("link-v1-test.txt").trim().rsplit("result=").next().unwrap()),
        Ok(scores)
    );

    let board = import::read(vec![Input::new("r", sample("test-results-v1.json"))], &Choices::default())
        .snapshot
        .unwrap()
        .board;
    assert_eq!((&*board.tasks()[0].name, board.models()[0].scores[0]), ("Original", Some(1.0)));
}
