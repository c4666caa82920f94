//! Reads one player's mails in turn, and parts each into its lines and its remarks.

use std::cell::OnceCell;

use crate::base::{Name, thousands};
use crate::game::campaign::Player;
use crate::game::lines::{Instruction, LineReader, LineReading, MOST_LINES, ReadLine, Slip};
use crate::mail::unpack::{KeptLine, as_text};
use crate::player::form::{Form, SentLine};
use crate::referee::returns::form_origins::FormHistory;
use crate::tables::name_places::places_outside;
use crate::tables::schema::context::Context;
use crate::tables::told;

/// Reads one player's mails. A later mail may name a unit that an earlier one makes.
pub struct PassageReader<'a> {
    player: &'a Player,
    forms: Vec<&'a Form>,
    history: &'a FormHistory<'a>,
    /// The reader of this player's lines, which is made only if the player has written anything.
    reader: OnceCell<LineReader>,
}

impl<'a> PassageReader<'a> {
    pub fn new(player: &'a Player, forms: Vec<&'a Form>, history: &'a FormHistory<'a>) -> Self {
        Self { player, forms, history, reader: OnceCell::new() }
    }

    fn new_reader(&self) -> LineReader {
        let campaign = &self.history.now.campaign;
        let mut reader = LineReader::for_player(campaign, self.player);
        let renames = self.history.last_shown_to(&self.player.name).renames_for(self.player, campaign);
        renames.iter().for_each(|rename| reader.add_former_name(&rename.old, &rename.new));
        let orders = self.forms.iter().flat_map(|form| form.orders(campaign, self.player));
        reader.learn_from(&orders.map(Instruction::Give).collect::<Vec<_>>());
        reader
    }

    pub fn is_order(&self, line: &str) -> bool {
        let reading = self.reader.get_or_init(|| self.new_reader()).read(line);
        matches!(reading, LineReading::Understood(found) if found.iter().any(Instruction::changes_orders))
    }

    /// Returns a mail's orders and slips, and the text that is left for Letters once its orders are taken out.
    pub fn read(&mut self, kept: &[KeptLine]) -> (Vec<SentLine>, String) {
        let own = kept.iter().filter(|line| line.is_own && !line.text.trim().is_empty());
        let own: Vec<(usize, &str)> = own.map(|line| (line.number, line.text.as_str())).collect();
        let read = match own[..] {
            [] => return (Vec::new(), as_text(kept)),
            [first, ..] if own.len() > MOST_LINES => vec![too_many(first, own.len())],
            _ => {
                let mut reader = self.reader.take().unwrap_or_else(|| self.new_reader());
                let read = reader.read_passage(&own);
                self.reader = reader.into();
                read
            }
        };
        let campaign = &self.history.now.campaign;
        let context = Context::new(&campaign.state, &campaign.rules);
        let mut lines = Vec::new();
        let mut is_an_order = vec![false; kept.last().map_or(0, |last| last.number + 1)];
        for mut one in read {
            let is_named = |name: &&Name| !places_outside(name, &[], &one.text).is_empty();
            if let LineReading::Slip(slip) = &mut one.reading
                && let Some(leaver) = told::former_players(campaign).map(|(name, _)| name).find(is_named)
            {
                *slip = Slip { cause: format!("it names {leaver}, who has left the game"), offer: None };
            }
            let numbers = one.numbers.clone();
            let Some(line) = SentLine::new(one, &context) else { continue };
            is_an_order[numbers].fill(!line.is_for_letters());
            lines.push(line);
        }
        let remarks = as_text(kept.iter().filter(|line| !(line.is_own && is_an_order[line.number])));
        // What a phone adds to every mail is not worth a row of Letters by itself.
        let is_a_footer = !remarks.contains('\n')
            && ["Sent from my ", "Get Outlook for "].iter().any(|it| remarks.starts_with(it));
        let remarks = if is_a_footer && !lines.is_empty() { String::new() } else { remarks };
        (lines, remarks)
    }
}

/// Refuses a whole mail, as one slip on its first line.
fn too_many((number, text): (usize, &str), count: usize) -> ReadLine {
    let [count, most] = [count, MOST_LINES].map(|it| thousands(it as i64));
    let cause = format!("it is the first of {count} lines, and the limit is {most}, so none of them is read");
    ReadLine {
        numbers: number..=number,
        text: text.into(),
        reading: LineReading::Slip(Slip { cause, offer: None }),
    }
}

/// Whether a mail's first line is a denial, such as "No" or "I never sent that", and not an order like "No orders".
pub fn begins_with_no(kept: &[KeptLine], lines: &[SentLine]) -> bool {
    const DENIALS: [&str; 7] = ["no", "nope", "not", "never", "didnt", "wasnt", "isnt"];
    let Some(first) = kept.iter().find(|line| line.is_own && !line.text.trim().is_empty()) else {
        return false;
    };
    let mut words = first
        .text
        .split_whitespace()
        .take(3)
        .map(|word| word.replace(|sign: char| !sign.is_alphabetic(), ""));
    words.any(|word| DENIALS.contains(&word.to_lowercase().as_str()))
        && lines.iter().all(|line| line.number != first.number)
}
