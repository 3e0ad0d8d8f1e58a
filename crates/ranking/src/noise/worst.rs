//! Searches for the noise that moves the whole ranking furthest: cardinal sensitivity.

use rand::{Rng, RngExt};

use super::{Mixer, Noise};
use crate::distance::Ruler;
use crate::scores::centred;
use crate::{Figure, Undefined, Worst};

/// Zhang and Hardt's e / (1 - e), for e = 0.01: the part of each task's weight that cannot be taken away.
const FLOOR: f64 = 0.01 / 0.99;
/// Rows ranked in one search. Work is counted, not timed, so that every machine finds the same answer.
const WORK: usize = 4_000_000;
const MOST_STEPS: usize = 40_000;
/// How many of the best starting points are climbed from.
const CLIMBS: usize = 8;

/// With no `cap`, over the weights that Zhang and Hardt allow. With one, over any noise up to that level.
pub fn worst(mixer: &Mixer, cap: Option<u32>) -> Figure<Worst<Noise>> {
    let measure = |change: Noise| Some(Worst { distance: mixer.apply(&change).distance?, change, proven: false });
    let still = measure(Noise::default()).ok_or(Undefined::AllTied)?;
    let mut search = Search::new(mixer, cap);
    if search.tasks.len() < 2 || cap == Some(0) {
        return Ok(Worst { proven: true, ..still });
    }

    let mut random = crate::random();
    let steps = (WORK / mixer.before.len()).min(MOST_STEPS);
    let mut starts: Vec<_> = (0..search.tasks.len()).map(|task| search.corner(task)).collect();
    for _ in 0..steps / 4 / search.tasks.len().max(8) {
        let from = search.corner(random.random_range(0..search.tasks.len()));
        starts.push((0..3).fold(from, |point, _| search.neighbour(&point, 1.0, &mut random)));
    }
    starts.sort_by(|a, b| b.tau.total_cmp(&a.tau));
    let climbed = starts.iter().take(CLIMBS).map(|start| search.climb(start.clone(), steps / CLIMBS, &mut random));
    let summits: Vec<_> = climbed.collect();

    // The figure reported is that of the rounded noise, measured as the sliders would measure it.
    let found = summits.iter().filter_map(|summit| measure(search.noise(summit)));
    Ok(found.fold(still, |best, next| if next.distance.tau > best.distance.tau { next } else { best }))
}

/// A weighting of the tasks. Task `j` has the weight `(floor + boosts[j]) / scales[j]`.
#[derive(Clone)]
struct Point {
    boosts: Vec<f64>,
    values: Vec<f64>,
    tau: f64,
}

struct Search {
    /// Those that are not constant.
    tasks: Vec<usize>,
    scales: Vec<f64>,
    /// Each task's scores, centred and divided by its scale.
    columns: Vec<Vec<f64>>,
    /// With a cap, each boost is anything up to it. Without one, the boosts add up to 1.
    cap: Option<f64>,
    floor: f64,
    /// The values with no boost at all.
    base: Vec<f64>,
    ruler: Ruler,
}

impl Search {
    fn new(mixer: &Mixer, cap: Option<u32>) -> Self {
        let cap = cap.map(Noise::share);
        let floor = cap.map_or(FLOOR, |cap| 1.0 - cap);
        let (mut tasks, mut scales, mut columns) = (Vec::new(), Vec::new(), Vec::<Vec<f64>>::new());
        for (&task, column) in mixer.scores.tasks().iter().zip(mixer.scores.columns()) {
            let Some((offsets, deviation)) = centred(&column) else { continue };
            let scale = if cap.is_some() { 1.0 } else { deviation };
            tasks.push(task);
            scales.push(scale);
            columns.push(offsets.iter().map(|offset| offset / scale).collect());
        }
        let base = (0..mixer.before.len()).map(|row| floor * columns.iter().map(|column| column[row]).sum::<f64>());
        Self { base: base.collect(), ruler: Ruler::new(&mixer.before), tasks, scales, columns, cap, floor }
    }

    /// All the boost on one task.
    fn corner(&mut self, task: usize) -> Point {
        let flat = Point { boosts: vec![0.0; self.tasks.len()], values: self.base.clone(), tau: 0.0 };
        self.moved(flat, &[(task, self.cap.unwrap_or(1.0))])
    }

    /// A random move of at most `reach`, as a share of the room that there is. Moves often end on an edge,
    /// because that is where the extremes lie.
    fn neighbour(&mut self, from: &Point, reach: f64, random: &mut impl Rng) -> Point {
        let task = random.random_range(0..self.tasks.len());
        let size = reach * random.random::<f64>();
        if let Some(cap) = self.cap {
            let step = if random.random() { 2.0 * cap * size } else { -2.0 * cap * size };
            return self.moved(from.clone(), &[(task, (from.boosts[task] + step).clamp(0.0, cap) - from.boosts[task])]);
        }
        let holders: Vec<_> = (0..self.tasks.len()).filter(|&holder| from.boosts[holder] > 0.0).collect();
        let giver = holders[random.random_range(0..holders.len())];
        let amount = size.min(from.boosts[giver]);
        self.moved(from.clone(), &[(giver, -amount), (task, amount)])
    }

    /// The distance is flat between swaps, so level moves are taken too. Their reach spans three powers of ten.
    fn climb(&mut self, mut point: Point, steps: usize, random: &mut impl Rng) -> Point {
        for _ in 0..steps {
            let next = self.neighbour(&point, 1.0 / f64::from(1 << random.random_range(0..10)), random);
            if next.tau >= point.tau {
                point = next;
            }
        }
        point
    }

    fn moved(&mut self, mut point: Point, changes: &[(usize, f64)]) -> Point {
        for &(task, change) in changes {
            point.boosts[task] += change;
            point.values.iter_mut().zip(&self.columns[task]).for_each(|(value, score)| *value += change * score);
        }
        Point { tau: self.ruler.distance(&point.values).unwrap_or_default(), ..point }
    }

    /// Scaled so that the heaviest task has no noise, which changes no rank.
    fn noise(&self, point: &Point) -> Noise {
        let weights = || point.boosts.iter().zip(&self.scales).map(|(boost, scale)| (self.floor + boost) / scale);
        let heaviest = weights().fold(f64::MIN_POSITIVE, f64::max);
        Noise::leaving(&self.tasks, &weights().map(|weight| weight / heaviest).collect::<Vec<_>>())
    }
}
