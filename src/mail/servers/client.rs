//! The two servers, for callers that are not async.

use jiff::Timestamp;
use tokio::runtime::{Builder, Runtime};

use super::account::MailAccount;
use super::error::{MailError, PASSWORD_VARIABLE};
use super::imap::Imap;
use super::password::Password;
use super::search::{Bookmarks, FoundMail, Search};
use super::smtp::Smtp;
use crate::base::{Code, Place, Problem};

pub struct MailClient {
    account: MailAccount,
    password: Password,
    /// Kept from one mail to the next, for as long as all goes well.
    smtp: Option<Smtp>,
    /// None only as it is dropped.
    runtime: Option<Runtime>,
}

impl MailClient {
    /// `ask` is called if a password is needed and none is stored.
    pub fn new(account: MailAccount, ask: fn(&MailAccount) -> Option<String>) -> Result<Self, Problem> {
        let runtime = Builder::new_current_thread().enable_all().build();
        let runtime = runtime.map_err(|_| MailError::Unreachable.of_sending(&account))?;
        Ok(Self { account, password: Password::new(ask), smtp: None, runtime: Some(runtime) })
    }

    pub fn account(&self) -> &MailAccount {
        &self.account
    }

    /// Tries a search on the server for fetching, with a password other than the stored one.
    pub fn sign_in_afresh(&mut self) -> Result<(), Problem> {
        self.password.ignores_store = true;
        if self.account.fetch.is_err() {
            return Ok(());
        }
        // Some servers let a program in, and then refuse its searches.
        let search = Search { since: Timestamp::now(), bookmarks: Bookmarks::new(), wants: &|_| false };
        self.fetch(&search, &mut |_| true).map(drop)
    }

    /// A warning if it can't be done.
    pub fn store_password(&mut self) -> Option<Problem> {
        let cause = "this computer has no credential store that will take the password, so it is not kept";
        let cure = format!("type it each time, or set {PASSWORD_VARIABLE}");
        (!self.password.store(&self.account))
            .then(|| Problem::warning(Code::NoPassword, Place::default(), cause, cure))
    }

    /// `begin` is called at the last moment at which the mail has surely not gone, and may call it off.
    pub fn send(
        &mut self,
        to: &[String],
        mail: &[u8],
        begin: &mut dyn FnMut() -> bool,
    ) -> Result<(), MailError> {
        let Self { account, password, smtp: kept, runtime } = self;
        runtime.as_ref().ok_or(MailError::Cut)?.block_on(async {
            let mut smtp = match kept.take() {
                Some(smtp) => smtp,
                None => Smtp::open(account, password).await?,
            };
            smtp.send(&account.address, to, mail, begin).await?;
            *kept = Some(smtp);
            Ok(())
        })
    }

    /// Gives `keep` each mail in the order that they came, for as long as it says to go on. Returns how far
    /// each folder has been looked through, if it never says to stop.
    pub fn fetch(
        &mut self,
        search: &Search,
        keep: &mut dyn FnMut(FoundMail) -> bool,
    ) -> Result<Bookmarks, Problem> {
        self.in_mailbox(async |imap| imap.fetch(search, keep).await)
    }

    fn in_mailbox<T>(&mut self, act: impl AsyncFnOnce(Imap) -> Result<T, MailError>) -> Result<T, Problem> {
        let Self { account, password, runtime, .. } = self;
        let server = account.fetch.as_ref().map_err(Problem::clone)?;
        let visit = async { act(Imap::open(account, server, password).await?).await };
        let done = runtime.as_ref().map_or(Err(MailError::Cut), |runtime| runtime.block_on(visit));
        done.map_err(|trouble| trouble.problem(account, server))
    }
}

impl Drop for MailClient {
    fn drop(&mut self) {
        let Some(runtime) = self.runtime.take() else { return };
        if let Some(smtp) = self.smtp.take() {
            runtime.block_on(smtp.close());
        }
        // A plain drop would wait, past every limit, for a name that is still being looked up.
        runtime.shutdown_background();
    }
}
