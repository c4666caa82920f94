//! Reads the referee's mailbox without changing it: it is only examined, and its mails only peeked at.

use async_imap::error::Error;
use async_imap::imap_proto::{AttributeValue, MailboxDatum, Response, ResponseCode, Status};
use async_imap::{Client, Session};
use jiff::{SignedDuration, Timestamp};

use super::account::{Account, Server};
use super::connection::{Connection, Stream, encrypted, in_time, trouble};
use super::password::Password;
use super::search::{Found, Search};
use super::trouble::Trouble;
use crate::files::{DAEMONS, Postmark};
use crate::grid::MOST_FILE_BYTES;

/// In one command, whose length servers limit.
const MOST_TERMS: usize = 40;

pub struct Imap {
    session: Session<Stream>,
    /// Its UIDs hold only while this stays the same.
    validity: u32,
}

/// What the server tells of one mail.
#[derive(Default)]
struct Told {
    uid: u32,
    received: Option<Timestamp>,
    size: u32,
    /// Its headers, or all of it.
    bytes: Vec<u8>,
}

impl Imap {
    pub async fn open(account: &Account, server: &Server, password: &mut Password) -> Result<Self, Trouble> {
        let client = in_time(0, greet(server)).await?;
        let password = password.get(account)?;
        let sign_in = async {
            client.login(&account.user, password).await.map_err(|(error, _)| match error {
                Error::No(words) if words.contains("UNAVAILABLE") => Trouble::Declined("unavailable".into()),
                Error::No(_) | Error::Bad(_) | Error::Validate(_) => Trouble::WrongPassword,
                other => trouble(&other),
            })
        };
        let mut imap = Self { session: in_time(0, sign_in).await?, validity: 0 };
        let folder = quoted(&utf7_imap::encode_utf7_imap(account.folder.clone()));
        let mut validity = 0;
        let command = format!("EXAMINE {folder}");
        let examined = imap.ask(&command, None, 0, |response| {
            if let Response::Data { outcome, .. } = response
                && let Some(ResponseCode::UidValidity(number)) = outcome.code
            {
                validity = number;
            }
        });
        match examined.await {
            Err(Trouble::Declined(_)) => Err(Trouble::NoSuchFolder),
            examined => examined.map(|()| Self { validity, ..imap }),
        }
    }

    /// In the order that they came, for as long as `keep` says to go on.
    pub async fn fetch(
        mut self,
        search: &Search,
        keep: &mut dyn FnMut(Found) -> bool,
    ) -> Result<(), Trouble> {
        let validity = self.validity;
        let id = |uid: u32| format!("{validity}/{uid}");
        let mut uids = self.search(search).await?;
        uids.retain(|&uid| !search.seen.contains(&id(uid)));
        let mut heads = Vec::new();
        for uids in uids.chunks(MOST_TERMS) {
            heads.extend(self.tell_of(uids, "INTERNALDATE RFC822.SIZE BODY.PEEK[HEADER]", 0).await?);
        }
        heads.sort_by_key(|head| (head.received, head.uid));
        for Told { uid, received, size, bytes } in heads {
            let is_wanted = |postmark: &Postmark| search.wants(postmark, received.unwrap_or(Timestamp::MAX));
            let Some(postmark) = Postmark::read(&bytes).filter(is_wanted) else { continue };
            let mut bytes = None;
            if u64::from(size) <= MOST_FILE_BYTES {
                // The referee may have just deleted it.
                let Some(whole) = self.tell_of(&[uid], "BODY.PEEK[]", size as usize).await?.pop() else {
                    continue;
                };
                bytes = Some(whole.bytes);
            }
            if search.keeps(&postmark, bytes.as_deref().unwrap_or_default())
                && !keep(Found { id: id(uid), postmark, bytes })
            {
                break;
            }
        }
        self.close().await;
        Ok(())
    }

    pub async fn close(mut self) {
        self.ask("LOGOUT", None, 0, |_| ()).await.ok();
    }

    /// The server does the sifting, so a full mailbox costs little more than an empty one.
    async fn search(&mut self, search: &Search) -> Result<Vec<u32>, Trouble> {
        // It counts days in a zone of its own.
        let since = search
            .since
            .checked_sub(SignedDuration::from_hours(24))
            .unwrap_or(search.since)
            .strftime("%d-%b-%Y");
        let senders =
            search.addresses.iter().map(String::as_str).filter(|address| address.is_ascii()).chain(DAEMONS);
        let senders: Vec<String> = senders.map(|address| format!("OR FROM {} ", quoted(address))).collect();
        let (charset, subject, literal) = match search.subject.is_ascii() {
            true => ("", quoted(&search.subject), None),
            false => {
                ("CHARSET UTF-8 ", format!("{{{}}}", search.subject.len()), Some(search.subject.as_str()))
            }
        };
        let mut uids = Vec::new();
        for senders in senders.chunks(MOST_TERMS) {
            let command = format!("UID SEARCH {charset}SINCE {since} {}SUBJECT {subject}", senders.concat());
            let found = self.ask(&command, literal, 0, |response| {
                if let Response::MailboxData(MailboxDatum::Search(found)) = response {
                    uids.extend(found);
                }
            });
            found.await?;
        }
        uids.sort();
        uids.dedup();
        Ok(uids)
    }

    async fn tell_of(&mut self, uids: &[u32], parts: &str, size: usize) -> Result<Vec<Told>, Trouble> {
        let list: Vec<String> = uids.iter().map(u32::to_string).collect();
        let (command, mut all) = (format!("UID FETCH {} (UID {parts})", list.join(",")), Vec::new());
        let fetched = self.ask(&command, None, size, |response| {
            let Response::Fetch(_, attributes) = response else { return };
            let mut told = Told::default();
            for attribute in attributes {
                match attribute {
                    AttributeValue::Uid(uid) => told.uid = *uid,
                    AttributeValue::Rfc822Size(size) => told.size = *size,
                    AttributeValue::InternalDate(date) => {
                        told.received = Timestamp::strptime("%d-%b-%Y %H:%M:%S %z", date.trim()).ok()
                    }
                    AttributeValue::BodySection { data: Some(data), .. } => told.bytes = data.to_vec(),
                    _ => {}
                }
            }
            // It may also tell, unasked, of a mail that someone has just read.
            all.extend((uids.contains(&told.uid) && !told.bytes.is_empty()).then_some(told));
        });
        fetched.await.map(|()| all)
    }

    /// The library's own search and fetch take a refusal or a cut for the end of the list, which would lose mail.
    async fn ask(
        &mut self,
        command: &str,
        literal: Option<&str>,
        size: usize,
        mut hear: impl FnMut(&Response),
    ) -> Result<(), Trouble> {
        let exchange = async {
            let asked = self.session.run_command(command).await.map_err(|error| trouble(&error))?;
            loop {
                let response = self
                    .session
                    .read_response()
                    .await
                    .map_err(|error| trouble(&error))?
                    .ok_or(Trouble::Cut)?;
                match response.parsed() {
                    Response::Done { tag, status: Status::Ok, .. } if *tag == asked => return Ok(()),
                    Response::Done { outcome, .. } => {
                        return Err(Trouble::Declined(outcome.information.as_deref().unwrap_or("no").into()));
                    }
                    Response::Continue(_) => self
                        .session
                        .run_command_untagged(literal.unwrap_or_default())
                        .await
                        .map_err(|error| trouble(&error))?,
                    other => hear(other),
                }
            }
        };
        in_time(size, exchange).await
    }
}

async fn greet(server: &Server) -> Result<Client<Stream>, Trouble> {
    let Connection { stream, is_encrypted, .. } = Connection::to(server).await?;
    let mut client = Client::new(stream);
    let greeting = client.read_response().await.map_err(|error| trouble(&error))?.ok_or(Trouble::Cut)?;
    if !matches!(greeting.parsed(), Response::Data { status: Status::Ok, .. }) {
        return Err(Trouble::Strange);
    } else if is_encrypted {
        return Ok(client);
    }
    match client.run_command_and_check_ok("STARTTLS", None).await {
        Ok(()) => Ok(Client::new(encrypted(client.into_inner(), server).await?)),
        Err(Error::No(_) | Error::Bad(_)) if server.is_loopback() => Ok(client),
        Err(Error::No(_) | Error::Bad(_)) => Err(Trouble::NoTls),
        Err(error) => Err(trouble(&error)),
    }
}

/// A setting has no line break in it.
fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}
