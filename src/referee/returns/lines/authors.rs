//! Decides which player wrote the lines of a mail or a text file, and whether that is certain (O9).

use std::cell::OnceCell;
use std::collections::HashMap;
use std::path::Path;

use jiff::civil::Date;
use jiff::tz::TimeZone;

use crate::base::{Month, Name, file_slug, loose_key};
use crate::game::campaign::{Player, addresses};
use crate::mail::{Postmark, codes_in};
use crate::player::view::Stamp;
use crate::referee::campaign_file::{MailKind, SendProgress};
use crate::referee::returns::form_origins::FormHistory;
use crate::referee::returns::lines_mail::Standing;

/// How many earlier months' codes are known. Lines with a code that is not known are unconfirmed too.
const MONTHS_OF_CODES: usize = 24;

/// The player whose orders a mail's lines may be.
#[derive(Clone, Copy)]
pub struct Authorship<'a> {
    pub player: &'a Player,
    pub standing: Standing,
    /// Whether the mail shows that it is for this month, by its code or by a form.
    pub is_for_this_month: bool,
}

/// Finds the player whose name, among `names`, a file's stem spells. It also returns any number that follows the name,
/// or else 0.
fn named_for<'p>(stem: &str, names: &[(&Name, &'p Player)]) -> Option<(&'p Player, u32)> {
    let named = |name: &str| {
        let is_exact = |(own, _): &&(&Name, _)| file_slug(own.as_str()) == name.trim_end_matches('-');
        let is_alike = |(own, _): &&(&Name, _)| {
            let first_name = own.as_str().split(' ').next().unwrap_or_default();
            [own.as_str(), first_name].map(loose_key).contains(&loose_key(&name.replace('-', " ")))
        };
        if let Some(&(_, player)) = names.iter().find(is_exact) {
            return Some(player);
        }
        let alike: Vec<_> = names.iter().filter(is_alike).collect();
        if let [&(_, player)] = alike[..] { Some(player) } else { None }
    };
    let name = stem.trim_end_matches(|sign: char| sign.is_ascii_digit());
    let numbered = || Some((named(name)?, stem[name.len()..].parse().ok()?));
    named(stem).map(|player| (player, 0)).or_else(numbered)
}

pub struct Authors<'a> {
    players: &'a [Player],
    history: &'a FormHistory<'a>,
    /// The name of the player that each of this month's codes belongs to, as it was when the code was made.
    codes: OnceCell<HashMap<String, Name>>,
    older_codes: OnceCell<HashMap<String, Name>>,
}

impl<'a> Authors<'a> {
    pub fn new(players: &'a [Player], history: &'a FormHistory<'a>) -> Self {
        Self { players, history, codes: OnceCell::new(), older_codes: OnceCell::new() }
    }

    /// Finds the player that a text file is named for, as in "ada.txt" or "Ada (2).txt", and its place among their files.
    /// One that has the name from before a rename comes before all that have the new one.
    pub fn of_text_file(&self, path: &Path) -> Option<(&'a Player, u64)> {
        let stem = file_slug(&path.file_stem()?.to_string_lossy());
        let present: Vec<(&Name, &Player)> =
            self.players.iter().map(|player| (&player.name, player)).collect();
        if let Some((player, number)) = named_for(&stem, &present) {
            return Some((player, u64::from(u32::MAX) + 1 + u64::from(number)));
        }
        let renamed = self.history.renamed_players();
        let former = renamed
            .iter()
            .filter_map(|[old, new]| Some((old, self.players.iter().find(|it| it.name == *new)?)));
        named_for(&stem, &former.collect::<Vec<_>>()).map(|(player, number)| (player, number.into()))
    }

    /// Returns whose a mail's lines are, or `None` if they are only remarks. `forms_of` lists the players whose sound
    /// forms it brings, since a form's token proves all that a code does.
    pub fn of_mail(&self, postmark: &Postmark, forms_of: &[&Name]) -> Option<Authorship<'a>> {
        let campaign = &self.history.now.campaign;
        let senders: Vec<&Player> = self
            .players
            .iter()
            .filter(|player| postmark.is_from(&player.addresses(&campaign.state)))
            .collect();
        let by =
            |player, standing, is_for_this_month| Some(Authorship { player, standing, is_for_this_month });
        let with_a_form: Vec<_> = senders.iter().filter(|player| forms_of.contains(&&player.name)).collect();
        match (postmark.codes().find_map(|code| self.owner_of(&code)), &with_a_form[..]) {
            (Some((owner, true)), _) if senders.iter().any(|it| it.name == owner.name) => {
                by(owner, Standing::Counts, true)
            }
            (_, &[&owner]) => by(owner, Standing::Counts, true),
            (Some((owner, false)), _) if senders.iter().any(|it| it.name == owner.name) => {
                by(owner, Standing::TooLate, false)
            }
            (Some((owner, is_current)), _) if senders.is_empty() => {
                by(owner, Standing::Unconfirmed, is_current)
            }
            (Some(_), _) => None,
            (None, _) => {
                let [sender] = senders[..] else { return None };
                // What the referee writes to a friend is no order, even if the referee also plays.
                if postmark.is_from(&addresses(&campaign.mailing.referee_email)) {
                    return None;
                }
                by(sender, self.standing_without_code(postmark, sender), false)
            }
        }
    }

    fn standing_without_code(&self, postmark: &Postmark, sender: &Player) -> Standing {
        // A code that is not known may be another campaign's.
        let has_a_strange_code = codes_in(&postmark.subject).next().is_some();
        if postmark.time().zip(self.report_went(&sender.name)).is_some_and(|(written, went)| written < went) {
            Standing::TooLate
        } else if has_a_strange_code || postmark.is_fetched() && !postmark.passes_dmarc {
            Standing::Unconfirmed
        } else {
            Standing::Counts
        }
    }

    /// Returns when the player's report went. A draft may be sent by hand at any time from the day on which it is made.
    fn report_went(&self, player: &Name) -> Option<i64> {
        let mut attempts = self.history.attempts().iter();
        match attempts.find(|it| it.kind == MailKind::Report && Name::new(&it.player) == *player) {
            Some(first) if first.progress != SendProgress::SentByHand => Some(first.at),
            _ => {
                let first =
                    self.history.editions.iter().find(|it| it.mails.iter().any(|mail| mail.form.is_some()));
                let day: Date = first?.day.parse().ok()?;
                Some(day.to_zoned_datetime(TimeZone::UTC).ok()?.timestamp().as_second())
            }
        }
    }

    /// Returns the player whose code this is, and whether it is this month's.
    fn owner_of(&self, code: &str) -> Option<(&'a Player, bool)> {
        let current = self.codes.get_or_init(|| self.this_months_codes()).get(code);
        let name =
            current.or_else(|| self.older_codes.get_or_init(|| self.older_months_codes()).get(code))?;
        let name = self.history.todays_name(name);
        Some((self.players.iter().find(|player| player.name == name)?, current.is_some()))
    }

    fn codes_of(&self, month: Month) -> impl Iterator<Item = (String, Name)> {
        let code = move |it: &Player| Stamp::new(&self.history.now.campaign, &it.name, month).code();
        self.players.iter().map(move |player| (code(player), player.name.clone()))
    }

    /// Returns the player's name for each of this month's codes. A code that went out before its player or the campaign
    /// was renamed stays good.
    fn this_months_codes(&self) -> HashMap<String, Name> {
        let mails = self.history.editions.iter().flat_map(|edition| &edition.mails);
        let sent = mails.filter_map(|mail| Some((codes_in(&mail.subject).last()?, Name::new(&mail.player))));
        self.codes_of(self.history.now.campaign.state.month).chain(sent).collect()
    }

    fn older_months_codes(&self) -> HashMap<String, Name> {
        let now = self.history.now.campaign.state.month;
        let months = self.history.months().into_iter().rev().filter(|&month| month < now);
        months.take(MONTHS_OF_CODES).flat_map(|month| self.codes_of(month)).collect()
    }
}
