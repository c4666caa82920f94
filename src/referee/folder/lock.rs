//! Lets one command at a time change a folder.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::base::{Code, Failure, Place, Problem};

/// A lock on a folder. The operating system releases it when the process ends, however the process ends.
pub struct Lock {
    /// The locked file. It is `None` on a drive that has no locks, where the command goes on without one.
    held: Option<File>,
    /// The folders that were made only to be locked, innermost first.
    made: Vec<PathBuf>,
}

struct LockIsTaken;

impl Lock {
    /// Locks a campaign's folder, or fails at once, since a command that waited might find a different month.
    pub fn on(folder: &Path) -> Result<Self, Failure> {
        hold(&Path::new(".").join(folder)).map(|held| Self { held, made: Vec::new() }).map_err(
            |LockIsTaken| {
                let cause = "another hexreeve is at work in this folder";
                let cure = "let it finish, and run this again";
                vec![Problem::error(Code::Busy, Place::folder(folder), cause, cure)]
            },
        )
    }

    /// Locks a folder for output. It waits up to ten seconds, since scripts that name their files may run side by side.
    pub fn to_write_in(folder: &Path) -> Result<Self, Failure> {
        const PATIENCE: Duration = Duration::from_secs(10);
        let start = Instant::now();
        loop {
            let is_missing = |path: &&Path| !path.as_os_str().is_empty() && !path.exists();
            let made = folder.ancestors().take_while(is_missing).map(PathBuf::from).collect();
            // If the folder can't be made, writing the first output will say why.
            fs::create_dir_all(folder).ok();
            match Self::on(folder) {
                Ok(mut lock) => {
                    lock.made = made;
                    return Ok(lock);
                }
                Err(busy) if start.elapsed() > PATIENCE => return Err(busy),
                Err(_) => sleep(Duration::from_millis(50)),
            }
        }
    }
}

impl Drop for Lock {
    /// Removes the folders that were made for the lock, if the command has written nothing in them.
    fn drop(&mut self) {
        // On Windows the lock is itself a file in the folder.
        if cfg!(windows) {
            self.held = None;
        }
        for folder in &self.made {
            fs::remove_dir(folder).ok();
        }
    }
}

#[cfg(not(windows))]
fn hold(folder: &Path) -> Result<Option<File>, LockIsTaken> {
    let file = File::open(folder).ok();
    match file.as_ref().map(File::try_lock) {
        Some(Err(fs::TryLockError::WouldBlock)) => Err(LockIsTaken),
        _ => Ok(file),
    }
}

/// Windows can't lock a folder, so a file in it is opened unshared, and goes when it is closed.
#[cfg(windows)]
fn hold(folder: &Path) -> Result<Option<File>, LockIsTaken> {
    use std::os::windows::fs::OpenOptionsExt;
    const DELETE_ON_CLOSE: u32 = 0x400_0000;
    const SHARING_VIOLATION: i32 = 32;
    let mut options = File::options();
    options.write(true).create(true).share_mode(0).custom_flags(DELETE_ON_CLOSE);
    match options.open(folder.join(".hexreeve-lock")) {
        Err(error) if error.raw_os_error() == Some(SHARING_VIOLATION) => Err(LockIsTaken),
        opened => Ok(opened.ok()),
    }
}
