//! What a whole process costs, from its start to its exit.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

use crate::Outcome;

#[derive(Clone, Copy)]
pub struct Cost {
    pub seconds: f64,
    /// Its peak resident memory.
    pub bytes: f64,
}

pub fn run(command: &mut Command, folder: &Path) -> Outcome<Cost> {
    let start = Instant::now();
    let end = command.current_dir(folder).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?.wait4()?;
    if !end.status.success() {
        return Err(format!("{command:?} failed").into());
    }
    Ok(Cost { seconds: start.elapsed().as_secs_f64(), bytes: end.rusage.maxrss as f64 })
}

/// The commands take turns, so that a busy spell on the machine slows them all alike.
pub fn medians<const N: usize>(
    mut commands: [Command; N],
    folder: &Path,
    rounds: usize,
) -> Outcome<[Cost; N]> {
    let mut costs = [const { Vec::new() }; N];
    for _ in 0..rounds {
        for (command, costs) in commands.iter_mut().zip(&mut costs) {
            // An output that is already there would not be written again.
            fs::create_dir(folder.join("out"))?;
            costs.push(run(command, folder)?);
            fs::remove_dir_all(folder.join("out"))?;
        }
    }
    Ok(costs.map(|costs| Cost {
        seconds: median(costs.iter().map(|cost| cost.seconds).collect()),
        bytes: median(costs.iter().map(|cost| cost.bytes).collect()),
    }))
}

pub fn median(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}
