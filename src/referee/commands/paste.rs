//! Keeps the orders that the referee types or pastes for a player, as a text file in the inbox.

use std::path::{Path, PathBuf};

use crate::base::{Failure, Name, Problem, file_slug};
use crate::formats;
use crate::referee::correspondence::MonthSoFar;
use crate::referee::folder::{Folder, INBOX, Lock};

/// Returns a path in the inbox that is named for the player, and whose lines come after any that are there already.
pub fn new_file(folder: &Path, player: &Name) -> PathBuf {
    let slug = file_slug(player.as_str());
    let inbox = folder.join(INBOX);
    let number = |path: &PathBuf| {
        let stem = file_slug(&path.file_stem()?.to_string_lossy());
        let rest = stem.strip_prefix(&slug)?.trim_start_matches('-');
        if rest.is_empty() { Some(1) } else { rest.parse::<u32>().ok() }
    };
    match formats::paths_in(&inbox, "txt").unwrap_or_default().iter().filter_map(number).max() {
        Some(last) => inbox.join(format!("{slug}-{}.txt", last.saturating_add(1))),
        None => inbox.join(format!("{slug}.txt")),
    }
}

/// Writes the lines to the file, or removes it if they are all blank. Returns the problems that are in it.
pub fn save(folder: &Path, file: &Path, lines: &[String]) -> Result<Vec<Problem>, Failure> {
    let _lock = Lock::on(folder)?;
    if lines.iter().all(|line| line.is_empty()) {
        return if file.exists() { formats::remove(file).map(|()| Vec::new()) } else { Ok(Vec::new()) };
    }
    Folder::make_inbox(folder);
    formats::write_record(file.into(), (lines.join("\n") + "\n").into())?;
    let mut problems = MonthSoFar::open(Folder::open(folder)?)?.problems;
    problems.retain(|problem| problem.file().is_some_and(|it| Path::new(it) == file));
    Ok(problems)
}
