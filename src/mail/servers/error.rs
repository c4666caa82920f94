//! The reasons why a mail server can't be used, and the message for each.

use std::time::Duration;

use super::account::{MailAccount, Server};
use crate::base::{Code, Place, Problem, shortened, tidy};

/// The time allowed for each step of talking to a server. A large mail gets a second more for every 10 kB.
pub const TIME_LIMIT: Duration = Duration::from_secs(20);
pub const PASSWORD_VARIABLE: &str = "HEXREEVE_PASSWORD";

pub type MailResult<T> = Result<T, MailError>;

#[derive(Debug)]
pub enum MailError {
    #[cfg(not(feature = "mail"))]
    NotBuilt,
    Unreachable,
    TimedOut,
    Disconnected,
    /// The server answers, but not in the protocol that was expected.
    Protocol,
    NoTls,
    BadCertificate(&'static str),
    NoPassword,
    WrongPassword,
    NoSuchFolder,
    /// The server declined a request. This variant and the next two hold the server's own words.
    Declined(String),
    /// The server refused this mail, though other mails may still go.
    Refused(String),
    MailboxFull(String),
    /// The whole mail was sent, but the server never said whether it accepted the mail.
    InDoubt,
}

impl MailError {
    pub fn server_problem(&self, account: &MailAccount) -> Problem {
        self.problem(account, &account.send)
    }

    pub(super) fn problem(&self, account: &MailAccount, server: &Server) -> Problem {
        let again = "check your connection and this setting, and run this again";
        let error = |code, cause: String, cure: &str| Problem::error(code, server.cell.clone(), cause, cure);
        match self {
            #[cfg(not(feature = "mail"))]
            Self::NotBuilt => error(
                Code::NoServer,
                "this hexreeve was built without mail".into(),
                "send the drafts by hand",
            ),
            Self::Unreachable => error(Code::Unreachable, format!("{server} can't be reached"), again),
            Self::TimedOut => error(Code::Unreachable, format!("{server} didn't answer in time"), again),
            Self::Disconnected | Self::InDoubt => {
                error(Code::Unreachable, format!("the connection to {server} was cut"), "run this again")
            }
            Self::Protocol => {
                let cure =
                    "check its port, and that Send server is the SMTP one and Fetch server the IMAP one";
                error(Code::Unreachable, format!("{server} doesn't answer as such a server should"), cure)
            }
            Self::NoTls => {
                let cause = format!("{server} offers no encryption, so your password was not sent");
                let cure =
                    "use its port for TLS, which is mostly 465 or 587 for sending and 993 for fetching";
                error(Code::Insecure, cause, cure)
            }
            Self::BadCertificate(flaw) => {
                let cause = format!("the certificate of {server} {flaw}, so your password was not sent");
                let cure = "check the server's name and this computer's date, or try on another network";
                error(Code::Insecure, cause, cure)
            }
            Self::NoPassword => {
                let cure = format!("run `hexreeve login` in a terminal, or set {PASSWORD_VARIABLE}");
                error(Code::NoPassword, format!("there is no password for {}", account.user), &cure)
            }
            Self::WrongPassword => {
                let cause = format!("{server} didn't accept the password for {}", account.user);
                let cure = match &account.wants_app_password {
                    Some(provider) => &format!(
                        "make an app password in your {provider} account, and give it to `hexreeve login`"
                    ),
                    None => {
                        "check Mail user, and that your account allows IMAP and SMTP; then `hexreeve login`"
                    }
                };
                error(Code::WrongPassword, cause, cure)
            }
            Self::NoSuchFolder => {
                let cause = format!("your mailbox has no folder \"{}\"", account.folder);
                let cure = "spell it as your mail program does, or clear it for the inbox";
                Problem::error(Code::NoServer, account.folder_cell.clone(), cause, cure)
            }
            Self::Declined(words) | Self::Refused(words) | Self::MailboxFull(words) => error(
                Code::MailRefused,
                format!("{server} declined, saying {}", said(words)),
                "run this again later",
            ),
        }
    }

    pub fn in_doubt(mail: &str, address: Place) -> Problem {
        let cause = format!("{mail} may or may not have gone, since the server's answer to it never came");
        let cure =
            "find out whether it came; `hexreeve send` in a terminal asks you whether to send it again";
        Problem::error(Code::MailInDoubt, address, cause, cure)
    }

    /// Returns a problem at the cell `address` if this error affects only one mail. `mail` is like "Ada's report".
    pub fn mail_problem(&self, mail: &str, address: Place) -> Option<Problem> {
        let (cause, cure) = match self {
            Self::Refused(words) => (
                format!("{mail} was refused, with {}", said(words)),
                "mend this address if it is wrong, and run this again",
            ),
            Self::MailboxFull(words) => (
                format!("{mail} was refused because a mailbox is full, with {}", said(words)),
                "ask them to make room, and run this again",
            ),
            Self::InDoubt => return Some(Self::in_doubt(mail, address)),
            _ => return None,
        };
        Some(Problem::error(Code::MailRefused, address, cause, cure))
    }
}

fn said(words: &str) -> String {
    format!("\"{}\"", shortened(&tidy(words), 200))
}
