//! Lessons in files and links.

#![expect(clippy::unwrap_used, reason = "a test's helpers may panic too")]

use goodhart_classroom::embed::Control;
use goodhart_classroom::lesson::{self, Lesson, LessonError, RouteError, SHIPPED, Step};

fn read(path: &str) -> String {
    std::fs::read_to_string(format!("../../{path}")).unwrap()
}

fn stored() -> Lesson {
    Lesson::from_json(&read("tests/samples/lesson-v1.json")).unwrap()
}

#[test]
fn the_first_versions_file_and_link_still_open_whole() {
    let lesson = stored();
    assert_eq!((&*lesson.title, lesson.steps.len()), ("Week 3 <b>& more</b>", 2));
    let Step { link, note, limits } = &lesson.steps[1];
    assert_eq!((&**link, &**note), ("#/rank?board=glue", "樺: two\nlines"));
    assert_eq!((&*limits.hide, &*limits.lock), (&[Control::Details][..], &[Control::Data][..]));
    assert_eq!(Lesson::unpack(read("tests/samples/link-v1-lesson.txt").split_once("data=").unwrap().1), Ok(lesson));
}

#[test]
fn a_lesson_survives_its_link_and_its_file() {
    for id in SHIPPED {
        let lesson = Lesson::from_json(&read(&format!("public/{}", lesson::path(id)))).unwrap();
        assert_eq!(Lesson::unpack(&lesson.pack().unwrap()).as_ref(), Ok(&lesson));
    }
    assert_eq!(Lesson::from_json(&(stored().to_json() + "\r\n")), Ok(stored()));
}

#[test]
fn a_bad_lesson_says_what_is_wrong() {
    let (json, code) = (stored().to_json(), stored().pack().unwrap());
    let error = |old, new| Lesson::from_json(&json.replace(old, new)).unwrap_err();
    assert_eq!(error("\"version\":1", "\"version\":2"), LessonError::Newer(2));
    assert!(error("goodhart-lesson", "goodhart-board").to_string().contains("its format is “goodhart-board”"));
    assert!(error("details", "wheel").to_string().contains("wheel"));
    assert_eq!(error("#/rank", "#/Lesson/"), LessonError::Step(2, RouteError::Nested));
    assert!(matches!(error("#/rank", "javascript:alert(1)"), LessonError::Step(2, RouteError::Foreign(_))));
    assert_eq!(Lesson::unpack(&code[..40]), Err(LessonError::CutOff));
    assert_eq!(Lesson::unpack(&code.replacen('.', ".A", 1)), Err(LessonError::Damaged));
    assert_eq!(Lesson::default().pack(), Err(LessonError::Length(0)));
}

#[test]
fn a_step_keeps_only_the_part_of_an_address_that_names_a_view() {
    assert_eq!(lesson::route(" https://other.test/a?b#/rank?bo\r\nard=glue ").as_deref(), Ok("#/rank?board=glue"));
}
