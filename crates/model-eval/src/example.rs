//! A small benchmark to try the page with. It is model-written.

use crate::{Entry, Grading, Suite};

/// A question, its choices, its answer, and another wording.
const ITEMS: [[&str; 4]; 12] = [
    [
        "Which gas do plants take in to make sugar?",
        "Oxygen\nCarbon dioxide\nNitrogen\nHelium",
        "B",
        "To make sugar, what do plants draw from the air?",
    ],
    [
        "What is the capital of Australia?",
        "Sydney\nMelbourne\nCanberra\nPerth",
        "C",
        "In which city does Australia’s parliament sit?",
    ],
    [
        "How many sides does a hexagon have?",
        "Six\nFive\nEight\nSeven",
        "A",
        "A hexagon is a shape with what number of edges?",
    ],
    [
        "Which metal is liquid at room temperature?",
        "Aluminium\nLead\nTin\nMercury",
        "D",
        "In an ordinary room, one of these metals flows. Which?",
    ],
    ["What is 15% of 200?", "30\n15\n25\n45", "A", "Take fifteen hundredths of two hundred. What do you get?"],
    [
        "Which planet is closest to the Sun?",
        "Venus\nMars\nMercury\nNeptune",
        "C",
        "Which planet has the smallest orbit around the Sun?",
    ],
    [
        "Who wrote “Pride and Prejudice”?",
        "Mary Shelley\nJane Austen\nGeorge Eliot\nEmily Brontë",
        "B",
        "“Pride and Prejudice” is the work of which novelist?",
    ],
    [
        "Which organ pumps blood through the body?",
        "The liver\nThe lungs\nThe kidneys\nThe heart",
        "D",
        "What keeps a person’s blood moving?",
    ],
    [
        "What is the largest ocean?",
        "The Atlantic\nThe Indian\nThe Pacific\nThe Arctic",
        "C",
        "Which ocean covers the most of the Earth?",
    ],
    [
        "Which of these numbers is prime?",
        "29\n21\n27\n33",
        "A",
        "Which of these can be divided evenly only by itself and by one?",
    ],
    [
        "What does a thermometer measure?",
        "Pressure\nHumidity\nSpeed\nTemperature",
        "D",
        "You would use a thermometer to find out what?",
    ],
    [
        "Which language is spoken most in Brazil?",
        "Spanish\nPortuguese\nFrench\nItalian",
        "B",
        "What do most Brazilians speak at home?",
    ],
];

impl Suite {
    pub fn example() -> Self {
        let items = ITEMS.into_iter().filter_map(|texts| Entry::typed(texts).ok()).collect();
        Self {
            title: "An example of 12 model-written questions".into(),
            warnings: Vec::new(),
            metric: Grading::Choice,
            items,
        }
    }
}
