//! Saves the players' mail in the inbox, each once.

use std::path::PathBuf;

use jiff::{SignedDuration, Timestamp};

use super::mail_record::Fetched;
use super::so_far::MonthSoFar;
use crate::base::digest;
use crate::campaign_file::Failure;
use crate::fault::{Code, quoted};
use crate::files::{Batch, Output, Postmark};
use crate::folder::{Folder, INBOX};
use crate::mail::{Client, Found, Search};
use crate::problem::{Place, Problem};

/// How far this computer's clock may be ahead of the server's.
const SLACK: SignedDuration = SignedDuration::from_mins(10);

#[derive(Default)]
pub struct Fetching {
    pub saved: Vec<(PathBuf, Postmark)>,
    /// After an error, there may be more mail to come.
    pub problems: Vec<Problem>,
}

pub fn fetch(month: &mut MonthSoFar, client: &mut Client) -> Fetching {
    let (campaign, began) = (&month.opened.campaign, Timestamp::now());
    let search = Search {
        since: since(month).checked_sub(SLACK).unwrap_or(Timestamp::UNIX_EPOCH),
        addresses: month
            .roll_call
            .players
            .iter()
            .flat_map(|(player, _)| player.addresses(&campaign.state))
            .collect(),
        subject: campaign.name.to_string(),
        seen: month.record.fetched.iter().map(|fetched| fetched.id.clone()).collect(),
    };
    let (mut fetching, mut is_saved) = (Fetching::default(), Ok(()));
    let done = client.fetch(&search, &mut |found| {
        is_saved = fetching.save(found, month);
        is_saved.is_ok()
    });
    let ended = done.map_err(|problem| vec![problem]).and(is_saved).and_then(|()| {
        month.record.fetched_at = Some(began.as_second());
        month.record.save()
    });
    fetching.problems.extend(ended.err().into_iter().flatten());
    fetching
}

/// When the forms went out. A draft that is sent by hand may go as soon as it is made.
fn since(MonthSoFar { folder, opened, record, roll_call, .. }: &MonthSoFar) -> Timestamp {
    let month = opened.campaign.state.month;
    let saved = |path: PathBuf| Timestamp::try_from(path.metadata().ok()?.modified().ok()?).ok();
    let drafts =
        roll_call.players.iter().map(|(player, _)| opened.players_file(&player.name, &folder.path, ".eml"));
    let drafted = || drafts.filter_map(saved).min().or(saved(folder.plain_workbook().into()));
    let sent = record.forms_sent(month);
    let went_out = match sent.iter().min() {
        Some(&(first, _)) if sent.iter().all(|&(_, is_by_hand)| !is_by_hand) => Some(first),
        first => first.map(|&(first, _)| first).into_iter().chain(drafted()).min(),
    };
    // What came between last month's last fetch and these forms is late, and must not be lost.
    let last_forms =
        record.month_sent_before(month).and_then(|before| record.forms_sent(before).into_iter().min());
    let last_fetch = record.fetched_at.and_then(|at| Timestamp::from_second(at).ok());
    let last_fetch = last_fetch.filter(|&at| last_forms.is_some_and(|(forms, _)| at >= forms));
    went_out.into_iter().chain(last_fetch).min().unwrap_or(Timestamp::UNIX_EPOCH)
}

impl Fetching {
    fn save(&mut self, Found { id, postmark, bytes }: Found, month: &mut MonthSoFar) -> Result<(), Failure> {
        let sender = postmark.sender.clone().unwrap_or_default();
        let Some(bytes) = bytes else {
            let cause = format!(
                "the mail {} from {sender} is larger than the limit of 100 MB",
                quoted(&postmark.subject)
            );
            self.problems.push(Problem::warning(
                Code::TooLarge,
                Place::default(),
                cause,
                "ask for the form alone",
            ));
            return Ok(());
        };
        // A mail gets another id when it is moved, or its folder is rebuilt.
        let digest = digest(&[&bytes]);
        let fetched = &mut month.record.fetched;
        let is_saved = fetched.iter().any(|fetched| fetched.digest == digest)
            || !Folder::in_inbox(&month.folder.path, std::slice::from_ref(&digest)).is_empty();
        if !is_saved {
            let state = &month.opened.campaign.state;
            let player =
                month.roll_call.players.iter().find(|(player, _)| postmark.is_from(&player.addresses(state)));
            let from = player
                .map_or(sender.split('@').next().unwrap_or_default(), |(player, _)| player.name.as_str());
            let named = |number| month.folder.path.join(INBOX).join(Postmark::file_name(number, from));
            let path = (fetched.len() + 1..).map(named).find(|path| !path.exists()).unwrap_or_default();
            Batch { outputs: vec![Output { path: path.clone(), bytes }], ..Batch::default() }.write()?;
            self.saved.push((path, postmark));
        }
        fetched.push(Fetched { id, digest });
        month.record.save()
    }
}
