//! Works out whose each mail is, and what its sender wrote in it (L2).

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::form_origins::FormHistory;
use crate::base::{Name, normalise};
use crate::game::campaign::{CampaignData, Player, addresses};
use crate::mail::Author;
use crate::mail::compose::reports::report_texts;
use crate::mail::unpack::{Delivery, SentTexts, Unopened, Words, html_as_text};
use crate::player::view::ReportView;

/// The text of one mail, without its quotations of the program's own mails. The archive keeps it, so that `redo` has
/// the words that the turn had. Later releases must read this, so a field may be added but never changed.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct MailText {
    /// The name of the player whose address sent the mail, or else the address itself.
    pub from: String,
    /// The sender's own words. A mail with none is still recorded, since it shows that its player has written.
    pub text: String,
}

/// A mail that a person has sent about this campaign, with each mail that it forwards.
pub struct IncomingMail {
    pub words: Vec<Words>,
    /// The players whose forms the mail brings.
    pub forms_of: Vec<Name>,
    /// Whether the campaign has the mail's words already, from `collect` or from the turn that is being redone.
    pub is_taken_in: bool,
}

/// Returns the text of each mail, and the number of mails that have come from each player.
pub fn read(
    mails: &[IncomingMail],
    players: &[Player],
    history: &FormHistory,
) -> (Vec<MailText>, BTreeMap<Name, usize>) {
    let campaign = &history.now.campaign;
    let mut found = Vec::new();
    let mut counts = BTreeMap::new();
    for IncomingMail { words, forms_of, is_taken_in } in mails {
        for mail in words.iter().filter(|mail| mail.postmark.author == Author::Person) {
            let writer = writer(mail, forms_of, players, campaign);
            if let Some(player) = writer {
                *counts.entry(player.name.clone()).or_default() += 1;
            }
            let text = if *is_taken_in { String::new() } else { own_subject(mail, campaign) + &mail.text() };
            found.push((writer, mail, text));
        }
    }
    let has_words = found.iter().any(|(.., text)| !text.trim().is_empty());
    let texts = if has_words { sent_texts(&found, history) } else { Vec::new() };
    let sent = SentTexts::new(texts.iter().map(String::as_str));
    let own_texts = found.into_iter().map(|(writer, mail, text)| {
        let address = || mail.postmark.sender.clone().unwrap_or("an unknown sender".into());
        let from = writer.map_or_else(address, |player| player.name.to_string());
        MailText { from, text: sent.strip_from(&text) }
    });
    (own_texts.collect(), counts)
}

/// Returns the mail's subject as a first paragraph if it has a message of its own, and otherwise an empty string.
fn own_subject(mail: &Words, campaign: &CampaignData) -> String {
    const FEWEST_WORDS: usize = 3;
    let subject = normalise(&mail.postmark.subject);
    let name = normalise(&campaign.name);
    let is_the_programs =
        subject.split_once(&format!("{name}, ")).is_some_and(|(_, rest)| rest.contains(':'));
    let month = campaign.state.month_in_words();
    let usual = normalise(&format!("re fw fwd my our the for orders turn your report {name} {month}"));
    let words = subject.split(|c: char| !c.is_alphanumeric()).filter(|word| word.chars().count() > 1);
    let own = words.filter(|word| usual.split(' ').all(|other| other != *word)).count();
    if is_the_programs || own < FEWEST_WORDS {
        String::new()
    } else {
        format!("{}\n\n", mail.postmark.subject)
    }
}

/// Forgets a delivery's links if they are only in its quotations of a report, and so are not its sender's own.
pub fn forget_quoted_links(delivery: &mut Delivery, history: &FormHistory) {
    let has_link = |text: &str| Unopened::in_text(text) == Some(Unopened::Link);
    if delivery.in_text.iter().all(|(kind, _)| *kind != Unopened::Link) {
        return;
    }
    let mut found: Vec<_> = delivery.words.iter().map(|mail| (None, mail, mail.text())).collect();
    found.retain(|(.., text)| has_link(text));
    let texts = sent_texts(&found, history);
    let sent = SentTexts::new(texts.iter().map(String::as_str));
    if !found.is_empty() && found.iter().all(|(.., text)| !has_link(&sent.strip_from(text))) {
        delivery.in_text.retain(|(kind, _)| *kind != Unopened::Link);
    }
}

/// Finds the player who wrote a mail, by its address. The forms that it carries decide only if that is shared.
fn writer<'a>(
    mail: &Words,
    forms_of: &[Name],
    players: &'a [Player],
    campaign: &CampaignData,
) -> Option<&'a Player> {
    let mut writers: Vec<&Player> =
        players.iter().filter(|player| mail.postmark.is_from(&player.addresses(&campaign.state))).collect();
    // The referee's own address may be a player's too, but what the referee forwards says nothing of that.
    let is_referees = mail.postmark.is_from(&addresses(&campaign.mailing.referee_email));
    if writers.len() > 1 || is_referees {
        writers.retain(|player| forms_of.contains(&player.name));
    }
    if writers.len() == 1 { writers.pop() } else { None }
}

/// Returns the texts that the mails may quote: this month's, last month's, and those of any month that is named.
fn sent_texts(found: &[(Option<&Player>, &Words, String)], history: &FormHistory) -> Vec<String> {
    let campaign = &history.now.campaign;
    let now = campaign.state.month;
    let mut texts = Vec::new();
    if let Some(archive) = history.archive {
        let all: String =
            found.iter().map(|(_, mail, text)| format!("{} {text} ", mail.postmark.subject)).collect();
        let all = normalise(&all);
        // History has the months that an older release recorded no mails for.
        let mut months = archive.months();
        months.extend(campaign.history.iter().map(|row| row.month).chain([now]));
        months.retain(|&month| month <= now);
        months.sort();
        months.dedup();
        for (age, &month) in months.iter().rev().enumerate() {
            if age < 2 || all.contains(&normalise(&campaign.state.calendar.in_words(month))) {
                texts.extend(archive.texts(month, campaign));
            }
        }
    }
    // A workbook that is resolved away from its folder still tells what its reports say.
    if texts.is_empty() {
        for player in found.iter().filter_map(|(writer, ..)| *writer) {
            let [text, html] = report_texts(&ReportView::new(campaign, player));
            texts.extend([text, html_as_text(&html)]);
        }
    }
    texts.sort();
    texts.dedup();
    texts
}
