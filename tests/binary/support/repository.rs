//! The repository's own files. The library's tests include this too.

use std::fs;
use std::path::{Path, PathBuf};

/// A file of the repository.
pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Compares a generated file with the committed one, or with `UPDATE=1` rewrites it.
pub fn assert_current(path: &str, generated: impl AsRef<[u8]>) {
    let file = in_repository(path);
    if std::env::var_os("UPDATE").is_some() {
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(&file, &generated).unwrap();
    }
    let is_current = fs::read(&file).is_ok_and(|bytes| bytes == generated.as_ref());
    assert!(is_current, "{path} is stale: run this test with UPDATE=1 and read the difference");
}
