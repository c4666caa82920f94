//! Kills the program between any two changes that it makes to a folder.

use std::process::Command;
use std::sync::LazyLock;

use super::in_repository;

/// The library for `LD_PRELOAD`. `KILL_AT` says before which change, from 1.
pub fn killer() -> &'static str {
    static BUILT: LazyLock<String> = LazyLock::new(|| {
        let library = format!("{}/kill-{}.so", env!("CARGO_TARGET_TMPDIR"), std::process::id());
        let source = in_repository("tests/binary/support/kill.c");
        assert!(
            Command::new("cc")
                .args(["-shared", "-fPIC", "-o", &library])
                .arg(source)
                .status()
                .unwrap()
                .success()
        );
        library
    });
    &BUILT
}
