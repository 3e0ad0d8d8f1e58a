//! Opens the browser's GPU, and trusts it only once it agrees with the CPU.

use std::sync::Arc;

use burn::tensor::Device;
use goodhart_kernels::check::{self, Outcome};
use goodhart_protocol::Failure;
use goodhart_protocol::training::{Event, Stage};

use crate::{Backend, device_failure};

pub use goodhart_kernels::check::{FUSED, language_outcomes, outcomes};

/// Rounding alone gives about 1e-6.
const TOLERANCE: f32 = 1e-3;

/// A step's commands all go to the GPU together.
const COMMANDS_A_SUBMIT: usize = 256;

/// A broken shader may only be logged, and leave wrong numbers. So the operations that the worker will use, as
/// `outcomes` has them, are first compared with the CPU's.
///
/// `report` hears how the check went, and later of a lost device or a rejected command, which can
/// come at any moment and need not make a read fail.
pub async fn open(outcomes: fn(&Device) -> Vec<Outcome>, report: fn(Event)) -> Result<Backend, Failure> {
    let options = Device::wgpu_options().tasks_max(COMMANDS_A_SUBMIT);
    let (device, setup) = options.init_with_setup_async().await.map_err(device_failure)?;
    setup.device.set_device_lost_callback(move |_, _| report(Event::Failed(device_failure("the GPU was lost"))));
    setup.device.on_uncaptured_error(Arc::new(move |error| report(Event::Failed(device_failure(error)))));
    let backend = Backend { device, kind: goodhart_experiments::Device::WebGpu };

    report(Event::Stage(Stage::Checking));
    let (ours, theirs) = (outcomes(&backend.device), outcomes(&Device::flex()));
    let (operation, difference) = check::largest_difference(ours, theirs).await.map_err(device_failure)?;
    if difference > TOLERANCE {
        return Err(device_failure(format!(
            "in the start-up check its {operation} differed from the CPU’s by {difference:.3}"
        )));
    }
    report(Event::Checked { difference });
    Ok(backend)
}
