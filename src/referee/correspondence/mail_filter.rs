//! Decides which mail of the referee's mailbox is the game's.
//!
//! The mailbox is a personal one, and the players are friends. So no other mail is saved, answered or copied.

use std::collections::HashSet;
use std::path::Path;

use super::mail_record::MailRecord;
use crate::base::{Name, digest, normalise};
use crate::game::campaign::{CampaignData, Player, addresses};
use crate::mail::compose::message::{Mail, OUR_HOST, SENT_HEADER, fingerprint_in};
use crate::mail::{Author, MailHeaders, Postmark, codes_in, unpack};
use crate::player::form;
use crate::player::view::Stamp;
use crate::referee::campaign_file::Edition;

pub struct MailFilter {
    referee: Vec<String>,
    players: Vec<String>,
    /// The campaign's name, and any other that it has had this month or last.
    names: Vec<Name>,
    /// The beginnings of the subjects of this month's mails and last month's.
    subjects: Vec<String>,
    /// The beginnings of the Message-IDs of the campaign's mails.
    fingerprints: HashSet<String>,
    /// The codes of this month's mails and last month's.
    codes: HashSet<String>,
    /// Whether an older release, which recorded no Message-ID, sent any of this month's mails.
    has_unrecorded_mails: bool,
}

/// Whether `text` contains `words` as whole words, and not as parts of longer ones.
fn has_words(text: &str, words: &str) -> bool {
    let is_whole = |(start, found): (usize, &str)| {
        !text[..start].ends_with(char::is_alphanumeric)
            && !text[start + found.len()..].starts_with(char::is_alphanumeric)
    };
    // A script with no spaces has no edges to its words.
    text.match_indices(words).any(|found| is_whole(found) || words.starts_with(|c| c >= '\u{2e80}'))
}

impl MailFilter {
    /// Makes the filter. `editions` must be those of this month and last month.
    pub fn new(campaign: &CampaignData, record: &MailRecord, editions: &[Edition]) -> Self {
        let state = &campaign.state;
        let mut names: Vec<Name> = editions.iter().map(|edition| Name::new(&edition.campaign)).collect();
        names.push(Name::new(&campaign.name));
        names.sort();
        names.dedup();
        let months = [state.month].into_iter().chain(record.month_sent_before(state.month));
        let subjects = months.flat_map(|month| {
            let month = state.calendar.in_words(month);
            names.iter().map(move |name| normalise(&Mail::subject(name.as_str(), &month, "")))
        });
        let drafted = editions.iter().flat_map(|edition| &edition.mails).map(|mail| mail.fingerprint.clone());
        let players = Player::all(state);
        let codes = players.iter().map(|player| Stamp::new(campaign, &player.name, state.month).code());
        let mails = editions.iter().flat_map(|edition| &edition.mails);
        Self {
            codes: codes.chain(mails.flat_map(|mail| codes_in(&mail.subject))).collect(),
            referee: addresses(&campaign.mailing.referee_email),
            players: players.iter().flat_map(|player| player.addresses(state)).collect(),
            subjects: subjects.collect(),
            fingerprints: record.fingerprints().chain(drafted).filter(|it| !it.is_empty()).collect(),
            has_unrecorded_mails: record.has_any_without_fingerprint(state.month),
            names,
        }
    }

    /// Returns a digest of the addresses and names. When it changes, skipped mail must be looked at again.
    pub fn digest(&self) -> String {
        let names = self.names.iter().map(Name::key);
        let parts: Vec<&str> =
            self.referee.iter().chain(&self.players).map(String::as_str).chain(names).collect();
        digest(&[parts.join("\n").as_bytes()])
    }

    /// Whether a mail's headers show that it is the game's, or that it may turn out to be once it is downloaded.
    pub fn wants(&self, headers: &MailHeaders) -> bool {
        let postmark = &headers.postmark;
        // All Mail also holds what the referee has sent.
        let is_referees_own = postmark.is_from(&self.referee) && headers.is_archived;
        postmark.author != Author::Ourselves
            && !is_referees_own
            && (self.is_the_games(postmark) || postmark.author == Author::Bounce || headers.may_have_a_file)
    }

    /// Whether a downloaded mail is to be saved. `mail` is empty if the mail was too large to be read.
    pub fn keeps(&self, postmark: &Postmark, mail: &[u8]) -> bool {
        self.is_the_games(postmark)
            || postmark.author == Author::Bounce && self.is_our_bounce(mail)
            || self.has_a_form(mail)
    }

    /// Whether a mail's headers alone show that it belongs to the game.
    fn is_the_games(&self, postmark: &Postmark) -> bool {
        let subject = normalise(&postmark.subject);
        let is_a_players = postmark.is_from(&self.players);
        let is_our_id = |id: &String| {
            self.fingerprints.contains(fingerprint_in(id))
                || is_a_players && id.ends_with(OUR_HOST) && self.has_unrecorded_mails
        };
        // A draft that is sent by hand may be given another Message-ID, but it keeps its subject.
        let is_in_subject =
            |ours: &String| has_words(&subject, ours.trim_end_matches([':', ' '])) && subject.contains(ours);
        let answers_ours = postmark.answers.iter().any(is_our_id) || self.subjects.iter().any(is_in_subject);
        let names_the_game =
            self.names.iter().map(Name::key).chain(["orders"]).any(|words| has_words(&subject, words));
        // The referee's own words to a player are no return, though a form that they mail to themselves is.
        if postmark.is_from(&self.referee) && !is_a_players {
            return false;
        }
        answers_ours
            || postmark.codes().any(|code| self.codes.contains(&code))
            || is_a_players && names_the_game
    }

    /// Whether a bounce is of one of the game's mails. A bounce seldom keeps the subject, but it quotes the headers.
    fn is_our_bounce(&self, mail: &[u8]) -> bool {
        let text = String::from_utf8_lossy(mail).to_lowercase();
        text.split('<').any(|id| self.fingerprints.contains(fingerprint_in(id)))
            || self.subjects.iter().any(|subject| text.contains(&format!("subject: {subject}")))
            || self.has_unrecorded_mails
                && text.contains(&SENT_HEADER.to_lowercase())
                && self.players.iter().any(|address| text.contains(&address.to_lowercase()))
    }

    fn has_a_form(&self, mail: &[u8]) -> bool {
        let deliveries =
            unpack::deliveries(Path::new("mail.eml"), false, mail, form::READ_BACK.without_spares());
        let mut workbooks =
            deliveries.iter().flat_map(|it| &it.arrivals).filter_map(|it| it.workbook.as_ref().ok());
        workbooks.any(|grid| form::stamp_of(grid).is_some_and(|stamp| self.names.contains(&stamp.campaign)))
    }
}
