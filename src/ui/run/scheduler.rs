//! Which worker trains which model, and how much of the whole is done. Nothing here touches the browser.

/// Models by their place among the plans, each with its cost.
#[derive(Debug, Default)]
pub struct Scheduler {
    waiting: Vec<(usize, f64)>,
    /// For each worker, the cost of its model and the share of it that is done.
    workers: Vec<(f64, f64)>,
    finished: f64,
    whole: f64,
}

impl Scheduler {
    pub fn new(waiting: Vec<(usize, f64)>, workers: usize) -> Self {
        let (workers, whole) = (vec![(0.0, 0.0); workers.min(waiting.len())], waiting.iter().map(|job| job.1).sum());
        Self { waiting, workers, finished: 0.0, whole }
    }

    /// Workers that have anything to do.
    pub fn workers(&self) -> usize {
        self.workers.len()
    }

    /// Counts a worker's last model as finished, and gives it the costliest that is left, lest that hold up the end.
    pub fn next(&mut self, worker: usize) -> Option<usize> {
        let costliest = (0..self.waiting.len()).min_by(|&a, &b| self.waiting[b].1.total_cmp(&self.waiting[a].1));
        let next = costliest.map(|place| self.waiting.remove(place));
        self.finished += std::mem::replace(&mut self.workers[worker], (next.map_or(0.0, |job| job.1), 0.0)).0;
        next.map(|job| job.0)
    }

    /// Notes the share of its own model that a worker has done, and returns the share of the whole.
    pub fn progress(&mut self, worker: usize, done: f64) -> f64 {
        self.workers[worker].1 = done;
        (self.finished + self.workers.iter().map(|(cost, done)| cost * done).sum::<f64>()) / self.whole
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_costliest_goes_first_and_progress_is_weighed_by_cost() {
        let mut scheduler = Scheduler::new(vec![(0, 1.0), (4, 6.0), (7, 1.0)], 2);
        assert_eq!([scheduler.next(0), scheduler.next(1)], [Some(4), Some(0)]);
        assert_eq!(scheduler.progress(0, 0.5), 3.0 / 8.0);
        assert_eq!([scheduler.next(1), scheduler.next(1)], [Some(7), None]);
        assert_eq!(scheduler.progress(0, 1.0), 1.0);
        assert_eq!(Scheduler::new(vec![(0, 1.0)], 8).workers(), 1);
    }
}
