//! Saves each of the game's mails in the inbox, exactly once.

use std::path::PathBuf;

use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};

use super::mail_filter::MailFilter;
use super::mail_record::{FetchedMail, MailRecord, SearchProgress};
use crate::base::{Awaits, Code, Failure, Place, Problem, digest, quoted};
use crate::formats::{Batch, Output};
use crate::game::campaign::{CampaignData, Player};
use crate::mail::{FoundMail, MailClient, Postmark, Search};
use crate::referee::campaign_file::Edition;
use crate::referee::folder::{Folder, INBOX};

/// The most that this computer's clock is expected to be ahead of the server's.
const SLACK: SignedDuration = SignedDuration::from_mins(10);
/// How far back to look when the archive doesn't say when the forms were made.
const A_LONG_TURN: SignedDuration = SignedDuration::from_hours(31 * 24);

#[derive(Default)]
pub struct FetchResult {
    pub saved: Vec<(PathBuf, Postmark)>,
    /// The problems that were met. If one is an error, the mailbox may have more mail.
    pub problems: Vec<Problem>,
}

impl FetchResult {
    /// Whether everything that the mailbox has for the game was fetched.
    pub fn is_complete(&self) -> bool {
        !self.problems.iter().any(Problem::is_error)
    }
}

pub fn fetch(
    folder: &Folder,
    campaign: &CampaignData,
    record: &mut MailRecord,
    client: &mut MailClient,
) -> FetchResult {
    let mut fetcher = Fetcher { folder, campaign, record, result: FetchResult::default() };
    if let Err(problems) = fetcher.fetch(client) {
        fetcher.result.problems.extend(problems);
    }
    fetcher.result
}

struct Fetcher<'a> {
    folder: &'a Folder,
    campaign: &'a CampaignData,
    record: &'a mut MailRecord,
    result: FetchResult,
}

impl Fetcher<'_> {
    fn fetch(&mut self, client: &mut MailClient) -> Result<(), Failure> {
        let archive = self.folder.editions();
        let month = self.campaign.state.month;
        let began = Timestamp::now();
        let mut editions = archive.of_month(month, self.campaign)?;
        let since = self.since(&editions, began).checked_sub(SLACK).unwrap_or(Timestamp::UNIX_EPOCH);
        if let Some(last_month) = archive.months().into_iter().rfind(|&other| other < month) {
            editions.extend(archive.of_month(last_month, self.campaign)?);
        }
        let filter = MailFilter::new(self.campaign, self.record, &editions);
        let bookmarks = match &self.record.looked_at {
            Some(it) if it.filter == filter.digest() && it.since <= since.as_second() => it.bookmarks.clone(),
            _ => Default::default(),
        };

        let mut is_saved = Ok(());
        let search = Search { since, bookmarks, wants: &|headers| filter.wants(headers) };
        let bookmarks = client.fetch(&search, &mut |found| {
            if filter.keeps(&found.postmark, found.bytes.as_deref().unwrap_or_default()) {
                is_saved = self.save(found);
            }
            is_saved.is_ok()
        })?;
        is_saved?;
        self.record.fetched_at = Some(began.as_second());
        // A mail that could not be saved is to be named again by the next fetch.
        if self.result.problems.is_empty() {
            let since = since.as_second();
            self.record.looked_at = Some(SearchProgress { filter: filter.digest(), since, bookmarks });
        }
        self.record.save()
    }

    /// Returns the time to search from: when the forms went out. A draft sent by hand may go as soon as it is made.
    fn since(&self, editions: &[Edition], now: Timestamp) -> Timestamp {
        let record = &*self.record;
        let month = self.campaign.state.month;
        let last_fetch = record.fetched_at.and_then(|at| Timestamp::from_second(at).ok());
        let sent = record.forms_sent(month);
        let first_sent = sent.iter().map(|&(at, _)| at).min();
        let went_out = match first_sent {
            Some(at) if sent.iter().all(|&(_, is_by_hand)| !is_by_hand) => at,
            _ => {
                let first = editions.first().filter(|it| it.mails.iter().any(|mail| mail.form.is_some()));
                let day = first.and_then(|edition| edition.day.parse::<Date>().ok());
                let drafted = day.and_then(|it| Some(it.to_zoned_datetime(TimeZone::UTC).ok()?.timestamp()));
                let guessed = || last_fetch.unwrap_or(first_sent.unwrap_or(now) - A_LONG_TURN);
                drafted.unwrap_or_else(guessed).min(first_sent.unwrap_or(now))
            }
        };
        // What came between last month's last fetch and these forms is late, and must not be lost.
        let last_forms =
            record.month_sent_before(month).and_then(|before| record.forms_sent(before).into_iter().min());
        let last_fetch = last_fetch.filter(|&at| last_forms.is_some_and(|(forms, _)| at >= forms));
        last_fetch.map_or(went_out, |at| at.min(went_out))
    }

    fn save(&mut self, FoundMail { id, postmark, bytes }: FoundMail) -> Result<(), Failure> {
        let sender = postmark.sender.clone().unwrap_or_default();
        let Some(bytes) = bytes else {
            let subject = quoted(&postmark.subject);
            let cause = format!("the mail {subject} from {sender} is larger than the limit of 100 MB");
            let cure = "ask for the form alone, and delete that mail";
            let warning = Problem::warning(Code::TooLarge, Place::default(), cause, cure);
            self.result.problems.push(warning.holding(Awaits::UnknownSender));
            return Ok(());
        };
        // A mail gets another id when it is moved, and All Mail has a second copy of each.
        let digest = digest(&[&bytes]);
        if self.record.fetched.iter().any(|fetched| fetched.digest == digest) {
            return Ok(());
        }
        if Folder::in_inbox(&self.folder.path, std::slice::from_ref(&digest)).is_empty() {
            let state = &self.campaign.state;
            let player = Player::all(state).into_iter().find(|it| postmark.is_from(&it.addresses(state)));
            let from =
                player.as_ref().map_or(sender.split('@').next().unwrap_or_default(), |it| it.name.as_str());
            let named = |number| self.folder.path.join(INBOX).join(Postmark::file_name(number, from));
            let path =
                (self.record.fetched.len() + 1..).map(named).find(|path| !path.exists()).unwrap_or_default();
            Batch { outputs: vec![Output { path: path.clone(), bytes }], ..Batch::default() }.write()?;
            self.result.saved.push((path, postmark));
        }
        self.record.fetched.push(FetchedMail { id, digest });
        self.record.save()
    }
}
