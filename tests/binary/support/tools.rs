//! Python and LibreOffice are slow to start, so the tests keep them running and take turns with them.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;

use super::{Run, in_repository};

/// Runs a script in a folder.
pub fn python(folder: &Path, script: &Path, arguments: &[&str]) -> Run {
    static IDLE: Mutex<Vec<Server>> = Mutex::new(Vec::new());
    let idle = IDLE.lock().unwrap().pop();
    let mut server = idle.unwrap_or_else(|| Server::start("python_server.py"));
    let request = [&[folder.to_str().unwrap(), script.to_str().unwrap()], arguments].concat();
    server.write_line(&serde_json::to_string(&request).unwrap());
    let (status, out, errors) = serde_json::from_str(&server.read_line()).unwrap();
    IDLE.lock().unwrap().push(server);
    Run { status: Some(status), out, errors }
}

/// Runs `soffice` in a folder.
pub fn soffice(folder: &Path, arguments: &[&str]) -> Run {
    static IDLE: Mutex<Vec<(Server, String)>> = Mutex::new(Vec::new());
    let idle = IDLE.lock().unwrap().pop();
    let (server, profile) = idle.unwrap_or_else(|| {
        let mut server = Server::start("office_server.py");
        let profile = server.read_line();
        (server, profile)
    });
    let output = Command::new("soffice").arg(&profile).args(arguments).current_dir(folder).output();
    IDLE.lock().unwrap().push((server, profile));
    output.expect("LibreOffice's soffice is on the PATH").into()
}

/// A script of this folder that runs until its input closes, which is when the tests end.
struct Server(Child);

impl Server {
    fn start(script: &str) -> Self {
        let mut command = Command::new("python3");
        // Without -B, a script that imports another would leave compiled copies in the repository.
        command.arg("-B").arg(in_repository("tests/binary/support").join(script));
        Self(command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().expect("python3 is on the PATH"))
    }

    fn write_line(&mut self, line: &str) {
        writeln!(self.0.stdin.as_mut().unwrap(), "{line}").unwrap();
    }

    fn read_line(&mut self) -> String {
        let line = BufReader::new(self.0.stdout.as_mut().unwrap()).lines().next();
        line.expect("the server is running: see what it printed above").unwrap()
    }
}
