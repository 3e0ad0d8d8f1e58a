//! Seeded randomness that is the same on every platform and device.

use rand::SeedableRng;

pub use rand_chacha::ChaCha8Rng as Random;

/// What the numbers are for. Each purpose has its own stream, so that drawing more for one
/// never shifts another. The numbers are part of what a seed means: do not change them.
#[derive(Debug, Clone, Copy)]
pub enum Purpose {
    Items = 1,
    Split = 2,
    Weights = 3,
    Batches = 4,
    Choices = 5,
    Paraphrase = 6,
    Variants = 7,
    Suspects = 8,
    Reorder = 9,
    Preparation = 10,
    Adapters = 11,
    Perturbation = 12,
    Guesses = 13,
}

/// The stream of `seed` for one purpose.
pub fn stream(seed: u32, purpose: Purpose) -> Random {
    let mut random = Random::seed_from_u64(seed.into());
    random.set_stream(purpose as u64);
    random
}
