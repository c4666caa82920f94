//! Reads the lines of a mail together: it rejoins wrapped lines, gathers letters, and heeds lead-ins (O5).

use super::instruction::{Instruction, LineReading, Slip};
use super::parsing::is_preamble;
use super::reader::{LONGEST_NOTE, LineReader, is_a_letter};
use super::slips::is_a_game_noun;
use super::tokens::without_bullet;
use crate::base::{normalise, quoted};
use crate::game::turn::orders::common::{Link, Meaning, Piece, VerbForm, WordRole};

/// The most lines that a player may write in one mail or file, not counting empty lines and quotations.
pub const MOST_LINES: usize = 10_000;
/// Mail programs wrap a line that would be longer than this. Most allow 72 or 76 characters.
const WRAPS_AT: usize = 66;
/// The most lines that are joined into one. A longer run is prose, and joining more would only take time.
const MOST_JOINED: usize = 12;

/// A line of a mail, or several that belong together, with what it comes to.
pub struct ReadLine {
    /// The numbers of its first and last lines in the mail's text.
    pub numbers: std::ops::RangeInclusive<usize>,
    pub text: String,
    pub reading: LineReading,
}

/// A line that is not empty, read by itself.
struct MailLine<'a> {
    number: usize,
    text: &'a str,
    pieces: Vec<Piece>,
    reading: LineReading,
    starts_a_paragraph: bool,
}

/// A line such as "Avalon:" or "Next month:", which bears on the lines below it.
struct LeadIn<'a> {
    text: &'a str,
    /// Whether the lines below it may be for another time, or somebody else's.
    is_a_hedge: bool,
    is_standing: bool,
    /// Whether an empty line follows it. If so, it bears on every paragraph up to the next lead-in.
    stands_apart: bool,
}

impl MailLine<'_> {
    fn is_understood(&self) -> bool {
        matches!(self.reading, LineReading::Understood(_))
    }

    fn is_lower_case(&self) -> bool {
        self.text.starts_with(char::is_lowercase)
    }

    fn is_courtesy(&self) -> bool {
        // "Best," on a line of its own signs the mail, though it is also a quality.
        self.pieces.iter().all(|it| it.is_idle() || it.key == "best")
    }

    fn begins_with(&self, roles: &[WordRole]) -> bool {
        self.pieces.iter().find(|it| it.key != "(").is_some_and(|first| first.is_any(roles))
    }

    fn is_done(&self) -> bool {
        matches!(&self.reading, LineReading::Understood(found) if matches!(found[..], [Instruction::Done]))
    }

    fn was_wrapped_before(&self, next: &Self) -> bool {
        let word = next.text.split(' ').next().unwrap_or_default();
        let length = self.text.chars().count();
        length < 100 && length + 1 + word.chars().count() > WRAPS_AT
    }

    fn names_anything(&self) -> bool {
        self.pieces.iter().any(|it| is_a_game_noun(it) || it.number().is_some())
    }

    fn is_about_later(&self) -> bool {
        self.pieces.iter().any(|it| ["nextmonth", "nextturn", "nextyear", "later"].contains(&it.key.as_str()))
    }

    /// Returns whether the line is a remark such as "Those are for next month".
    fn puts_off_what_is_above(&self) -> bool {
        let points_back = self
            .pieces
            .iter()
            .take(2)
            .any(|it| ["those", "these", "that", "thats", "above"].contains(&it.key.as_str()));
        !self.is_understood() && points_back && self.is_about_later() && !self.text.ends_with([':', '?'])
    }

    /// Returns whether a remark with no colon may lead in to the lines below it, of which `next` is the first.
    fn may_lead_in_to(&self, next: &Self) -> bool {
        let is_unfinished = !self.text.ends_with(['.', '!', '?']);
        let heads_a_list = without_bullet(next.text) != next.text && without_bullet(self.text) == self.text;
        let is_hedged = self.pieces.iter().any(|it| it.is_any(&[WordRole::Condition, WordRole::Hedge]));
        let announces = self
            .pieces
            .first()
            .is_some_and(|it| it.is(WordRole::Heading) || ["my", "plan", "plans"].contains(&it.key.as_str()));
        let is_an_if =
            self.pieces.first().is_some_and(|it| ["if", "unless", "when", "once"].contains(&it.key.as_str()));
        is_unfinished && (is_an_if && !self.text.contains(',') || heads_a_list && is_hedged)
            || announces && self.is_about_later()
    }

    /// Returns whether the line takes back or qualifies the order above it, as "if he agrees" does.
    fn qualifies(&self) -> bool {
        let is_only_a_hedge =
            self.pieces.iter().all(|it| it.is_idle() || it.is_any(&[WordRole::Hedge, WordRole::Retraction]));
        let is_afterthought = self.begins_with(&[WordRole::Condition, WordRole::Retraction])
            && !self.text.ends_with(['?', ':']);
        let is_near = !self.starts_a_paragraph || self.is_lower_case() || self.pieces.len() <= 6;
        is_near
            && (is_afterthought
                || is_only_a_hedge
                    && !self.is_courtesy()
                    && !self.text.ends_with(':')
                    && !self.starts_a_paragraph)
    }

    /// Returns whether `next` may be the rest of this line's sentence. `is_order` says that the sentence is one so far.
    fn runs_on_into(&self, next: &Self, is_order: bool) -> bool {
        if self.text.ends_with(['.', '!', '?', ':'])
            || self.is_courtesy()
            || next.is_courtesy()
            || next.is_done()
        {
            return false;
        }
        let last = self.pieces.last();
        let breaks_off = last.is_some_and(|it| {
            it.senses.is_empty() && it.link != Link::Bare && is_a_link_word(it)
                || it.key == "and"
                || it.is_any(&[WordRole::Dont, WordRole::Condition])
        });
        let is_hedged = self
            .pieces
            .iter()
            .any(|it| it.is_any(&[WordRole::Condition, WordRole::Hedge, WordRole::Dont, WordRole::Question]));
        if breaks_off || !is_order && self.begins_with(&[WordRole::Condition]) {
            true
        } else if next.is_understood() {
            let ends_on_a_hedge = last.is_some_and(|it| it.is(WordRole::Hedge));
            !is_order
                && (next.is_lower_case() && is_hedged
                    || self.was_wrapped_before(next) && (next.is_lower_case() || ends_on_a_hedge))
        } else {
            let is_tied_on = next
                .pieces
                .first()
                .is_some_and(|it| it.link != Link::Bare || it.is_any(&[WordRole::And, WordRole::Hedge]));
            // A line that would be an order but for a mistake, as "bild a mill" would, stands by itself.
            let is_its_own =
                is_order && matches!(next.reading, LineReading::Slip(Slip { offer: Some(_), .. }));
            self.was_wrapped_before(next)
                || next.is_lower_case() && (is_tied_on || !self.is_lower_case() && !is_its_own)
        }
    }
}

fn is_a_link_word(piece: &Piece) -> bool {
    super::word_tables::COMMON_WORDS
        .get(&piece.key)
        .is_some_and(|senses| senses.iter().any(|it| matches!(it.meaning, Meaning::Link(_))))
}

impl LineReader {
    /// Reads a player's own lines, each given with its number. A gap in the numbers parts paragraphs, as an empty line does.
    pub fn read_passage(&mut self, lines: &[(usize, &str)]) -> Vec<ReadLine> {
        let typed: Vec<(usize, &str)> =
            lines.iter().map(|&(number, text)| (number, text.trim())).filter(|it| !it.1.is_empty()).collect();
        let mut found = Vec::new();
        let mut lead_in: Option<LeadIn> = None;
        let mut ahead = self.line_at(&typed, 0);
        let mut at = 0;
        let mut is_signed = false;
        while let Some(first) = ahead.take() {
            let start = at;
            let is_first_below = lead_in.as_ref().is_some_and(|it| it.text == typed[at - 1].1);
            if first.starts_a_paragraph && !is_first_below {
                lead_in.take_if(|it| !it.stands_apart);
            }
            is_signed = is_signed && !first.starts_a_paragraph || self.is_signature(&first);
            let mut text = first.text.to_owned();
            let mut reading = first.reading.clone();
            // A signature may well say "Research Fellow".
            if is_signed && matches!(reading, LineReading::Slip(_)) && !first.names_anything() {
                reading = LineReading::Remark;
            }
            if first.puts_off_what_is_above() {
                put_off(&mut found, first.text);
            }
            let is_letter =
                matches!(&reading, LineReading::Understood(found) if found.last().is_some_and(is_a_letter));
            let mut last = first;
            loop {
                at += 1;
                ahead = self.line_at(&typed, at);
                let belongs = |next: &mut MailLine| {
                    if is_letter {
                        let is_empty = at - start == 1 && text.ends_with(':');
                        (!next.starts_a_paragraph || is_empty) && !self.is_signature(next) && !next.is_done()
                    } else {
                        self.belongs_to(&text, &reading, &last, next, at - start)
                    }
                };
                let Some(next) = ahead.take_if(belongs) else { break };
                if let LineReading::Understood(instructions) = &mut reading
                    && is_letter
                {
                    let gap = if last.was_wrapped_before(&next) { " " } else { "\n" };
                    text = text + gap + next.text;
                    reading = add_to_letter(std::mem::take(instructions), gap, &next);
                } else if is_letter {
                    text = text + "\n" + next.text;
                } else {
                    text = text + " " + next.text;
                    reading = joined_reading(self.read(&text), &reading, &last, &next);
                }
                last = next;
            }
            if !is_letter && let Some(own) = self.lead_in(&last, &reading, at - start == 1, ahead.as_ref()) {
                lead_in = Some(own);
                reading = LineReading::Remark;
            } else if let Some(lead_in) = &lead_in {
                reading = self.under(lead_in, &text, reading);
            }
            if let LineReading::Understood(instructions) = &reading {
                reading = without_empty_letter(instructions).unwrap_or(reading);
            }
            if let LineReading::Understood(instructions) = &reading
                && self.learn_from(instructions)
            {
                if lead_in.is_none() {
                    self.unit_lines.insert(normalise(without_bullet(&text)), instructions.clone());
                }
                ahead = self.line_at(&typed, at);
            }
            found.push(ReadLine { numbers: typed[start].0..=last.number, text, reading });
        }
        found
    }

    fn line_at<'a>(&self, lines: &[(usize, &'a str)], at: usize) -> Option<MailLine<'a>> {
        let &(number, text) = lines.get(at)?;
        let starts_a_paragraph = at == 0 || lines[at - 1].0 + 1 != number;
        Some(MailLine {
            number,
            text,
            pieces: self.cut(without_bullet(text)),
            reading: self.read(text),
            starts_a_paragraph,
        })
    }

    /// Returns whether `next` is part of `text`, which has `count` lines so far and ends with `last`.
    fn belongs_to(
        &self,
        text: &str,
        reading: &LineReading,
        last: &MailLine,
        next: &MailLine,
        count: usize,
    ) -> bool {
        let instructions = if let LineReading::Understood(found) = reading { &found[..] } else { &[] };
        let is_order = instructions.iter().any(Instruction::changes_orders);
        if count >= MOST_JOINED && !is_order || without_bullet(next.text) != next.text && !next.qualifies() {
            return false;
        } else if is_order && next.qualifies() {
            return true;
        } else if next.starts_a_paragraph || self.is_signature(next) {
            return false;
        }
        let completes_it = || {
            let is_a_fragment = !next.is_understood()
                && !next.is_courtesy()
                && next.pieces.iter().all(|it| !it.senses.is_empty() || it.key.len() < 12);
            let is_begun = !matches!(reading, LineReading::Remark) && !last.text.ends_with(':');
            is_begun
                && is_a_fragment
                && matches!(self.read(&format!("{text} {}", next.text)), LineReading::Understood(_))
        };
        last.runs_on_into(next, is_order) || completes_it()
    }

    /// Returns whether a line is "--", a sign-off such as "Cheers,", or the player's own name.
    fn is_signature(&self, line: &MailLine) -> bool {
        let is_own_name = |piece: &Piece| self.speaker.holdings_named(piece).next().is_some();
        let is_signed = line.pieces.iter().any(|it| {
            is_own_name(it)
                || it.is(WordRole::Greeting)
                    && !["hi", "hello", "hey", "dear", "sorry"].contains(&it.key.as_str())
        });
        let is_a_full_name = line.pieces.len() <= 3
            && line.pieces.first().is_some_and(is_own_name)
            && line
                .text
                .split(' ')
                .all(|word| word.starts_with(char::is_uppercase) && word.ends_with(char::is_alphabetic))
            && line.pieces[1..].iter().all(|it| it.senses.is_empty());
        line.text == "--"
            || is_a_full_name
            || is_signed
                && line.pieces.iter().all(|it| it.is_idle() || is_own_name(it))
                && !line.text.ends_with(':')
    }

    /// Returns the lead-in that a line is, if it ends with a colon or is only words such as "Next month".
    fn lead_in<'a>(
        &self,
        line: &MailLine<'a>,
        reading: &LineReading,
        is_whole: bool,
        next: Option<&MailLine>,
    ) -> Option<LeadIn<'a>> {
        let is_hedge = |piece: &Piece| {
            let is_another = piece.meanings().any(|it| matches!(it, Meaning::Realm(_)))
                && self.speaker.holdings_named(piece).next().is_none();
            let is_past = piece.verbs().any(|verb| verb.form == VerbForm::Past);
            is_another || is_past || piece.is_any(&[WordRole::Condition, WordRole::Hedge, WordRole::Dont])
        };
        let is_heading = |piece: &Piece| {
            is_preamble(piece) || piece.is_any(&[WordRole::Hedge, WordRole::Standing, WordRole::Heading])
        };
        let is_bare_heading = line.pieces.iter().all(is_heading)
            && line
                .pieces
                .iter()
                .any(|it| it.is_any(&[WordRole::Hedge, WordRole::Standing, WordRole::Heading]));
        let ends_with_colon = line.text.trim_end_matches(['*', '_']).ends_with(':');
        let has_an_order = matches!(reading, LineReading::Understood(_))
            || !is_whole && matches!(reading, LineReading::Slip(_));
        let is_a_letter_head = matches!(reading, LineReading::Slip(_))
            && line.pieces.iter().flat_map(Piece::verbs).any(|it| it.order.is("message"));
        let leads_in = ends_with_colon
            || is_bare_heading && !line.text.ends_with(['.', '!', '?'])
            || matches!(reading, LineReading::Remark) && next.is_some_and(|next| line.may_lead_in_to(next));
        if has_an_order || !leads_in {
            return None;
        }
        let is_unknown = line.pieces.iter().any(|it| it.senses.is_empty());
        let announces_orders =
            line.pieces.iter().any(|it| it.is_any(&[WordRole::Heading, WordRole::Request]));
        if is_a_letter_head && is_unknown {
            return None;
        }
        Some(LeadIn {
            text: line.text,
            is_a_hedge: line.pieces.iter().any(is_hedge) || is_unknown && !announces_orders,
            is_standing: line.pieces.iter().any(|it| it.is(WordRole::Standing)),
            stands_apart: next?.starts_a_paragraph,
        })
    }

    /// Reads a line again under a lead-in.
    fn under(&self, lead_in: &LeadIn, text: &str, alone: LineReading) -> LineReading {
        let orders = match &alone {
            LineReading::Understood(found) if found.iter().all(|it| matches!(it, Instruction::Done)) => {
                return alone;
            }
            LineReading::Understood(found) => {
                Some(found.iter().map(|it| self.spell(it)).collect::<Vec<_>>().join(". "))
            }
            _ => None,
        };
        let slip = |what: &str| {
            let cause = format!("it stands under {}, so it may {what}", quoted(lead_in.text));
            LineReading::Slip(Slip { cause, offer: orders.clone() })
        };
        if lead_in.is_a_hedge {
            return if orders.is_some() { slip("not be meant as your order for this month") } else { alone };
        }
        let head = if lead_in.is_standing {
            "Every month"
        } else {
            without_bullet(lead_in.text).trim_end_matches([':', '*', '_'])
        };
        match self.read(&format!("{head}: {}", without_bullet(text))) {
            whole @ LineReading::Understood(_) if !text.contains('\n') => whole,
            _ if lead_in.is_standing && orders.is_some() => slip("be meant to repeat, which it can't"),
            whole @ LineReading::Slip(_)
                if matches!(alone, LineReading::Remark)
                    && self.cut(text).iter().all(|it| !it.senses.is_empty())
                    && !self
                        .cut(text)
                        .iter()
                        .all(|it| it.is_idle() || self.speaker.holdings_named(it).next().is_some()) =>
            {
                whole
            }
            _ => alone,
        }
    }
}

/// Adds a line to the letter that ends `instructions`. The letter is a slip if the line may be an order.
fn add_to_letter(mut instructions: Vec<Instruction>, gap: &str, line: &MailLine) -> LineReading {
    let begins_with_a_verb = line.pieces.first().is_some_and(|it| it.verbs().next().is_some());
    let may_be_misspelt = line.pieces.first().is_some_and(|it| it.senses.is_empty());
    // A second letter whose reader is misspelt must not go to the reader of the first.
    let begins_a_letter =
        line.pieces.first().is_some_and(|it| it.verbs().any(|verb| verb.order.is("message")))
            && line.pieces.iter().take(5).any(|it| it.key == ":");
    let may_be_an_order = begins_a_letter
        || match &line.reading {
            LineReading::Understood(found) => found.iter().any(Instruction::changes_orders),
            LineReading::Slip(slip) => {
                (slip.offer.is_some() && begins_with_a_verb || may_be_misspelt) && gap == "\n"
            }
            LineReading::Remark => false,
        };
    if let Some(Instruction::Give(order)) = instructions.last_mut() {
        order.form.note = format!("{}{gap}{}", order.form.note, line.text).trim_start().into();
        if may_be_an_order {
            let cause = format!(
                "it is a letter that runs on into {}, which reads as an order that its reader may not be meant to see; leave an empty line after a letter",
                quoted(line.text)
            );
            return LineReading::Slip(Slip { cause, offer: None });
        } else if order.form.note.len() > LONGEST_NOTE {
            let cause = format!("it is longer than the limit of {LONGEST_NOTE} characters");
            return LineReading::Slip(Slip { cause, offer: None });
        }
    }
    LineReading::Understood(instructions)
}

/// Returns the reading of two joined lines. If either was an order alone and the whole is none, the whole is a slip,
/// unless it is only prose that was wrapped just before such words.
fn joined_reading(whole: LineReading, before: &LineReading, last: &MailLine, next: &MailLine) -> LineReading {
    let was_wrapped = last.was_wrapped_before(next);
    let is_an_order = |reading: &LineReading| matches!(reading, LineReading::Understood(found) if found.iter().any(Instruction::changes_orders));
    match (whole, before) {
        (LineReading::Remark, LineReading::Slip(slip)) => LineReading::Slip(slip.clone()),
        (LineReading::Remark, _)
            if is_an_order(before)
                || is_an_order(&next.reading) && (!next.is_lower_case() || !was_wrapped) =>
        {
            let cause = "it runs on over several lines, which are not an order together; give an order a paragraph of its own";
            LineReading::Slip(Slip { cause: cause.into(), offer: None })
        }
        (whole, _) => whole,
    }
}

/// Makes slips of the orders in the last paragraph that has been read, since the remark `why` may put them off.
fn put_off(found: &mut [ReadLine], why: &str) {
    let mut below = None;
    for line in found.iter_mut().rev() {
        if below.replace(*line.numbers.start()).is_some_and(|below| below != line.numbers.end() + 1) {
            break;
        } else if matches!(&line.reading, LineReading::Understood(found) if found.iter().any(Instruction::changes_orders))
        {
            let cause = format!("it is followed by {}, so it may not be meant for this month", quoted(why));
            line.reading = LineReading::Slip(Slip { cause, offer: Some(line.text.clone()) });
        }
    }
}

fn without_empty_letter(instructions: &[Instruction]) -> Option<LineReading> {
    let is_empty = |it: &Instruction| {
        is_a_letter(it) && matches!(it, Instruction::Give(order) if order.form.note.is_empty())
    };
    let cause = "it has no letter after the colon";
    instructions.iter().any(is_empty).then(|| LineReading::Slip(Slip { cause: cause.into(), offer: None }))
}
