//! A matrix product in 4 x 8 SIMD tiles, small enough to stay in cache. Times from different machines
//! can be compared through it.
#![cfg(target_arch = "wasm32")]

use std::arch::wasm32::{f32x4_add, f32x4_mul, f32x4_splat};
use std::hint::black_box;

const SIZE: usize = 64;

/// Multiplies two square matrices `repeats` times, and returns the number of floating-point operations.
#[unsafe(no_mangle)]
pub extern "C" fn multiply(repeats: u32) -> f64 {
    // Packed as a tile reads them: four rows of the left matrix, and eight columns of the right.
    let left = vec![[[0.5_f32; 4]; SIZE]; SIZE / 4];
    let right = vec![[[f32x4_splat(0.25); 2]; SIZE]; SIZE / 8];
    for _ in 0..repeats {
        for rows in black_box(&left) {
            for columns in black_box(&right) {
                let mut tile = [[f32x4_splat(0.0); 2]; 4];
                for (a, b) in rows.iter().zip(columns) {
                    for (sums, &a) in tile.iter_mut().zip(a) {
                        *sums = [0, 1].map(|half| f32x4_add(sums[half], f32x4_mul(f32x4_splat(a), b[half])));
                    }
                }
                black_box(tile);
            }
        }
    }
    2.0 * SIZE.pow(3) as f64 * f64::from(repeats)
}
