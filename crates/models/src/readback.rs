//! Brings results back from the device in batches, so that the next steps do not wait for them.

use std::collections::VecDeque;
use std::pin::Pin;
use std::task::{Context, Poll, Waker};

use goodhart_kernels::{Matrix, is_cpu, join};
use goodhart_protocol::Failure;

use crate::device_failure;

/// A batch is sent for after so many results, or so many operations. At most two are under way, which keeps the GPU's
/// queue short enough for Cancel to stop it, and progress close to the truth.
const MOST_RESULTS: usize = 256;
const MOST_WORK: f64 = 1e10;

type Batch = Pin<Box<dyn Future<Output = Result<Vec<f32>, Failure>>>>;

#[derive(Default)]
pub(crate) struct Readback {
    queued: Vec<Matrix>,
    /// The operations behind those.
    work: f64,
    sent_for: Option<Batch>,
    /// The numbers of every result that has come, in order.
    pub arrived: VecDeque<f32>,
}

pub(crate) async fn read(matrix: Matrix) -> Result<Vec<f32>, Failure> {
    matrix.into_data_async().await.map_err(device_failure)?.try_into_vec().map_err(device_failure)
}

impl Readback {
    /// On the CPU it arrives at once.
    pub async fn push(&mut self, result: Matrix, work: f64) -> Result<(), Failure> {
        if is_cpu(&result.device()) {
            self.arrived.extend(read(result).await?);
            return Ok(());
        }
        self.queued.push(result);
        self.work += work;
        if self.queued.len() < MOST_RESULTS && self.work < MOST_WORK { Ok(()) } else { self.advance().await }
    }

    /// Waits for all that was pushed.
    pub async fn finish(&mut self) -> Result<(), Failure> {
        self.advance().await?;
        self.advance().await
    }

    /// Sends for what is queued, and takes in the batch before it.
    async fn advance(&mut self) -> Result<(), Failure> {
        let earlier = self.sent_for.take();
        if !self.queued.is_empty() {
            let mut batch: Batch = Box::pin(read(join(&std::mem::take(&mut self.queued))));
            // A future does nothing until it is polled.
            if let Poll::Ready(numbers) = batch.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
                batch = Box::pin(std::future::ready(numbers));
            }
            (self.sent_for, self.work) = (Some(batch), 0.0);
        }
        if let Some(earlier) = earlier {
            self.arrived.extend(earlier.await?);
        }
        Ok(())
    }
}
