//! The story's guesses, the glossary, lessons, and a class's result codes. It knows no browser.

pub mod class;
pub mod embed;
pub mod glossary;
pub mod lesson;
pub mod qr;
pub mod smaller;
pub mod story;
