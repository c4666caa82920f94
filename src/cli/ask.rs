//! Asks the user questions. They go to standard error, so that results can be piped.

use std::io::{self, IsTerminal, Write};

use super::terminal::printable;
use crate::mail::MailAccount;

pub fn tell(text: &str) {
    writeln!(anstream::stderr(), "{text}").ok();
}

/// Asks a question and reads one line. Returns `None` once the input has ended.
pub fn line(question: &str) -> Option<String> {
    write!(io::stderr(), "{} ", printable(question)).ok();
    let mut answer = Vec::new();
    let has_ended = io::BufRead::read_until(&mut io::stdin().lock(), b'\n', &mut answer).ok()? == 0;
    if has_ended || !io::stdin().is_terminal() {
        tell("");
    }
    (!has_ended).then(|| String::from_utf8_lossy(&answer).trim().into())
}

/// Asks a question that takes yes or no. Returns `None` for any other answer.
pub fn yes_or_no(question: &str) -> Option<bool> {
    match line(&format!("{question} [y/n]"))?.to_lowercase().as_str() {
        "y" | "yes" => Some(true),
        "n" | "no" => Some(false),
        _ => None,
    }
}

/// Asks for the mail password without showing it. Returns `None` if the input is not a terminal.
pub fn password(account: &MailAccount) -> Option<String> {
    let question = match &account.wants_app_password {
        Some(provider) => {
            format!("App password for {} (make one in your {provider} account): ", account.user)
        }
        None => format!("Password for {}: ", account.user),
    };
    let typed = io::stdin().is_terminal().then(|| rpassword::prompt_password(printable(&question)).ok());
    typed.flatten().filter(|password| !password.is_empty())
}
