#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| goodhart_fuzz::readers(bytes));
