//! Hands a shader to burn's WebGPU runtime.

use burn::backend::Wgpu;
use burn::backend::wgpu::CubeTensor;
use cubecl::ir::UIntKind;
use cubecl::ir::metadata::Info;
use cubecl::prelude::*;
use cubecl::server::{KernelArguments, MetadataBindingInfo};
use cubecl::{CubeKernel, PrecompiledSource};

use crate::Matrix;
use crate::graph::primitive;
use crate::launch::{Shader, Value};
use crate::source::{GROUP, LINE, Source};

pub(crate) fn launch<const W: usize>(shader: &Shader, reads: &[&Matrix], writes: [Matrix; W]) -> [Matrix; W] {
    let writes = writes.map(primitive::<Wgpu>).map(|tensor| if tensor.can_mut() { tensor } else { tensor.copy() });
    dispatch(shader, reads, &writes);
    writes.map(Matrix::from_primitive::<Wgpu>)
}

fn dispatch(shader: &Shader, reads: &[&Matrix], writes: &[CubeTensor]) {
    let table = shader.table.and_then(|table| table.0.clone()?.try_into_primitive::<Wgpu>().ok());
    let reads = reads.iter().map(|&matrix| primitive::<Wgpu>(matrix.clone()));
    let tensors: Vec<_> = reads.chain(writes.iter().cloned()).chain(table).collect();
    assert!(tensors.iter().all(CubeTensor::is_contiguous), "a shader reads a row after another");
    for &(function, threads) in shader.runs {
        let bits = |&(_, value): &(_, Value)| match value {
            Value::Count(count) => count,
            Value::Real(real) => real.to_bits(),
        };
        let mut words: Vec<_> = [threads as u32].into_iter().chain(shader.values.iter().map(bits)).collect();
        words.resize(words.len().next_multiple_of(4), 0);
        let pairs = words.as_chunks().0.iter().map(|&[low, high]| u64::from(low) | u64::from(high) << 32);
        let arguments = KernelArguments::new()
            .with_buffers(tensors.iter().map(|tensor| tensor.handle.clone().binding()).collect())
            .with_info(MetadataBindingInfo::custom(pairs.collect()));
        let groups = threads.div_ceil(GROUP);
        let count = CubeCount::Static(groups.min(LINE) as u32, groups.div_ceil(LINE) as u32, 1);
        writes[0].client.launch(Box::new(Source::new(shader, function)), count, arguments);
    }
}

impl KernelMetadata for Source {
    fn id(&self) -> KernelId {
        KernelId::new::<Self>().info((self.function, self.fixed, self.in_fours, self.second))
    }

    fn address_type(&self) -> ElemType {
        UIntKind::U32.into()
    }
}

impl CubeKernel for Source {
    /// Empty, since the source stands in for it.
    fn define(&self) -> KernelDefinition {
        let settings = KernelSettings::new(CubeDim::new_1d(GROUP as u32).0, ExecutionMode::Checked, AddressType::U32);
        KernelDefinition { body: Scope::root(settings.clone()), settings, info: Info::default() }
    }

    fn source(&self) -> Option<PrecompiledSource> {
        Some(PrecompiledSource { source: self.text(), entrypoint_name: "main".into(), lang: "wgsl" })
    }
}
