//! The reasons why a mail server can't be used, and the message for each.

use std::time::Duration;

use super::account::{MailAccount, Server};
use super::refusals::ServerRefusal;
use crate::base::{Code, Place, Problem, shortened, tidy};

/// The time allowed for each step of talking to a server. A large mail gets a second more for every 10 kB.
pub const TIME_LIMIT: Duration = Duration::from_secs(20);
/// The time allowed for the answer to a mail's closing dot, which RFC 5321 (4.5.3.2.6) sets at ten minutes. A server may
/// scan the mail first, and giving up would leave it in doubt.
pub const TIME_TO_ACCEPT: Duration = Duration::from_secs(600);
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
    NoSuchFolder,
    /// The server refused something. The second field has its own words.
    Refused(ServerRefusal, String),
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
            Self::Refused(refusal, words) => account_problem(*refusal, words, account, server),
            Self::NoSuchFolder => {
                let cause = format!("your mailbox has no folder \"{}\"", account.folder);
                let cure = "spell it as your mail program does, or clear it for the inbox";
                Problem::error(Code::NoServer, account.folder_cell.clone(), cause, cure)
            }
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
        let (refusal, words) = match self {
            Self::Refused(refusal, words) if refusal.concerns_one_mail() => (refusal, said(words)),
            Self::InDoubt => return Some(Self::in_doubt(mail, address)),
            _ => return None,
        };
        let (why, cure) = match refusal {
            ServerRefusal::BadAddress => {
                ("was refused for its address", "mend this address if it is wrong, and run this again")
            }
            ServerRefusal::MailboxFull => {
                ("was refused because a mailbox is full", "ask them to make room, and run this again")
            }
            ServerRefusal::TooLarge => (
                "was refused as too large",
                "get its files to them some other way, and then `hexreeve send --mark-sent`",
            ),
            ServerRefusal::Blocked => (
                "was blocked by the server's rules on what may be sent",
                "send its draft from your own mail program, and then `hexreeve send --mark-sent`",
            ),
            ServerRefusal::AddressPostponed => {
                let cause = format!("{mail} can't go just now, since the server said {words}");
                return Some(Problem::error(Code::MailPostponed, address, cause, LATER));
            }
            _ => (
                "was refused",
                "do what the server says; or send its draft by hand, and then `hexreeve send --mark-sent`",
            ),
        };
        Some(Problem::error(Code::MailRefused, address, format!("{mail} {why}, with {words}"), cure))
    }
}

const LATER: &str = "nothing need be mended; run this again later, or leave it to the next `hexreeve run`";

/// Words a refusal that concerns the whole account, at the cell that names the server.
fn account_problem(refusal: ServerRefusal, words: &str, account: &MailAccount, server: &Server) -> Problem {
    let MailAccount { user, address, .. } = account;
    let words = said(words);
    let is_fetching = account.fetch.as_ref().is_ok_and(|fetch| std::ptr::eq(fetch, server));
    let caveat = if is_fetching && !account.fetch_caveat.is_empty() {
        format!(". {}", account.fetch_caveat)
    } else {
        String::new()
    };
    let (code, cause, cure) = match refusal {
        ServerRefusal::WrongPassword => {
            let cure = match &account.wants_app_password {
                Some(provider) => format!(
                    "make an app password in your {provider} account, and give it to `hexreeve login`"
                ),
                None => format!(
                    "check Mail user, and that your account allows IMAP and SMTP; then \
                     `hexreeve login`{caveat}"
                ),
            };
            (Code::WrongPassword, format!("{server} didn't accept the password for {user}"), cure)
        }
        ServerRefusal::PasswordsOff => (
            Code::AccountRefused,
            format!("{server} lets no program sign in as {user} with a password, saying {words}"),
            "have the account's administrator allow that, use a local bridge as the manual's Mail page \
             shows, or send the drafts by hand"
                .into(),
        ),
        ServerRefusal::NotAllowed => (
            Code::AccountRefused,
            format!("{server} doesn't let {user} use it, saying {words}"),
            format!(
                "sign in on your provider's website, and see that the account is in order and allows IMAP \
                 and SMTP{caveat}"
            ),
        ),
        ServerRefusal::SenderRefused => (
            Code::AccountRefused,
            format!("{server} won't send mail from {address}, saying {words}"),
            "make Referee email an address that belongs to the account that you sign in with".into(),
        ),
        ServerRefusal::Limit => (
            Code::MailPostponed,
            format!("your account has reached a limit of {server}, which said {words}"),
            "nothing need be mended; wait, for up to a day, and run this again, or leave it to a later \
             `hexreeve run`"
                .into(),
        ),
        _ => {
            (Code::MailPostponed, format!("{server} can't be used just now, and said {words}"), LATER.into())
        }
    };
    Problem::error(code, server.cell.clone(), cause, cure)
}

fn said(words: &str) -> String {
    format!("\"{}\"", shortened(&tidy(words), 200))
}
