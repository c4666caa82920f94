//! Takes a player out of a campaign, and leaves what they held to a successor or to a steward.

use super::data::CampaignData;
use super::player::Player;
use crate::base::{Name, Owner, Text, capitalised};
use crate::game::knowledge::Mentions;
use crate::game::state::{
    ChronicleRow, Letter, LetterStatus, NewsKind, REFEREE, Readership, Steward, Stewardship,
};
use crate::game::turn::mechanics::letters;
use crate::game::turn::{Order, OrderKind, addressed};

/// Whoever is to have a departing player's realms and corporations.
pub struct Heir {
    pub player: Option<Name>,
    pub email: Text,
    /// The steward to appoint. With `None`, any that was appointed stays.
    pub steward: Option<Steward>,
}

/// What a departure has done besides handing over, which the referee should hear of.
pub struct Handover {
    /// How many of the player's letters have gone from Letters to the Chronicle.
    pub letters_filed: usize,
    /// The other players' orders that have ended, because they knew a realm only by its player's name.
    pub ended_orders: Vec<Order>,
}

impl CampaignData {
    pub fn hand_over(&mut self, leaver: &Player, heir: &Heir) -> Handover {
        let letters_filed = self.file_letters_of(leaver);
        let ended_orders = self.readdress_orders(leaver, heir);
        let held: Vec<Name> = leaver.holdings().map(|owner| self.state.name_of(owner).clone()).collect();
        // The next ruler reads last month's Log, which must not tell of the leaver's silence or quote their words.
        for row in
            self.log.iter_mut().filter(|row| row.owner.as_ref().is_some_and(|owner| held.contains(owner)))
        {
            row.is_secret |=
                matches!(row.news_kind, Some(NewsKind::Steward | NewsKind::Letter | NewsKind::Refusal));
        }
        self.returns.retain(|row| row.player != leaver.name);
        for owner in leaver.holdings() {
            let steward = heir.steward.or(self.state.stewardship(owner).steward);
            *self.state.stewardship_mut(owner) = Stewardship { steward, silent_months: 0 };
            let (player, email) = match owner {
                Owner::Realm(id) => {
                    let realm = &mut self.state.realms[id];
                    (&mut realm.player, &mut realm.email)
                }
                Owner::Corporation(id) => {
                    let corporation = &mut self.state.corporations[id];
                    (&mut corporation.player, &mut corporation.email)
                }
            };
            player.clone_from(&heir.player);
            email.clone_from(&heir.email);
        }
        Handover { letters_filed, ended_orders }
    }

    /// Keeps the leaver's letters from the next ruler. Those that are for another player still go, those that are on
    /// their way to the leaver go to the referee, and the rest are left only in the Chronicle. Returns how many that is.
    fn file_letters_of(&mut self, leaver: &Player) -> usize {
        let Self { state, submission, chronicle, .. } = self;
        let is_a_message =
            |order: &mut Order| order.form.kind == OrderKind::Message && leaver.holds(order.form.giver);
        let messages: Vec<Letter> = submission
            .take_orders(is_a_message)
            .iter()
            .filter_map(|order| letters::on_order(order, state))
            .collect();
        letters::add(state, messages);

        let mut filed = 0;
        for mut letter in std::mem::take(&mut state.letters) {
            let [from, to] = [&letter.from, &letter.to].map(|name| state.readership(name));
            let [is_from, is_to] = [from, to].map(|reader| reader == Readership::Player(&leaver.name));
            let is_delivered = letter.status == LetterStatus::Delivered;
            let is_for_another = matches!(to, Readership::Player(_) | Readership::Everyone)
                && letter.status != LetterStatus::Answered;
            if is_to && (is_delivered || from == Readership::Referee)
                || is_from && (is_to || !is_for_another || !letter.reply.is_empty())
            {
                let [from, to] = [&letter.from, &letter.to].map(addressed);
                let parts = [
                    (format!("{from} writes to {to}."), letter.text),
                    (format!("The referee answers {from}."), letter.reply),
                ];
                for (sentence, text) in parts {
                    if !text.is_empty() && chronicle.iter().all(|row| row.text != text) {
                        let row = ChronicleRow::new(
                            state.month,
                            NewsKind::Letter,
                            letter.from.text(),
                            capitalised(&sentence).into(),
                        );
                        chronicle.push(ChronicleRow { text, ..row });
                    }
                }
                filed += 1;
                continue;
            }
            if is_to && letter.status != LetterStatus::Answered {
                letter.to = Name::new(REFEREE);
            }
            state.letters.push(letter);
        }
        filed
    }

    /// Rewords the other players' orders that call a realm by the leaver's name. If the giver has never met that realm
    /// and it is to have no player, there is nothing left to call it by, so the order ends and is returned.
    fn readdress_orders(&mut self, leaver: &Player, heir: &Heir) -> Vec<Order> {
        let Self { state, rules, submission, .. } = self;
        submission.take_orders(|order| {
            let mut named = Mentions::default();
            order.mention(&mut named);
            match (&mut order.form.stranger, &heir.player) {
                (Some((realm, _)), None) if leaver.holds(*realm) => return true,
                (Some((realm, called)), Some(successor)) if leaver.holds(*realm) => {
                    called.clone_from(successor)
                }
                _ if named.realms.iter().any(|&realm| leaver.holds(realm)) => {}
                _ => return false,
            }
            order.respell(state, rules);
            false
        })
    }
}
