//! Completes a shader's code with its bindings and its entry point.

use crate::Precision;
use crate::launch::{Shader, Value};

/// Threads in a workgroup. Every browser allows this many.
pub(crate) const GROUP: usize = 64;
/// Workgroups in a line. A dispatch allows only 65,535 each way.
pub(crate) const LINE: usize = 1 << 15;

/// `read_x` and `write_x` move four numbers of a tensor `x`, or only the `rest` if that is fewer. It is at least 1.
const ALIGNED: &str = "
fn read_NAME(at: u32, rest: u32) -> vec4f { return NAME[at / 4u]; }
fn write_NAME(at: u32, rest: u32, four: vec4f) { NAME[at / 4u] = four; }";
const UNALIGNED: &str = "
fn number_NAME(at: u32) -> f32 { return NAME[at]; }
fn write_NAME(at: u32, rest: u32, four: vec4f) {
    for (var lane = 0u; lane < min(4u, rest); lane++) { NAME[at + lane] = four[lane]; }
}";

/// Browsers differ in what a read past a buffer's end gives, so the last number is read again in place of the next.
const GATHERED: &str = "
fn read_NAME(at: u32, rest: u32) -> vec4f {
    let places = at + min(LANES, vec4u(rest - 1u));
    let four = vec4f(number_NAME(places.x), number_NAME(places.y), number_NAME(places.z), number_NAME(places.w));
    return select(vec4f(), four, LANES < vec4u(rest));
}";
/// The same for a tensor with two 16-bit numbers in each word, which is only read.
const HALVES: &str = "
fn unpack_bf16(word: u32) -> vec2f { return bitcast<vec2f>(vec2u(word << 16u, word & 0xffff0000u)); }
fn number_NAME(at: u32) -> f32 { return UNPACK(NAME[at / 2u])[at % 2u]; }";
const ALIGNED_HALVES: &str = "
fn read_NAME(at: u32, rest: u32) -> vec4f { return vec4f(UNPACK(NAME[at / 2u]), UNPACK(NAME[at / 2u + 1u])); }";

/// What decides a shader's text.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Source {
    pub function: &'static str,
    pub fixed: usize,
    pub in_fours: bool,
    pub second: Precision,
    code: &'static str,
    tensors: &'static [&'static str],
    has_table: bool,
    /// Names and types.
    values: Vec<(&'static str, &'static str)>,
}

impl Source {
    pub fn new(shader: &Shader, function: &'static str) -> Self {
        let field = |&(name, value): &(_, Value)| (name, if matches!(value, Value::Real(_)) { "f32" } else { "u32" });
        let Shader { fixed, in_fours, second, code, tensors, .. } = *shader;
        let values = shader.values.iter().map(field).collect();
        Self { function, fixed, in_fours, second, code, tensors, has_table: shader.table.is_some(), values }
    }

    pub fn text(&self) -> String {
        let Self { function, fixed, .. } = self;
        let is_halves = |place: usize| place == 1 && self.second != Precision::F32;
        // As floats, some patterns of bits would not survive being read.
        let kind = |place| {
            if is_halves(place) {
                "u32"
            } else if self.in_fours {
                "vec4f"
            } else {
                "f32"
            }
        };
        let buffers = (0..)
            .zip(self.tensors)
            .map(|(place, &name)| (name, kind(place)))
            .chain(self.has_table.then_some(("table", "u32")));
        let (mut bindings, mut uses, mut place) = (String::new(), String::new(), 0);
        for (name, kind) in buffers {
            // Tensors share buffers, and a buffer cannot be both read-only and writable in one dispatch.
            bindings += &format!("@group(0) @binding({place}) var<storage, read_write> {name}: array<{kind}>;\n");
            // An unused binding would drop out of the layout.
            uses += &format!("_ = {name}[0]; ");
            place += 1;
        }
        let fields: String = self.values.iter().map(|(name, kind)| format!(", {name}: {kind}")).collect();
        let unpack = if self.second == Precision::F16 { "unpack2x16float" } else { "unpack_bf16" };
        let access = |(place, name): (usize, &&str)| {
            let parts = match (is_halves(place), self.in_fours) {
                (false, true) => [ALIGNED, ""],
                (false, false) => [UNALIGNED, GATHERED],
                (true, true) => [HALVES, ALIGNED_HALVES],
                (true, false) => [HALVES, GATHERED],
            };
            parts.concat().replace("NAME", name).replace("UNPACK", unpack)
        };
        let access: String = self.tensors.iter().enumerate().map(access).collect();
        format!(
            "const FIXED = {fixed}u;
const LANES = vec4u(0, 1, 2, 3);
struct Values {{ threads: u32{fields} }}
{bindings}@group(0) @binding({place}) var<uniform> given: Values;
var<private> it: Values;
{access}
{code}
@compute @workgroup_size({GROUP})
fn main(@builtin(global_invocation_id) id: vec3u) {{
    it = given;
    if it.threads == 0u {{ {uses}}}
    let thread = id.x + id.y * {line}u;
    if thread < it.threads {{ {function}(thread); }}
}}",
            code = self.unrolled(),
            line = GROUP * LINE
        )
    }

    /// Repeats each line that has a `#`, with 0, 4, 8 and so on up to `FIXED` in its place. Not every driver unrolls a
    /// loop over an array, and attention takes five times as long where it is not.
    fn unrolled(&self) -> String {
        let mut text = String::new();
        for line in self.code.lines() {
            for first in (0..if line.contains('#') { self.fixed } else { 1 }).step_by(4) {
                text += &line.replace('#', &format!("{first}u"));
                text += "\n";
            }
        }
        text
    }
}

/// The tests run on the CPU, but each launch there has its shader checked too.
#[cfg(test)]
pub(crate) fn validate(shader: &Shader) {
    use std::cell::RefCell;
    use std::collections::HashSet;

    use naga::valid::{Capabilities, ValidationFlags, Validator};

    thread_local!(static CHECKED: RefCell<HashSet<Source>> = RefCell::default());
    let sources = shader.runs.iter().map(|run| Source::new(shader, run.0));
    for text in sources.filter(|it| CHECKED.with_borrow_mut(|all| all.insert(it.clone()))).map(|it| it.text()) {
        let module = naga::front::wgsl::parse_str(&text).unwrap_or_else(|it| panic!("{}", it.emit_to_string(&text)));
        // Every WebGPU has this one: naga leaves it out only for WebGL.
        let checked = Validator::new(ValidationFlags::all(), Capabilities::SHADER_FLOAT16_IN_FLOAT32).validate(&module);
        checked.unwrap_or_else(|error| panic!("{}", error.emit_to_string(&text)));
    }
}
