//! Lets one command at a time change a folder.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::base::{Code, Failure, Place, Problem};

/// The system lets go of it when the process ends, however it ends.
pub struct Lock {
    /// On a drive that has no locks, the command goes on without.
    held: Option<File>,
    /// Folders that were made only to be locked, the innermost first.
    made: Vec<PathBuf>,
}

struct Taken;

impl Lock {
    /// For a campaign's folder, where a second command would work on a month that it wasn't meant for.
    pub fn on(folder: &Path) -> Result<Self, Failure> {
        hold(&Path::new(".").join(folder)).map(|held| Self { held, made: Vec::new() }).map_err(|Taken| {
            let (cause, cure) =
                ("another hexreeve is at work in this folder", "let it finish, and run this again");
            vec![Problem::error(Code::Busy, Place::folder(folder), cause, cure)]
        })
    }

    /// For any folder that outputs go to. It waits its turn, since scripts that name their files may run side
    /// by side.
    pub fn to_write_in(folder: &Path) -> Result<Self, Failure> {
        const PATIENCE: Duration = Duration::from_secs(10);
        let start = Instant::now();
        loop {
            let is_missing = |path: &&Path| !path.as_os_str().is_empty() && !path.exists();
            let made = folder.ancestors().take_while(is_missing).map(PathBuf::from).collect();
            // If it can't be made, the first output will say why.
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
    /// A command that has written nothing leaves no folder.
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
fn hold(folder: &Path) -> Result<Option<File>, Taken> {
    let file = File::open(folder).ok();
    match file.as_ref().map(File::try_lock) {
        Some(Err(fs::TryLockError::WouldBlock)) => Err(Taken),
        _ => Ok(file),
    }
}

/// Windows can't lock a folder, so a file in it is opened unshared, and goes when it is closed.
#[cfg(windows)]
fn hold(folder: &Path) -> Result<Option<File>, Taken> {
    use std::os::windows::fs::OpenOptionsExt;
    const DELETE_ON_CLOSE: u32 = 0x400_0000;
    const SHARING_VIOLATION: i32 = 32;
    let mut options = File::options();
    options.write(true).create(true).share_mode(0).custom_flags(DELETE_ON_CLOSE);
    match options.open(folder.join(".hexreeve-lock")) {
        Err(error) if error.raw_os_error() == Some(SHARING_VIOLATION) => Err(Taken),
        opened => Ok(opened.ok()),
    }
}
