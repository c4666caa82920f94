//! Reads the referee's mailbox over IMAP without changing it: folders are opened read-only, and no mail is marked read.

use async_imap::error::Error;
use async_imap::imap_proto::{AttributeValue, MailboxDatum, NameAttribute, Response, ResponseCode, Status};
use async_imap::{Client, Session};
use jiff::{SignedDuration, Timestamp};
use mail_parser::{MessageParser, MimeHeaders};

use super::account::{MailAccount, Server};
use super::connection::{Connection, Transport, classify, start_tls, with_timeout};
use super::error::{MailError, MailResult};
use super::password::Password;
use super::refusals::{self, ServerRefusal};
use super::search::{Bookmarks, FoundMail, MailHeaders, Search};
use crate::formats::grid::MOST_FILE_BYTES;
use crate::mail::Postmark;

/// The most UIDs that are sent in one command, since servers limit a command's length.
const MOST_UIDS: usize = 400;
/// The assumed size in bytes of one mail's headers, which sets the time allowed for fetching them.
const USUAL_HEADERS: usize = 4_000;

pub struct Imap {
    session: Session<Transport>,
    /// The folder that the Campaign sheet names, as the server spells it.
    own_folder: String,
}

/// A folder in which a reply may lie.
struct Mailbox {
    name: String,
    /// Whether the folder is Archive or All Mail.
    is_archive: bool,
}

/// The data that an IMAP FETCH returns for one mail.
#[derive(Default)]
struct FetchedItems {
    uid: u32,
    received: Option<Timestamp>,
    size: u32,
    /// The mail's headers or the whole mail, whichever was asked for.
    bytes: Vec<u8>,
}

impl Imap {
    pub async fn open(account: &MailAccount, server: &Server, password: &mut Password) -> MailResult<Self> {
        let client = with_timeout(0, greet(server)).await?;
        let password = password.get(account)?;
        let sign_in = async {
            client.login(&account.user, password).await.map_err(|(error, _)| match error {
                // Only the reply's code is passed on, since its words might repeat the password.
                Error::No(words) | Error::Bad(words) => {
                    let (refusal, code) =
                        refusals::from_imap(&words).unwrap_or((ServerRefusal::WrongPassword, ""));
                    MailError::Refused(refusal, code.into())
                }
                Error::Validate(_) => MailError::Refused(ServerRefusal::WrongPassword, String::new()),
                other => classify(other),
            })
        };
        let session = with_timeout(0, sign_in).await?;
        Ok(Self { session, own_folder: utf7_imap::encode_utf7_imap(account.folder.clone()) })
    }

    /// Lists the referee's own folder, the inbox, and the folders that are flagged Junk, Archive or All (RFC 6154).
    async fn mailboxes(&mut self) -> MailResult<Vec<Mailbox>> {
        let mut all = vec![Mailbox { name: self.own_folder.clone(), is_archive: false }];
        let listed = self.run("LIST \"\" \"*\"", 0, |response| {
            let Response::MailboxData(MailboxDatum::List(listed)) = response else { return };
            let has = |flag| listed.name_attributes.contains(&flag);
            let is_archive = has(NameAttribute::Archive) || has(NameAttribute::All);
            let is_wanted =
                is_archive || has(NameAttribute::Junk) || listed.name.eq_ignore_ascii_case("INBOX");
            let is_new = all.iter().all(|known| !known.name.eq_ignore_ascii_case(&listed.name));
            if is_wanted && is_new && !has(NameAttribute::NoSelect) {
                all.push(Mailbox { name: listed.name.to_string(), is_archive });
            }
        });
        listed.await.map(|()| all)
    }

    /// Opens a folder read-only and returns its UIDVALIDITY. The folder's UIDs hold only while that stays the same.
    async fn examine(&mut self, folder: &str) -> MailResult<u32> {
        let command = format!("EXAMINE {}", quoted(folder));
        let mut validity = 0;
        let examined = self.run(&command, 0, |response| {
            if let Response::Data { outcome, .. } = response
                && let Some(ResponseCode::UidValidity(number)) = outcome.code
            {
                validity = number;
            }
        });
        match examined.await {
            Err(MailError::Refused(ServerRefusal::Unexplained, _)) if folder == self.own_folder => {
                Err(MailError::NoSuchFolder)
            }
            examined => examined.map(|()| validity),
        }
    }

    /// Gives `keep` the wanted mails of all the folders in order of arrival, until `keep` returns false.
    pub async fn fetch(
        mut self,
        search: &Search<'_>,
        keep: &mut dyn FnMut(FoundMail) -> bool,
    ) -> MailResult<Bookmarks> {
        let mailboxes = self.mailboxes().await?;
        let mut bookmarks = Bookmarks::new();
        let mut wanted = Vec::new();
        for mailbox in &mailboxes {
            let key = format!("{}/{}", mailbox.name, self.examine(&mailbox.name).await?);
            let bookmark = search.bookmarks.get(&key).copied().unwrap_or(0);
            let mut uids = self.search(search.since).await?;
            uids.retain(|&uid| uid > bookmark);
            for uids in uids.chunks(MOST_UIDS) {
                let parts = "INTERNALDATE RFC822.SIZE BODY.PEEK[HEADER]";
                for items in self.fetch_items(uids, parts, uids.len() * USUAL_HEADERS).await? {
                    let Some(headers) = mail_headers(&items, mailbox) else { continue };
                    if items.received.is_none_or(|at| at >= search.since) && (search.wants)(&headers) {
                        wanted.push((mailbox, format!("{key}/{}", items.uid), headers.postmark, items));
                    }
                }
            }
            bookmarks.insert(key, uids.last().copied().unwrap_or(bookmark));
        }
        wanted.sort_by_key(|(.., items)| items.received);

        let mut examined = None;
        for (mailbox, id, postmark, FetchedItems { uid, size, .. }) in wanted {
            if examined.replace(&mailbox.name) != Some(&mailbox.name) {
                self.examine(&mailbox.name).await?;
            }
            let mut bytes = None;
            if u64::from(size) <= MOST_FILE_BYTES {
                // The referee may have deleted the mail since the search.
                let Some(whole) = self.fetch_items(&[uid], "BODY.PEEK[]", size as usize).await?.pop() else {
                    continue;
                };
                bytes = Some(whole.bytes);
            }
            if !keep(FoundMail { id, postmark, bytes }) {
                break;
            }
        }
        self.run("LOGOUT", 0, |_| ()).await.ok();
        Ok(bookmarks)
    }

    /// Returns the sorted UIDs of the open folder's mails since `since`, and perhaps some from a day or two before.
    async fn search(&mut self, since: Timestamp) -> MailResult<Vec<u32>> {
        // An IMAP search counts whole days in the server's own time zone, so this one starts a day early.
        let day = since.checked_sub(SignedDuration::from_hours(24)).unwrap_or(since).strftime("%d-%b-%Y");
        let command = format!("UID SEARCH SINCE {day}");
        let mut uids = Vec::new();
        let found = self.run(&command, 0, |response| {
            if let Response::MailboxData(MailboxDatum::Search(found)) = response {
                uids.extend(found);
            }
        });
        found.await?;
        uids.sort();
        Ok(uids)
    }

    async fn fetch_items(&mut self, uids: &[u32], parts: &str, size: usize) -> MailResult<Vec<FetchedItems>> {
        let list: Vec<String> = uids.iter().map(u32::to_string).collect();
        let command = format!("UID FETCH {} (UID {parts})", list.join(","));
        let mut all = Vec::new();
        let fetched = self.run(&command, size, |response| {
            let Response::Fetch(_, attributes) = response else { return };
            let mut items = FetchedItems::default();
            for attribute in attributes {
                match attribute {
                    AttributeValue::Uid(uid) => items.uid = *uid,
                    AttributeValue::Rfc822Size(size) => items.size = *size,
                    AttributeValue::InternalDate(date) => {
                        items.received = Timestamp::strptime("%d-%b-%Y %H:%M:%S %z", date.trim()).ok()
                    }
                    AttributeValue::BodySection { data: Some(data), .. } => items.bytes = data.to_vec(),
                    _ => {}
                }
            }
            // The server may also report, unasked, on a mail that someone has just read.
            all.extend((uids.contains(&items.uid) && !items.bytes.is_empty()).then_some(items));
        });
        fetched.await.map(|()| all)
    }

    /// Runs a command and gives `visit` each response. async-imap's own search and fetch are not used, because
    /// they take a refusal or a lost connection for the end of the list, which would lose mail.
    async fn run(&mut self, command: &str, size: usize, mut visit: impl FnMut(&Response)) -> MailResult<()> {
        let exchange = async {
            let request = self.session.run_command(command).await.map_err(classify)?;
            loop {
                let response =
                    self.session.read_response().await.map_err(classify)?.ok_or(MailError::Disconnected)?;
                match response.parsed() {
                    Response::Done { tag, status: Status::Ok, .. } if *tag == request => return Ok(()),
                    Response::Done { outcome, .. } => return Err(refused(outcome.information.as_deref())),
                    other => visit(other),
                }
            }
        };
        with_timeout(size, exchange).await
    }
}

fn mail_headers(items: &FetchedItems, mailbox: &Mailbox) -> Option<MailHeaders> {
    /// The size from which a multipart/alternative mail may hold a form. Apple Mail puts attachments in those.
    const SMALLEST_WITH_A_FORM: u32 = 20_000;
    let headers = MessageParser::default().parse_headers(&items.bytes)?;
    let may_have_a_file = match headers.content_type().map(|kind| (kind.ctype(), kind.subtype())) {
        None | Some(("text", _)) => false,
        Some(("multipart", Some("alternative"))) => items.size >= SMALLEST_WITH_A_FORM,
        Some(_) => true,
    };
    let postmark = Postmark::from_message(&headers);
    Some(MailHeaders { postmark, is_archived: mailbox.is_archive, may_have_a_file })
}

fn refused(words: Option<&str>) -> MailError {
    let words = words.unwrap_or("no");
    MailError::Refused(
        refusals::from_imap(words).map_or(ServerRefusal::Unexplained, |(refusal, _)| refusal),
        words.into(),
    )
}

async fn greet(server: &Server) -> MailResult<Client<Transport>> {
    let Connection { stream, is_encrypted, .. } = Connection::open(server).await?;
    let mut client = Client::new(stream);
    let greeting = client.read_response().await.map_err(classify)?.ok_or(MailError::Disconnected)?;
    match greeting.parsed() {
        Response::Data { status: Status::Ok, .. } if is_encrypted => return Ok(client),
        Response::Data { status: Status::Ok, .. } => {}
        Response::Data { status: Status::Bye, outcome } => {
            return Err(refused(outcome.information.as_deref()));
        }
        _ => return Err(MailError::Protocol),
    }
    match client.run_command_and_check_ok("STARTTLS", None).await {
        Ok(()) => Ok(Client::new(start_tls(client.into_inner(), server).await?)),
        Err(Error::No(_) | Error::Bad(_)) if server.is_loopback() => Ok(client),
        Err(Error::No(_) | Error::Bad(_)) => Err(MailError::NoTls),
        Err(error) => Err(classify(error)),
    }
}

/// Quotes a folder's name for IMAP. The name comes from a setting, which has no line break to be escaped.
fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}
