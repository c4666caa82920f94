#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| hexreeve_fuzz::returns::strip_sheets(bytes));
