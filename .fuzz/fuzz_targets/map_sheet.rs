#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| hexreeve_fuzz::maps::map_sheet(bytes));
