//! L2. Which player wrote each mail, and what they said in it.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::judging::Judged;
use crate::campaign::{Campaign, Player, addresses};
use crate::files::Author;
use crate::files::inbox::Words;

/// The new text of a player's mail.
pub struct Said {
    pub player: Player,
    pub text: String,
    pub path: PathBuf,
}

/// `words` are those of each delivery. A mail is a player's by the form that it brings, or else by its address.
pub fn in_mails(all: &[Judged], words: &[Vec<Words>], campaign: &Campaign) -> Vec<Said> {
    let (referee, mut heard) = (addresses(&campaign.mailing.referee_email), BTreeSet::new());
    let mut said = Vec::new();
    // Of a delivery, its forms come first.
    for (judged, player) in all.iter().filter_map(|judged| Some((judged, judged.player?))) {
        let is_collected = judged.form.as_ref().is_ok_and(|form| {
            campaign.returns.iter().any(|row| row.player == player.name && *row.digest == *form.digest())
        });
        let mails = &words[judged.delivery];
        let own = player.addresses(&campaign.state);
        let by_form = || mails.first().filter(|mail| judged.form.is_ok() && !mail.postmark.is_from(&referee));
        let Some(place) = mails.iter().position(|mail| mail.postmark.is_from(&own)).or(by_form().map(|_| 0))
        else {
            continue;
        };
        if heard.insert((judged.delivery, place))
            && !is_collected
            && mails[place].postmark.author == Author::Person
        {
            let text = mails[place].new_text();
            said.extend((!text.is_empty()).then(|| Said {
                player: player.clone(),
                text,
                path: judged.path.clone(),
            }));
        }
    }
    said
}
