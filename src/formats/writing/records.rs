//! Reads and writes the archive's records, which are JSON files.

use std::io::ErrorKind;
use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::base::{Code, Place, Problem};
use crate::formats::disk::bytes_of;

pub fn as_json(record: &impl Serialize) -> Vec<u8> {
    format!("{:#}\n", serde_json::json!(record)).into_bytes()
}

/// Reads a JSON record. Returns None if there is no such file.
pub fn read_json<T: DeserializeOwned>(path: &Path) -> Result<Option<T>, Vec<Problem>> {
    // A record that can't be looked for must not count as missing, or what it records would be done again.
    if !path.try_exists().unwrap_or_else(|error| error.kind() != ErrorKind::NotADirectory) {
        return Ok(None);
    }
    serde_json::from_slice(&bytes_of(path).map_err(|problem| vec![problem])?).map_err(|_| {
        let cure = "put back the one from your backup; if you delete it, what it recorded is forgotten";
        vec![Problem::error(Code::Damaged, Place::file(path.display()), "this record is damaged", cure)]
    })
}
