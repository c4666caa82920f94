//! The program, installed away from its checkout.

use std::path::Path;
use std::process::Command;

use crate::support::{Run, Scratch, in_repository};

#[track_caller]
fn run(scratch: &Scratch, program: impl AsRef<Path>, arguments: &[&str]) {
    let mut command = Command::new(program.as_ref());
    // Unoptimised, and in a folder that lasts, so that the dependencies are built once.
    command.env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("install"));
    let run = Run::from(command.args(arguments).current_dir(scratch.path("")).output().unwrap());
    assert_eq!(run.status, Some(0), "{command:?}\n{}", run.errors);
}

fn installs_and_plays(scratch: &Scratch, root: &str, source: [&str; 2]) {
    let quickly = ["--debug", "--config", "profile.dev.package.\"*\".opt-level=0"];
    run(scratch, env!("CARGO"), &[&["install", "--locked", "--root", root][..], &source, &quickly].concat());
    let hexreeve = scratch.path(&format!("{root}/bin/hexreeve"));
    run(scratch, &hexreeve, &["new", "Away", "--start", "1247-03", "--out", root]);
    run(scratch, &hexreeve, &["turn", &format!("{root}/away-1247-03.xlsx")]);
    assert_eq!(scratch.sheet(&format!("{root}/away-1247-04.xlsx"), "History").len(), 3);
}

#[test]
fn from_a_git_url_and_from_the_package_archive() {
    let scratch = Scratch::new();
    // A repository of the files as they are now, committed or not.
    let work_tree = format!("--work-tree={}", in_repository("").display());
    let git =
        ["--git-dir=origin.git", &work_tree, "-c", "user.name=Test", "-c", "user.email=test@example.org"];
    run(&scratch, "git", &["init", "--bare", "origin.git"]);
    run(&scratch, "git", &[&git[..], &["add", "--all"]].concat());
    run(&scratch, "git", &[&git[..], &["commit", "--no-gpg-sign", "--message=Test"]].concat());
    installs_and_plays(
        &scratch,
        "git",
        ["--git", &format!("file://{}", scratch.path("origin.git").display())],
    );

    run(&scratch, "git", &["clone", "origin.git", "clone"]);
    let package =
        ["package", "--locked", "--no-verify", "--manifest-path=clone/Cargo.toml", "--target-dir=packed"];
    run(&scratch, env!("CARGO"), &package);
    let name = concat!("hexreeve-", env!("CARGO_PKG_VERSION"));
    run(&scratch, "tar", &["-xf", &format!("packed/package/{name}.crate")]);
    installs_and_plays(&scratch, "archive", ["--path", name]);
}
