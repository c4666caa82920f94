//! Redoes months in a folder, and puts the new files in place of the old.

use std::path::Path;

use super::findings::Findings;
use super::turn::on_two_threads;
use crate::base::Failure;
use crate::formats::{self, WrittenFiles};
use crate::referee::folder::{Folder, JournaledCommand, Lock};
use crate::referee::next_command::NextCommand;
use crate::referee::redo::{RedoOptions, Redone, redo};

/// Does what `hexreeve redo` does. It returns `None` if it only finished a redo that had been interrupted.
pub fn redo_and_write(
    given: Option<&Path>,
    options: &RedoOptions,
    found: &mut Findings,
) -> Result<Option<Redone>, Failure> {
    let folder = &Folder::around(given);
    let _lock = Lock::on(folder)?;
    if JournaledCommand::unfinished(folder) == Some(JournaledCommand::Redo) && !options.is_dry {
        JournaledCommand::Redo.finish(folder, &mut found.written, || Ok(()))?;
        found.next = NextCommand::in_folder(folder);
        return Ok(None);
    }
    JournaledCommand::refuse_if_unfinished(folder)?;
    let mut redone = on_two_threads(|| redo(folder, options))?;
    found.problems = std::mem::take(&mut redone.problems);
    if !options.is_dry {
        redone.retired.iter().try_for_each(|path| WrittenFiles::may_retire(path))?;
        if !redone.batch.is_empty() {
            JournaledCommand::Redo.write(&redone.batch, &mut found.written, || Ok(()))?;
        }
        redone.retired.iter().try_for_each(|path| found.written.retire(path, folder))?;
        Folder::in_inbox(folder, &redone.spent).iter().try_for_each(|path| formats::remove(path))?;
        found.next = NextCommand::in_folder(folder);
    }
    Ok(Some(redone))
}
