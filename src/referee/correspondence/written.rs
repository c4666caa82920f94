//! Lists what each player has written this month, for `status`.

use super::month_so_far::MonthSoFar;
use crate::game::campaign::Player;
use crate::game::knowledge::KnownWorld;
use crate::game::lines::{spell_order, spell_purchase};
use crate::game::turn::Order;
use crate::player::form::SentLine;
use crate::referee::folder::Heard;
use crate::referee::returns::Standing;

/// One thing that a player has written.
pub enum WrittenLine {
    Order(String),
    Mistake(String),
    /// Words that are for the referee, and give no order.
    Words(String),
}

impl MonthSoFar {
    /// Returns the player's orders that are new this month, however they came, and then the rest of their words.
    pub fn written_by(&self, player: &Player, heard: Heard) -> Vec<WrittenLine> {
        let mut written: Vec<WrittenLine> =
            self.new_rows(player, heard).into_iter().map(WrittenLine::Order).collect();
        written.extend(self.lines_sent_by(player).map(|line| match line.slip {
            Some(_) => WrittenLine::Mistake(line.text.clone()),
            None => WrittenLine::Order(line.text.clone()),
        }));
        written.extend(self.words_of(player).into_iter().map(|text| WrittenLine::Words(text.into())));
        written
    }

    fn lines_sent_by<'a>(&'a self, player: &'a Player) -> impl Iterator<Item = &'a SentLine> {
        let mails = self.returns.sorted.lines_of(&player.name);
        let mails = mails.filter(|mail| !mail.is_collected && mail.standing != Standing::Replaced);
        mails.flat_map(|mail| mail.requests())
    }

    /// Returns the lines of a player's mails that give no order, and are only for the referee to read.
    pub(super) fn words_of<'a>(&'a self, player: &'a Player) -> Vec<&'a str> {
        let texts = self.returns.sorted.mail_texts.iter().filter(|mail| *mail.from == *player.name.as_str());
        let requests: Vec<&SentLine> = self.lines_sent_by(player).collect();
        let is_a_request = |text: &str| requests.iter().any(|line| line.text.contains(text));
        let lines = texts.flat_map(|mail| mail.text.lines()).map(str::trim);
        lines.filter(|text| !text.is_empty() && !is_a_request(text)).collect()
    }

    /// Spells the orders of a player's form that were not on it already, or else those on the sheet that are not standing.
    fn new_rows(&self, player: &Player, heard: Heard) -> Vec<String> {
        let campaign = &self.opened.campaign;
        let form = self.returns.returns().iter().find(|it| it.player.name == player.name);
        if form.is_none() && [Heard::Silent, Heard::NothingToDecide].contains(&heard) {
            return Vec::new();
        }
        let (known, given) = campaign.as_known_to(player);
        let spelt = |order: &Order| spell_order(order, &known);
        if let Some(returned) = form {
            let as_sent: Vec<String> = given.orders().iter().map(spelt).collect();
            let orders = returned.form.orders(campaign, player);
            let mut mentions = given.clone();
            mentions.give(orders.iter().cloned());
            let held: Vec<_> = player.holdings().collect();
            let known = KnownWorld::new(&campaign.state, &campaign.rules, &held, mentions.mentions());
            let new =
                orders.iter().map(|order| spell_order(order, &known)).filter(|line| !as_sent.contains(line));
            return new.chain(returned.form.purchases_in_words()).collect();
        }
        let orders = given.orders().iter().filter(|order| !order.form.repeats).map(spelt);
        let lines = known
            .state
            .voyages
            .iter()
            .flat_map(|voyage| voyage.purchases.iter().map(move |line| (voyage, line)));
        orders
            .chain(
                lines
                    .filter(|(_, line)| !line.repeats)
                    .map(|(voyage, line)| spell_purchase(voyage, line, &known)),
            )
            .collect()
    }
}
