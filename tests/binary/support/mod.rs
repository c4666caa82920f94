//! A scratch folder to run the program and LibreOffice in.

mod game;
#[cfg(target_os = "linux")]
mod kills;
mod python;
mod repository;
#[cfg(target_os = "linux")]
mod servers;
mod tables;

pub use game::{column, mail, month, players_file, without_code, words};
pub use repository::{assert_current, in_repository};
pub use tables::{Row, Table};
#[cfg(target_os = "linux")]
pub use {
    kills::{FAKETIME, killer, odd_disk},
    servers::{PASSWORD, Servers},
};

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use calamine::{Reader, open_workbook_auto};
use serde_json::Value;
use tempfile::TempDir;

pub type Files = BTreeMap<String, Vec<u8>>;

pub struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    /// Copies a file or folder of the repository in, as `name`.
    pub fn copy(&self, from: &str, name: &str) {
        let source = in_repository(from);
        if source.is_file() {
            return self.write(name, fs::read(source).unwrap());
        }
        for entry in fs::read_dir(source).unwrap() {
            let child = entry.unwrap().file_name().into_string().unwrap();
            self.copy(&format!("{from}/{child}"), &format!("{name}/{child}"));
        }
    }

    /// Unpacks a zip file of the repository here.
    pub fn unpack(&self, zip: &str) {
        let file = fs::File::open(in_repository(zip)).unwrap();
        zip::ZipArchive::new(file).unwrap().extract(self.path("")).unwrap();
    }

    /// The names in a folder, sorted.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// Every file in and below a folder.
    pub fn files(&self, folder: &str) -> Files {
        let mut found = Files::new();
        for name in self.list(folder) {
            let path = format!("{folder}/{name}");
            if self.path(&path).is_dir() {
                found.extend(
                    self.files(&path).into_iter().map(|(file, bytes)| (format!("{name}/{file}"), bytes)),
                );
            } else {
                found.insert(name, self.bytes(&path));
            }
        }
        found
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_hexreeve"));
        command.args(arguments).current_dir(self.0.path());
        // No test may come near the password or the credential store of whoever runs it.
        let no_bus = format!("unix:path={}", self.path("no-bus").display());
        // Nor may one put a job among their own.
        command.env("XDG_CONFIG_HOME", self.path(".config"));
        command
            .env_remove("HEXREEVE_LIBREOFFICE")
            .env_remove("HEXREEVE_PASSWORD")
            .env("DBUS_SESSION_BUS_ADDRESS", no_bus);
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        self.command(arguments).output().unwrap().into()
    }

    /// Runs a command that must succeed.
    pub fn ok(&self, arguments: &[&str]) -> Run {
        let run = self.run(arguments);
        assert_eq!(run.status, Some(0), "hexreeve {arguments:?}\n{}{}", run.out, run.errors);
        run
    }

    /// The exit status and the `--json` document.
    pub fn json(&self, arguments: &[&str]) -> (i32, Value) {
        let run = self.run(&[arguments, &["--json"]].concat());
        (run.status.unwrap(), serde_json::from_str(&run.out).unwrap_or_else(|_| panic!("{}", run.errors)))
    }

    /// A sheet's cells as text, from its first filled row and column to its last row that shows anything.
    pub fn sheet(&self, workbook: &str, sheet: &str) -> Vec<Vec<String>> {
        let cells = open_workbook_auto(self.path(workbook)).unwrap().worksheet_range(sheet).unwrap();
        let mut rows: Vec<Vec<String>> =
            cells.rows().map(|row| row.iter().map(ToString::to_string).collect()).collect();
        while rows.pop_if(|row| row.iter().all(String::is_empty)).is_some() {}
        rows
    }

    /// Runs a script of `tests/binary/`, which must succeed, and returns what it printed.
    #[track_caller]
    pub fn python(&self, script: &str, arguments: &[&str]) -> String {
        let run = python::run(self.0.path(), &in_repository("tests/binary").join(script), arguments);
        assert_eq!(run.status, Some(0), "{script} {arguments:?}\n{}", run.errors);
        run.out
    }

    /// Runs Python on a workbook, which it knows as `book`, and saves it.
    #[track_caller]
    pub fn edit_workbook(&self, workbook: &str, statements: &str) {
        self.python("support/edit.py", &[workbook, statements]);
    }

    /// Runs Python that drives Chromium with the functions of `browser.py`, and returns what it printed.
    #[track_caller]
    pub fn browse(&self, statements: &str) -> String {
        self.python("support/browser.py", &[statements])
    }

    /// Has Gnumeric work out every formula of a workbook, and save it into `folder`.
    pub fn gnumeric(&self, file: &str, folder: &str) {
        let name = self.path(file).file_name().unwrap().to_string_lossy().into_owned();
        self.gnumeric_as(file, &format!("{folder}/{name}"), "Gnumeric_Excel:xlsx2");
    }

    /// Has Gnumeric work out a workbook, and save it as `saved` with the exporter that has this name.
    pub fn gnumeric_as(&self, file: &str, saved: &str, exporter: &str) {
        fs::create_dir_all(self.path(saved).parent().unwrap()).unwrap();
        let mut command = Command::new("ssconvert");
        command
            .args(["--recalc", &format!("--export-type={exporter}")])
            .arg(self.path(file))
            .arg(self.path(saved))
            .env("GSETTINGS_BACKEND", "memory");
        let output = command.output().expect("Gnumeric's ssconvert is on the PATH");
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }

    /// Has LibreOffice open each file and save it into `folder` as `format`, such as "ods".
    pub fn libreoffice(&self, files: &[&str], format: &str, folder: &str) {
        // Two of it can't share a profile, and tests run side by side.
        let profile = format!("-env:UserInstallation=file:///{}", self.path(".profile").display());
        let mut command = Command::new("soffice");
        command.args([&profile, "--headless", "--convert-to", format, "--outdir", folder]).args(files);
        let output =
            command.current_dir(self.0.path()).output().expect("LibreOffice's soffice is on the PATH");
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }
}

pub struct Run {
    pub status: Option<i32>,
    pub out: String,
    pub errors: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let [out, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code(), out, errors }
    }
}
