//! Tells from a server's reply why it has refused something.
//!
//! SMTP's three digits (RFC 5321) say little more than whether to try again, so the enhanced code that follows them
//! (RFC 3463, 4954 and 7372) is read first. IMAP puts its code in brackets (RFC 5530).

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ServerRefusal {
    // These refusals concern one mail, so the other mails may still go.
    BadAddress,
    MailboxFull,
    TooLarge,
    /// A filter or a policy has stopped the mail.
    Blocked,
    /// The server can't take mail for this address just now.
    AddressPostponed,
    /// The reply gives no reason that a program can read.
    Unexplained,
    // These refusals concern the account or the server, so nothing more is tried.
    WrongPassword,
    /// The account takes no password from a program, whether or not the password is right.
    PasswordsOff,
    /// The account has not been given the use of this server.
    NotAllowed,
    SenderRefused,
    /// The account has sent as much as it may for now, or has too many connections.
    Limit,
    Unavailable,
}

impl ServerRefusal {
    pub fn concerns_one_mail(self) -> bool {
        use ServerRefusal::*;
        matches!(self, BadAddress | MailboxFull | TooLarge | Blocked | AddressPostponed | Unexplained)
    }
}

/// The step of an SMTP session that a reply answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SmtpStep {
    Greeting,
    SignIn,
    Sender,
    Recipient,
    Message,
}

/// Returns the enhanced code at the start of a reply's text, as its subject and its detail. For "5.1.1" that is (1, 1).
fn enhanced_code(text: &str) -> Option<(u16, u16)> {
    let word = text.split_whitespace().next()?;
    let [class, subject, detail] = word.split('.').collect::<Vec<_>>()[..] else { return None };
    ["4", "5"].contains(&class).then_some((subject.parse().ok()?, detail.parse().ok()?))
}

pub fn from_smtp(step: SmtpStep, code: u16, text: &str) -> ServerRefusal {
    use {ServerRefusal::*, SmtpStep::*};
    // Many providers give a limit or a refused sender only a general code, and say which it is in words.
    // A reply may repeat an address, which could hold any word.
    let words =
        Vec::from_iter(text.split_whitespace().filter(|word| !word.contains('@'))).join(" ").to_lowercase();
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| words.contains(phrase));
    let is_a_limit = says(&[
        "sending limit",
        "sending quota",
        "submissionquota",
        "rate limit",
        "daily",
        "too many messages",
    ]);
    let is_the_sender = says(&["sender address", "sendasdenied", "not owned by", "not allowed to send"]);
    let is_passing = code < 500;
    match (step, code, enhanced_code(text)) {
        (_, 500.., Some((4, 5))) => Limit,
        (_, _, Some((2, 2))) if !is_a_limit => MailboxFull,
        _ if is_a_limit => Limit,
        (Recipient, 450..=452, _) if !is_the_sender => AddressPostponed,
        _ if is_passing => Unavailable,
        (_, _, Some((7, 139 | 30))) => PasswordsOff,
        (SignIn, _, Some((7, 14))) | (Greeting, ..) | (_, 530, _) => NotAllowed,
        (SignIn, ..) => WrongPassword,
        (_, _, Some((3, 4) | (2, 3))) => TooLarge,
        (Sender, ..) | (_, _, Some((1, 7 | 8) | (7, 60))) => SenderRefused,
        _ if is_the_sender => SenderRefused,
        (Recipient, ..) if says(&["relay"]) => NotAllowed,
        (_, _, Some((1, _) | (2, 1))) | (Recipient, 501 | 550 | 551 | 553, None) => BadAddress,
        (_, _, Some((6 | 7, _))) => Blocked,
        (Recipient, 552, None) => MailboxFull,
        (Message, 552, None) => TooLarge,
        _ => Unexplained,
    }
}

/// Returns the reason that an IMAP reply gives, if it blames the account or the server, with the words that say so.
pub fn from_imap(text: &str) -> Option<(ServerRefusal, &'static str)> {
    use ServerRefusal::*;
    const CODES: [(ServerRefusal, &str); 9] = [
        (Limit, "[LIMIT]"),
        (Limit, "[OVERQUOTA]"),
        (Unavailable, "[UNAVAILABLE]"),
        (Unavailable, "[INUSE]"),
        (Unavailable, "[SERVERBUG]"),
        (NotAllowed, "[CONTACTADMIN]"),
        (NotAllowed, "[AUTHORIZATIONFAILED]"),
        (NotAllowed, "[NOPERM]"),
        (NotAllowed, "WEBALERT"),
    ];
    let text = text.to_uppercase();
    // These are the words of Gmail, Zoho and Microsoft, which give no code of their own for such things.
    let in_words = [
        (Limit, "TOO MANY SIMULTANEOUS", "too many connections"),
        (NotAllowed, "ENABLE IMAP", "IMAP is not enabled"),
        (NotAllowed, "NOT ENABLED FOR IMAP", "IMAP is not enabled"),
        (PasswordsOff, "BASICAUTHBLOCKED", "BasicAuthBlocked"),
    ];
    let by_code = CODES.into_iter().find(|(_, code)| text.contains(code));
    by_code.or_else(|| {
        in_words.into_iter().find(|it| text.contains(it.1)).map(|(refusal, _, gist)| (refusal, gist))
    })
}
