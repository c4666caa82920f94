//! [`CampaignData`] holds everything that one month hands on to the next, and resolves or rehearses a month.

use super::halves::{Game, GamePart};
use super::mailing::Mailing;
use super::player::{Player, addresses, count_silent_months};
use crate::base::{Format, List, Month, Name, Owner, RealmId, Text};
use crate::game::knowledge::{KnownNames, KnownWorld};
use crate::game::rules::Rules;
use crate::game::state::{ChronicleRow, HistoryRow, LedgerRow, LogRow, Return, State, ToldRow};
use crate::game::steward::{self, Almanac};
use crate::game::turn::{self, Accounts, OrderKind, Rehearsal, Remark, Resolved, Submission};

/// A whole campaign as the engine has it, with nothing of the workbook that it came from.
#[derive(Clone, Debug, Default)]
pub struct CampaignData {
    pub name: Text,
    pub seed: Text,
    pub game: Game,
    /// The last month to be resolved. With `None`, the game has no end.
    pub last_month: Option<Month>,
    pub mailing: Mailing,
    pub rules: Rules,
    /// The workbook format whose default rules fill in a blank setting or a missing sheet.
    pub defaults: Format,
    pub state: State,
    pub submission: Submission,
    /// The Log of the month that was last resolved.
    pub log: Vec<LogRow>,
    pub ledger: Vec<LedgerRow>,
    pub history: Vec<HistoryRow>,
    pub chronicle: Vec<ChronicleRow>,
    pub told: Vec<ToldRow>,
    pub returns: Vec<Return>,
}

impl CampaignData {
    /// Whether the campaign plays a part of the game. A half that has any rows is played, whatever Game says.
    pub fn plays(&self, part: GamePart) -> bool {
        let has_the_other_half = match self.game {
            Game::Both => false,
            Game::Realms => self.state.corporations.iter().next().is_some(),
            Game::Ships => self.state.realms.iter().next().is_some(),
        };
        has_the_other_half || self.game.includes(part)
    }

    /// Whether the Last month has been resolved.
    pub fn is_over(&self) -> bool {
        self.last_month.is_some_and(|last| last < self.state.month)
    }

    /// Whether any player has an Email. If none has, the game is played at a table and nothing speaks of mail.
    pub fn is_by_mail(&self) -> bool {
        Player::all(&self.state).iter().any(|player| player.email(&self.state).is_some())
    }

    /// Returns a copy of the month's submission that also names every player whose return has been collected.
    pub fn with_returns(&self) -> Submission {
        let mut submission = self.submission.clone();
        submission.returned.extend(self.returns.iter().map(|row| row.player.clone()));
        submission
    }

    /// Updates each player's count of silent months, and then has the stewards give their orders (S1, S2).
    fn call_stewards(state: &mut State, submission: &mut Submission, rules: &Rules) {
        count_silent_months(state, submission, &rules.settings);
        if steward::is_needed(state, submission, rules) {
            steward::stand_in(state, submission, rules, &Almanac::new(rules));
        }
    }

    /// Plays the month and stores its records. Returns each realm's accounts, and the remarks for the referee.
    pub fn resolve(&mut self) -> (List<RealmId, Accounts>, Vec<Remark>) {
        let month = self.state.month;
        self.submission = self.with_returns();
        Self::call_stewards(&mut self.state, &mut self.submission, &self.rules);
        let Resolved { log, ledger, history, chronicle, accounts, remarks } =
            turn::resolve(&mut self.state, &mut self.submission, &self.rules, &self.seed, &self.history);
        (self.log, self.ledger) = (log, ledger);
        // If the referee has turned the calendar back, the month's new History rows replace its old ones.
        self.history.retain(|row| row.month != month);
        self.history.extend(history);
        for row in self.chronicle.iter_mut().filter(|row| row.year.is_none() && row.month.is_none()) {
            (row.year, row.month) = (Some(month.year), Some(month.number));
        }
        self.chronicle.extend(chronicle);
        for row in self.chronicle.iter_mut().filter(|row| row.is_public && row.published.is_empty()) {
            row.published = self.state.month.to_string().into();
        }
        self.returns.clear();
        self.mailing.move_deadline();
        (accounts, remarks)
    }

    pub fn rehearse(&self) -> Rehearsal {
        let mut submission = self.with_returns();
        if submission.returned.is_empty() && !steward::is_needed(&self.state, &submission, &self.rules) {
            return turn::rehearse(&self.state, &submission, &self.rules, &self.seed);
        }
        let mut state = self.state.clone();
        Self::call_stewards(&mut state, &mut submission, &self.rules);
        turn::rehearse(&state, &submission, &self.rules, &self.seed)
    }

    /// Returns the remarks that hold the coming month. A rehearsal is slow, so there is one only if it may find any.
    pub fn corrections_needed(&self) -> Vec<Remark> {
        let has_a_ruling =
            self.submission.orders_in_force().any(|order| order.form.kind == OrderKind::Ruling);
        let mut purchases = self.state.voyages.iter().flat_map(|voyage| &voyage.purchases);
        let has_an_unlisted_item =
            purchases.any(|line| line.item.as_ref().is_some_and(|item| self.rules.listed(item).is_none()));
        if !has_a_ruling && !has_an_unlisted_item {
            return Vec::new();
        }
        self.rehearse().remarks.into_iter().filter(|remark| remark.needs_correction).collect()
    }

    /// Returns the world as the player knows it, and the part of the month's submission that the player knows of.
    pub fn as_known_to(&self, player: &Player) -> (KnownWorld, Submission) {
        let held: Vec<Owner> = player.holdings().collect();
        let submission = self.submission.as_known_to(&held);
        (KnownWorld::new(&self.state, &self.rules, &held, submission.mentions()), submission)
    }

    pub fn names_known_to(&self, player: &Player) -> KnownNames {
        let known_to = |held| KnownNames::new(&self.state, &self.rules, held, false);
        player.holdings().next().map(known_to).unwrap_or_default()
    }

    /// Returns another player who shares an email address with this one, unless the referee allows shared addresses.
    pub fn sharing_an_address_with(&self, player: &Player) -> Option<&Name> {
        let own = player.addresses(&self.state);
        let is_own = |address: &String| own.iter().any(|own| own.eq_ignore_ascii_case(address));
        let realms = self.state.realms.iter().map(|realm| (&realm.player, &realm.email));
        let mut rows = realms.chain(self.state.corporations.iter().map(|held| (&held.player, &held.email)));
        let other = rows.find(|(name, email)| {
            name.as_ref().is_some_and(|name| *name != player.name) && addresses(email).iter().any(is_own)
        });
        if self.mailing.shares_addresses { None } else { other?.0.as_ref() }
    }

    /// Returns the addresses that may be sent the player's mail. There are none if another player could read it there.
    pub fn mail_to(&self, player: &Player) -> Vec<String> {
        if self.sharing_an_address_with(player).is_some() {
            Vec::new()
        } else {
            player.addresses(&self.state)
        }
    }

    pub fn has_return_from(&self, player: &Name) -> bool {
        self.returns.iter().any(|row| row.player == *player)
    }
}
