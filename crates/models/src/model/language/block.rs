//! One block of any of the architectures: attention with rotary positions, and a feed-forward network.

use goodhart_kernels::{Activation, Adapted, Matrix, Norm, Rotary};

use crate::model::block::{Memory, View};

#[derive(Debug)]
pub(super) struct FrozenNorm(pub Norm, pub Matrix);

impl FrozenNorm {
    pub fn forward(&self, x: &Matrix) -> Matrix {
        self.0.forward(&self.1, x)
    }
}

#[derive(Debug)]
pub(super) struct Block {
    pub attention_norm: FrozenNorm,
    pub query: Adapted,
    pub key: Adapted,
    pub value: Adapted,
    pub output: Adapted,
    pub network_norm: FrozenNorm,
    pub expand: Adapted,
    /// Llama multiplies the activations by this second expansion.
    pub gated: Option<Adapted>,
    pub contract: Adapted,
    pub activation: Activation,
    /// Whether the network reads the block's input, rather than what attention made of it.
    pub parallel: bool,
}

impl Block {
    /// `x` is `[tokens, width]`, and the result has the rows that the `view` picks.
    pub fn forward(
        &self,
        adapters: &Matrix,
        x: Matrix,
        view: &View,
        [of_queries, of_keys]: [&Rotary; 2],
        memory: &mut Memory,
    ) -> Matrix {
        let through = |layer: &Adapted, x: &Matrix| layer.forward(adapters, x, None);
        let normed = self.attention_norm.forward(&x);
        let seen =
            view.remember(of_keys.forward(&through(&self.key, &normed), Some(&through(&self.value, &normed))), memory);
        let [x, normed] = [x, normed].map(|all| view.picked(all));
        let gathered = view.own.forward(&of_queries.forward(&through(&self.query, &normed), None), &seen);
        let attended = self.output.forward(adapters, &gathered, Some(&x));

        let normed = self.network_norm.forward(if self.parallel { &x } else { &attended });
        let inner = match (through(&self.expand, &normed), &self.gated) {
            (inner, Some(gated)) => self.activation.gate(&inner, &through(gated, &normed)),
            (inner, None) => self.activation.forward(&inner),
        };
        self.contract.forward(adapters, &inner, Some(&attended))
    }
}
