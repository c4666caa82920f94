//! Real mail servers on loopback, as `servers.py` runs them. The benchmark includes this too.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::SystemTime;

use tempfile::TempDir;

pub const PASSWORD: &str = "tin \"heron\" sesame";

pub struct Servers {
    process: Child,
    folder: TempDir,
    /// As the Campaign sheet takes them.
    pub send: String,
    pub fetch: String,
}

impl Servers {
    /// `tls` is none, starttls or implicit.
    pub fn start(tls: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let mut command = Command::new("python3");
        command.args([
            "-W",
            "ignore",
            concat!(env!("CARGO_MANIFEST_DIR"), "/tests/binary/support/servers.py"),
        ]);
        command.arg(folder.path()).args([PASSWORD, tls]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut process = command.spawn().expect("python3 is on the PATH");
        let mut ports = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut ports).unwrap();
        let (send, fetch) = ports.trim().split_once(' ').expect("Dovecot and aiosmtpd are installed");
        Self { process, folder, send: format!("localhost:{send}"), fetch: format!("localhost:{fetch}") }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// As `servers.py` takes it, or "" for none.
    pub fn set_fault(&self, fault: &str) {
        fs::write(self.path("fault"), fault).unwrap();
    }

    /// Puts a mail in the referee's mailbox, as a server that received it then would.
    pub fn receive(&self, mail: &[u8], at: SystemTime) {
        self.file_under("", mail, at);
    }

    /// The same, in one of the folders that `servers.py` makes.
    pub fn file_under(&self, mailbox: &str, mail: &[u8], at: SystemTime) {
        static NUMBER: AtomicUsize = AtomicUsize::new(1);
        let name = format!("Maildir/{mailbox}/new/{}.test", NUMBER.fetch_add(1, Ordering::Relaxed));
        let mut file = File::create(self.path(&name)).unwrap();
        file.write_all(mail).and_then(|()| file.set_modified(at)).unwrap();
    }
}

impl Drop for Servers {
    fn drop(&mut self) {
        // Waiting closes its input.
        self.process.wait().ok();
    }
}
