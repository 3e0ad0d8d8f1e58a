//! Opens the browser's GPU, and trusts it only once it agrees with the CPU.

use std::sync::Arc;

use burn::tensor::Device;
use goodhart_protocol::{Event, Failure, Stage};

use crate::{Backend, device_failure, loss_difference};

/// Rounding alone gives about 1e-6.
const TOLERANCE: f32 = 1e-3;

/// `report` hears how the check went, and later of a lost device or a rejected command, which can
/// come at any moment and need not make a read fail.
pub async fn open(report: fn(Event)) -> Result<Backend, Failure> {
    let (device, setup) = Device::wgpu_options().init_with_setup_async().await.map_err(device_failure)?;
    setup.device.set_device_lost_callback(move |_, _| report(Event::Failed(device_failure("the GPU was lost"))));
    setup.device.on_uncaptured_error(Arc::new(move |error| report(Event::Failed(device_failure(error)))));
    let backend = Backend { device, kind: goodhart_protocol::Device::WebGpu };

    report(Event::Stage(Stage::Checking));
    let difference = loss_difference(&backend).await?;
    if difference > TOLERANCE {
        return Err(device_failure(format!(
            "in the start-up check its loss differed from the CPU’s by {difference:.3}"
        )));
    }
    report(Event::Checked { difference });
    Ok(backend)
}
