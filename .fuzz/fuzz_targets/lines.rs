#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| hexreeve_fuzz::lines::lines(text));
