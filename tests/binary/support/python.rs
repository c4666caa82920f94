//! Python and openpyxl are slow to start, so the tests keep `python_server.py` running and take turns with it.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;

use super::{Run, in_repository};

/// The servers that no test is using. Each exits when its input closes, which is when the tests end.
static IDLE: Mutex<Vec<Child>> = Mutex::new(Vec::new());

/// Runs a script in a folder.
pub fn run(folder: &Path, script: &Path, arguments: &[&str]) -> Run {
    let idle = IDLE.lock().unwrap().pop();
    let mut server = idle.unwrap_or_else(start_server);
    let request = [&[folder.to_str().unwrap(), script.to_str().unwrap()], arguments].concat();
    writeln!(server.stdin.as_mut().unwrap(), "{}", serde_json::to_string(&request).unwrap()).unwrap();
    let reply = BufReader::new(server.stdout.as_mut().unwrap()).lines().next();
    let reply = reply.expect("openpyxl and lxml are installed").unwrap();
    let (status, out, errors) = serde_json::from_str(&reply).unwrap();
    IDLE.lock().unwrap().push(server);
    Run { status: Some(status), out, errors }
}

fn start_server() -> Child {
    let mut command = Command::new("python3");
    // Without -B, a script that imports another would leave compiled copies in the repository.
    command.arg("-B").arg(in_repository("tests/binary/support/python_server.py"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().expect("python3 is on the PATH")
}
