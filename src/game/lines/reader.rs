//! Reads one line at a time for one player.

use std::collections::HashMap;

use super::instruction::{Instruction, LineReading, Slip};
use super::parsing::LineParser;
use super::speaker::Speaker;
use super::tokens::without_bullet;
use crate::base::{Name, Owner, normalise, shortened};
use crate::game::campaign::{CampaignData, Player};
use crate::game::knowledge::Mentions;
use crate::game::rules::Rules;
use crate::game::state::State;
use crate::game::turn::Action;
use crate::game::turn::orders::common::{Piece, WordRole};

/// The most characters of a line that are looked at. A letter or a note may be longer, but the orders before it may not.
const MOST_CHARACTERS: usize = 600;
/// The most characters in a letter or a note, which must fit in a cell.
pub const LONGEST_NOTE: usize = 30_000;

pub struct LineReader {
    pub(super) speaker: Speaker,
    /// The lines that have made a unit. Such a line would read otherwise once its unit is known, so a repeat is looked up.
    pub(super) unit_lines: HashMap<String, Vec<Instruction>>,
}

impl LineReader {
    /// Makes a reader for the player who has the realms and corporations in `held`.
    pub fn new(state: &State, rules: &Rules, held: &[Owner]) -> Self {
        Self { speaker: Speaker::new(state, rules, held, Mentions::default()), unit_lines: HashMap::new() }
    }

    /// Makes a reader that also knows the realms and new units which the player's orders on the sheet name.
    pub fn for_player(campaign: &CampaignData, player: &Player) -> Self {
        let held: Vec<Owner> = player.holdings().collect();
        let submission = campaign.submission.as_known_to(&held);
        let mut speaker = Speaker::new(&campaign.state, &campaign.rules, &held, submission.mentions());
        submission.orders().iter().for_each(|order| _ = speaker.learn_from(order));
        Self { speaker, unit_lines: HashMap::new() }
    }

    /// Lets the name that a thing had in the player's report stand for it, though the referee has since renamed it.
    pub fn add_former_name(&mut self, old: &Name, new: &Name) {
        self.speaker.vocabulary.add_former_name(old, new);
    }

    /// Learns the names of the units that the instructions make, so that later lines can give them orders. Returns
    /// whether there were any.
    pub fn learn_from(&mut self, instructions: &[Instruction]) -> bool {
        let mut has_learnt = false;
        for instruction in instructions {
            if let Instruction::Give(order) = instruction {
                has_learnt |= self.speaker.learn_from(order);
            }
        }
        has_learnt
    }

    /// Returns an instruction's one spelling as a line.
    pub fn spell(&self, instruction: &Instruction) -> String {
        self.speaker.spell(instruction)
    }

    /// Cuts the start of a line into pieces.
    pub(super) fn cut(&self, line: &str) -> Vec<Piece> {
        let end = line.char_indices().nth(MOST_CHARACTERS).map_or(line.len(), |(end, _)| end);
        let mut pieces = self.speaker.cut(&line[..end]);
        // What is not looked at is one piece with no meaning, so that the line is not understood without it.
        pieces.extend((end < line.len()).then(|| Piece { span: end..line.len(), ..Piece::default() }));
        pieces
    }

    pub fn read(&self, line: &str) -> LineReading {
        if line.trim_start().starts_with('>') {
            return LineReading::Remark;
        }
        let line = without_bullet(line).trim_end();
        if !self.unit_lines.is_empty()
            && let Some(found) = self.unit_lines.get(&normalise(line))
        {
            return LineReading::Understood(found.clone());
        }
        let parser = LineParser { speaker: &self.speaker, line };
        let mut pieces = self.cut(line);
        // A number with no mark after it only counts the lines if an order's word follows it.
        if pieces.len() > 2
            && pieces[0].number().is_some_and(|it| it < 100)
            && pieces[1].verbs().any(|it| it.form == Default::default())
        {
            pieces.remove(0);
        }
        match self.with_a_note(&parser, &pieces) {
            Some(reading) => reading,
            None => match parser.understand(&pieces).filter(|found| !found.iter().any(is_a_letter)) {
                Some(found) => LineReading::Understood(found),
                None => parser.slip(&pieces).map_or(LineReading::Remark, LineReading::Slip),
            },
        }
    }

    /// Reads a line that ends in free text: a letter, an order that the referee decides, or any order before "Note:".
    fn with_a_note(&self, parser: &LineParser, pieces: &[Piece]) -> Option<LineReading> {
        let marks = (1..pieces.len())
            .filter(|&at| pieces[at].is(WordRole::Colon) || pieces[at].is_quoted && at + 1 == pieces.len());
        for at in marks.take(4) {
            let mark = &pieces[at];
            let is_marked = pieces[at - 1].is_term("note") && at > 1 && pieces[at - 2].is_separator();
            let Some(mut found) = parser.understand(&pieces[..at - usize::from(is_marked)]) else { continue };
            let text = if mark.is_quoted {
                &parser.line[mark.span.clone()]
            } else {
                parser.line[mark.span.end..].trim()
            };
            let note = match found.last_mut()? {
                Instruction::Give(order) if is_marked || self.takes_free_text(&order.action) => {
                    &mut order.form.note
                }
                Instruction::Buy(_, line) if is_marked => &mut line.note,
                _ => continue,
            };
            *note = text.into();
            if text.chars().count() > LONGEST_NOTE {
                let cause = format!("it is longer than the limit of {LONGEST_NOTE} characters");
                return Some(LineReading::Slip(Slip { cause, offer: None }));
            } else if found[..found.len() - 1].iter().any(is_a_letter) {
                let cause = format!(
                    "it doesn't say who is to read \"{}\"; write to one reader at a time",
                    shortened(text, 40)
                );
                return Some(LineReading::Slip(Slip { cause, offer: None }));
            }
            return Some(LineReading::Understood(found));
        }
        None
    }

    fn takes_free_text(&self, action: &Action) -> bool {
        match action {
            Action::Message(_) => true,
            Action::Own(own) => self.speaker.known.rules.order_types[own.kind].referee_decides,
            _ => false,
        }
    }
}

pub fn is_a_letter(instruction: &Instruction) -> bool {
    matches!(instruction, Instruction::Give(order) if matches!(order.action, Action::Message(_)))
}
