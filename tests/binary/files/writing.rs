//! A full disk, a folder that can't be written, or a kill harms nothing, and running again
//! finishes the job.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use super::*;
use crate::support::{Files, Run};

/// A command that replaces files, with what its folder `out` holds before it and after it.
struct Job {
    scratch: Scratch,
    arguments: &'static [&'static str],
    old: Files,
    new: Files,
}

impl Job {
    fn new(arguments: &'static [&'static str]) -> Self {
        let scratch = example();
        set(&scratch, "Realms", "Avalon", "Player", "Ada");
        scratch.ok(arguments);
        // Half of the outputs are there already, and differ.
        let outputs = scratch.files("out").into_keys().filter(|name| !name.starts_with("archive"));
        let old: Files = outputs.step_by(2).map(|name| (name.clone(), name.into())).collect();
        let mut job = Self { scratch, arguments, old, new: Files::new() };
        job.reset();
        job.scratch.ok(arguments);
        job.new = job.scratch.files("out");
        job
    }

    fn reset(&self) {
        fs::remove_dir_all(self.scratch.path("out")).unwrap();
        self.old.iter().for_each(|(name, bytes)| self.scratch.write(&format!("out/{name}"), bytes));
    }

    /// With no file allowed past a size. Unless `trap` is there, reaching it kills the program in mid-write.
    fn run_with_room(&self, blocks: usize, trap: &str) -> Run {
        let mut command = Command::new("sh");
        command.args([
            "-c",
            &format!("{trap} ulimit -c 0; ulimit -f {blocks}; exec \"$0\" \"$@\""),
            env!("CARGO_BIN_EXE_hexreeve"),
        ]);
        command.args(self.arguments).current_dir(self.scratch.path("")).output().unwrap().into()
    }

    /// Returns whether the job had been left undone.
    fn assert_unharmed_then_finish(&self) -> bool {
        let now = self.scratch.files("out");
        for (name, bytes) in now.iter().filter(|(name, _)| !name.ends_with(".part")) {
            assert!(
                [&self.old, &self.new].iter().any(|files| files.get(name) == Some(bytes)),
                "{name} is half a file"
            );
        }
        for (name, old) in &self.old {
            assert!(
                now.iter().any(|(name, bytes)| !name.ends_with(".part") && bytes == old),
                "the old {name} is lost"
            );
        }
        self.scratch.ok(self.arguments);
        assert!(self.scratch.files("out") == self.new, "running again did not finish the job");
        self.reset();
        now != self.new
    }
}

const TURN: &[&str] = &["turn", "campaign", "--out", "out", "--force"];
const CONVERT: &[&str] = &["convert", "campaign", "out", "--force"];

#[test]
fn a_full_disk_or_a_kill_in_mid_file() {
    for job in [TURN, CONVERT].map(Job::new) {
        job.reset();
        for blocks in [0, 2, 8] {
            let run = job.run_with_room(blocks, "trap '' XFSZ;");
            assert!(run.status == Some(1) && run.errors.contains("the disk is full"), "{}", run.errors);
            assert!(job.scratch.files("out") == job.old);
            assert_eq!(job.run_with_room(blocks, "").status, None);
            assert!(job.assert_unharmed_then_finish());
        }
    }
}

#[test]
fn a_kill_as_each_file_appears() {
    let job = Job::new(CONVERT);
    job.reset();
    let outputs = job.new.keys().filter(|name| !job.old.contains_key(*name)).step_by(3);
    let mut interruptions = 0;
    for name in outputs {
        let path = job.scratch.path(&format!("out/{name}"));
        let staged = path.with_file_name(format!(".{}.part", path.file_name().unwrap().display()));
        for sign in [&staged, &path] {
            let mut child =
                job.scratch.command(CONVERT).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
            while !sign.exists() && child.try_wait().unwrap().is_none() {
                std::thread::yield_now();
            }
            child.kill().and_then(|()| child.wait()).unwrap();
            interruptions += usize::from(job.assert_unharmed_then_finish());
        }
    }
    assert!(interruptions > 0);
}

#[test]
fn a_folder_that_may_not_be_written() {
    let job = Job::new(TURN);
    job.reset();
    let Job { scratch, .. } = &job;
    let allow = |name, mode| fs::set_permissions(scratch.path(name), Permissions::from_mode(mode)).unwrap();
    let mut command = scratch.command(TURN);
    // Nothing is forbidden to root, so root runs a copy of the program as nobody.
    if scratch.path("out").metadata().unwrap().uid() == 0 {
        assert!(
            Command::new("cp")
                .arg(command.get_program())
                .arg(scratch.path("hexreeve"))
                .status()
                .unwrap()
                .success()
        );
        allow("", 0o755);
        command = Command::new(scratch.path("hexreeve"));
        command.args(TURN).current_dir(scratch.path("")).uid(65_534).gid(65_534);
    }
    allow("out", 0o555);
    let run = Run::from(command.output().unwrap());
    allow("out", 0o755);
    assert!(run.status == Some(1) && run.errors.contains("writing here is not allowed"), "{}", run.errors);
    assert!(job.assert_unharmed_then_finish());
}

#[test]
fn an_output_is_replaced_only_by_force_and_every_old_one_is_kept() {
    let scratch = example();
    scratch.ok(&["turn", "campaign"]);
    let new = scratch.bytes(APRIL);
    scratch.ok(&["turn", "campaign"]);
    assert_eq!(scratch.list(""), ["archive", "campaign", APRIL]);
    for old in ["first", "second", "first"] {
        scratch.write(APRIL, old);
        assert_eq!(only_error(&scratch, &["turn", "campaign"]).code, "output-exists");
        assert_eq!(scratch.text(APRIL), old);
        scratch.ok(&["turn", "campaign", "--force", "--anyway"]);
        assert!(scratch.bytes(APRIL) == new);
    }
    let kept = [(APRIL.into(), "first".into()), ("saltmarch-1247-04-2.xlsx".into(), "second".into())];
    assert_eq!(scratch.files("replaced"), Files::from(kept));
}

#[test]
fn no_option_replaces_an_input() {
    let scratch = example();
    save_workbook(&scratch, APRIL, |_| ());
    std::os::unix::fs::symlink(APRIL, scratch.path("link.xlsx")).unwrap();
    let before = scratch.files(".");
    for command in [
        &["turn", APRIL][..],
        &["turn", "link.xlsx"],
        &["convert", APRIL, "campaign/../link.xlsx"],
        &["convert", "campaign", "campaign"],
    ] {
        assert_eq!(only_error(&scratch, &[command, &["--force"]].concat()).code, "output-is-input");
    }
    assert!(scratch.files(".") == before);
}

#[test]
fn an_output_that_is_open_in_a_spreadsheet_is_left_alone() {
    for lock in [format!("~${APRIL}"), format!(".~lock.{APRIL}#")] {
        let scratch = example();
        scratch.write(APRIL, "being edited");
        scratch.write(&lock, "");
        let error = only_error(&scratch, &["turn", "campaign", "--force"]);
        assert!(error.code == "cannot-write" && error.words.contains(&lock), "{}", error.words);
        assert_eq!(scratch.text(APRIL), "being edited");
    }
}

#[test]
fn a_file_or_folder_in_the_way_is_named() {
    let scratch = example();
    scratch.write("taken", "");
    scratch.write(&format!("{APRIL}/inside"), "");
    for (out, words) in [
        ("taken", "a file is in the way"),
        ("taken/below", "a file is in the way"),
        (".", "a folder of this name"),
    ] {
        assert!(
            only_error(&scratch, &["turn", "campaign", "--force", "--out", out]).words.contains(words),
            "{out}"
        );
    }
}
