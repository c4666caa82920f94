//! Options that several commands share.

use std::path::{Path, PathBuf};

use clap::Args;

use crate::campaign_file::Failure;
use crate::files;
use crate::files::{Output, Overwrite, Written};
use crate::sheets::Strictness;

#[derive(Args)]
pub struct Leniency {
    /// Refuse and log an order or purchase that can't be understood, instead of stopping
    #[arg(long)]
    lenient: bool,
}

impl Leniency {
    pub fn strictness(&self) -> Strictness {
        if self.lenient { Strictness::Lenient } else { Strictness::Strict }
    }
}

#[derive(Args)]
pub struct ReturnPaths {
    /// A player's returned workbook, a saved .eml that carries one, or a folder of them; repeatable
    #[arg(long, value_name = "PATH")]
    pub orders: Vec<PathBuf>,
}

#[derive(Args)]
pub struct Destination {
    /// The folder to write to, made if missing [default: beside the input]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Replace outputs that exist and differ, keeping the old ones in replaced/
    #[arg(long)]
    force: bool,
}

impl Destination {
    pub fn folder(&self, input: &Path) -> PathBuf {
        let beside = match input.file_name() {
            Some(_) => input.parent().unwrap_or(Path::new("")).into(),
            // "." and ".." have no name to take off.
            None => input.join(".."),
        };
        self.out.clone().unwrap_or(beside)
    }

    pub fn write(&self, outputs: &[Output], folder: &Path, inputs: &[PathBuf]) -> Result<Written, Failure> {
        files::write_all(
            outputs,
            folder,
            inputs,
            if self.force { Overwrite::Keeping } else { Overwrite::Never },
        )
    }
}
