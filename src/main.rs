//! The first view: the frame, and the story's first two steps.

fn main() {
    goodhart::app::start();
}
