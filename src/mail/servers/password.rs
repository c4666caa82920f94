//! The mail password. It is in no file of ours, and has no `Debug` by which to get into a message.

use std::sync::mpsc;
use std::thread;

use keyring::Entry;

use super::account::MailAccount;
use super::error::{MailError, PASSWORD_VARIABLE, TIME_LIMIT};

pub struct Password {
    known: Option<String>,
    /// None where nobody can answer.
    ask: fn(&MailAccount) -> Option<String>,
    pub ignores_store: bool,
}

impl Password {
    pub fn new(ask: fn(&MailAccount) -> Option<String>) -> Self {
        let known = std::env::var(PASSWORD_VARIABLE).ok().filter(|password| !password.is_empty());
        Self { known, ask, ignores_store: false }
    }

    pub fn get(&mut self, account: &MailAccount) -> Result<String, MailError> {
        if self.known.is_none() && !self.ignores_store {
            self.known = in_store(account, |entry| entry.get_password());
        }
        if self.known.is_none() {
            self.known = (self.ask)(account);
        }
        self.known.clone().ok_or(MailError::NoPassword)
    }

    /// Whether the system's store has taken it.
    pub fn store(&self, account: &MailAccount) -> bool {
        self.known
            .clone()
            .is_none_or(|password| in_store(account, move |entry| entry.set_password(&password)).is_some())
    }
}

/// It is filed under the servers too, so that a workbook which names others never gets it. A locked store
/// may wait for ever for someone to open it, so it is given a thread and a time limit.
fn in_store<T: Send + 'static>(
    account: &MailAccount,
    act: impl FnOnce(Entry) -> keyring::Result<T> + Send + 'static,
) -> Option<T> {
    let fetch = account.fetch.as_ref().map_or("", |server| &server.host);
    let name = format!("{} {} {fetch}", account.user, account.send.host);
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || sender.send(Entry::new("hexreeve", name.trim()).and_then(act).ok()));
    receiver.recv_timeout(TIME_LIMIT).ok()?
}
