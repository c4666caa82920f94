//! Finds the orders in a line's pieces. Every way of reading them is tried, and a reading counts only if it uses every
//! piece and no other reading does.

use super::cancelling::Cancellation;
use super::instruction::{Instruction, OrderSubject};
use super::purchases;
use super::speaker::Speaker;
use super::vocabulary::hex_sense;
use super::word_tables::{BUY, CANCEL};
use crate::base::{Name, Owner, Word, joined};
use crate::game::turn::orders::common::{Clause, Link, Meaning, Piece, Sense, Verb, VerbForm, WordRole};
use crate::game::turn::{Order, OrderKind};

/// The most pieces that a line of orders may have. It bounds the work on any line.
pub const MOST_PIECES: usize = 80;

/// One way of reading some pieces as a single instruction.
pub struct TrialReading {
    /// The instruction, with likely values in its gaps. It is `None` if some gap had no likely value.
    pub instruction: Option<Instruction>,
    pub gaps: Vec<String>,
    /// The places of the pieces that the instruction has no use for.
    pub leftovers: Vec<usize>,
    pub verb: Verb,
}

impl TrialReading {
    pub fn is_sound(&self) -> bool {
        self.gaps.is_empty() && self.leftovers.is_empty()
    }
}

pub struct LineParser<'a> {
    pub speaker: &'a Speaker,
    pub line: &'a str,
}

/// Returns whether a piece may come before an order's word without changing the order.
pub fn is_preamble(piece: &Piece) -> bool {
    piece.is_idle() || piece.is_any(&[WordRole::Opener, WordRole::Ruler, WordRole::Request, WordRole::Polite])
}

impl LineParser<'_> {
    /// Returns the instructions that the pieces give, if every piece is understood and they have only one meaning.
    pub fn understand(&self, pieces: &[Piece]) -> Option<Vec<Instruction>> {
        let is_a_request = pieces.iter().any(|it| it.is(WordRole::Polite))
            || pieces.iter().any(|it| it.is(WordRole::Asking))
                && pieces.iter().any(|it| it.is(WordRole::Please) || it.key.starts_with("thank"));
        let is_in_doubt =
            |piece: &Piece| piece.is_any(&[WordRole::QuestionMark, WordRole::Asking]) && !is_a_request;
        if pieces.len() > MOST_PIECES || pieces.iter().any(is_in_doubt) {
            return None;
        }
        let found = self.sequence(pieces, &[], &mut vec![false; pieces.len() + 1])?;
        // Two orders for one thing contradict each other, as in "March the Guard to 0505 and 0506".
        let subjects: Vec<OrderSubject> = if found.len() > 1 { self.subjects(&found) } else { Vec::new() };
        (1..subjects.len()).all(|at| !subjects[..at].contains(&subjects[at])).then_some(found)
    }

    fn subjects(&self, instructions: &[Instruction]) -> Vec<OrderSubject> {
        let known = &self.speaker.known;
        let subject = |instruction: &Instruction| match instruction {
            Instruction::Give(order) => Some(OrderSubject::of_order(order, &known.state, &known.rules)),
            Instruction::Buy(voyage, line) => Some(OrderSubject::of_purchase(*voyage, line, &known.rules)),
            _ => None,
        };
        instructions.iter().filter_map(subject).collect()
    }

    /// Reads one clause after another. `before` is the clause before these pieces, whose verb the first may share.
    /// `is_hopeless` marks each count of remaining pieces that has been tried in vain.
    fn sequence(
        &self,
        pieces: &[Piece],
        before: &[Piece],
        is_hopeless: &mut [bool],
    ) -> Option<Vec<Instruction>> {
        if std::mem::replace(&mut is_hopeless[pieces.len()], true) {
            return None;
        }
        let ends =
            (1..pieces.len()).filter(|&at| pieces[at].is_separator() && !pieces[at - 1].is_separator());
        for end in [pieces.len()].into_iter().chain(ends) {
            let clause = with_verb_from(&pieces[..end], before);
            let rest = pieces.get(end + 1..).unwrap_or_default();
            if end < pieces.len() && rest.iter().all(Piece::is_idle) {
                break;
            }
            let Some(mut found) = self.single(&clause).map(|one| vec![one]).or_else(|| self.listed(&clause))
            else {
                continue;
            };
            if end == pieces.len() {
                return Some(found);
            } else if matches!(found[0], Instruction::Done) {
                continue;
            }
            let Some(later) = self.sequence(&self.with_pronouns(rest, &found), &clause, is_hopeless) else {
                continue;
            };
            // In "Invest 3 and send 100 gold to Bo every month", there is no telling whether both are to stand.
            let leads = clause.iter().find(|it| !is_preamble(it)).is_some_and(|it| it.is(WordRole::Standing));
            let [is_first_standing, is_next_standing] = [&found[0], &later[0]].map(is_standing);
            let is_one_sentence = !pieces[end].is(WordRole::Stop);
            if is_one_sentence && is_first_standing != is_next_standing && (is_next_standing || leads) {
                return None;
            }
            found.extend(later);
            return Some(found);
        }
        None
    }

    /// Lets "it" and "there" stand for the hex of the order before, and "them" for its unit.
    fn with_pronouns(&self, pieces: &[Piece], before: &[Instruction]) -> Vec<Piece> {
        let mut pieces = pieces.to_vec();
        let [Instruction::Give(Order { form, .. })] = before else { return pieces };
        for piece in
            pieces.iter_mut().take_while(|it| !it.is(WordRole::Stop)).filter(|it| it.is(WordRole::Pronoun))
        {
            piece.senses.retain(|sense| matches!(sense.meaning, Meaning::Role(_)));
            if piece.key != "them" {
                piece.senses.extend(form.filled.hex.map(|hex| hex_sense(hex, &self.speaker.known)));
            } else if form.kind != OrderKind::Transfer {
                piece
                    .senses
                    .extend(form.filled.unit.clone().map(|it| Sense::new(Meaning::Unit(it.clone()), it)));
            }
        }
        pieces
    }

    /// Reads a clause with a list in it, such as "Build a mill and a granary at Millbrook", as one order for each item.
    fn listed(&self, pieces: &[Piece]) -> Option<Vec<Instruction>> {
        let is_attribute = |piece: &Piece| {
            let is_amount = piece.number().is_some() && piece.meanings().count() == 1;
            is_amount
                || piece.is(WordRole::Filler)
                || piece.meanings().any(|it| matches!(it, Meaning::Quality(_)))
        };
        let item_end =
            |start: usize| (start..pieces.len()).find(|&at| !is_attribute(&pieces[at])).map(|at| at + 1);
        // Hex numbers need no comma between them to make a list.
        let is_a_number = |piece: &Piece| {
            matches!(piece.senses[..], [Sense { meaning: Meaning::Hex(_), .. }]) && piece.key.starts_with('0')
        };
        if let Some(at) = (1..pieces.len())
            .find(|&at| pieces[at].link == Link::Bare && pieces[at - 1..=at].iter().all(is_a_number))
        {
            let comma = Piece {
                senses: vec![Sense::new(Meaning::Role(WordRole::And), Name::default())],
                ..pieces[at].clone()
            };
            return self.listed(&[&pieces[..at], &[comma], &pieces[at..]].concat());
        }
        let first_and =
            (1..pieces.len()).filter(|&at| pieces[at].is(WordRole::And) && !pieces[at - 1].is_idle());
        for and in first_and.take(3) {
            let start = (0..and - 1).rfind(|&at| !is_attribute(&pieces[at])).map_or(0, |at| at + 1);
            let mut items = vec![&pieces[start..and]];
            let mut end = and;
            while let Some(next) =
                (end..pieces.len()).find(|&at| !pieces[at].is(WordRole::And)).filter(|&at| at > end)
                && let Some(next_end) = item_end(next).filter(|&at| !pieces[at - 1].is_idle())
            {
                items.push(&pieces[next..next_end]);
                end = next_end;
            }
            // An amount outside the list may be for each item or for all of them together.
            let has_shared_amount = pieces[..start]
                .iter()
                .chain(&pieces[end..])
                .any(|it| is_attribute(it) && it.number().is_some());
            let link = items[0].iter().find(|it| !it.is_idle()).map(|it| it.link).unwrap_or_default();
            let order = |item: &&[Piece]| {
                let mut item = item.to_vec();
                item.iter_mut()
                    .find(|it| !it.is_idle())
                    .filter(|it| it.link == Link::Bare)
                    .into_iter()
                    .for_each(|it| it.link = link);
                self.single(&[&pieces[..start], &item, &pieces[end..]].concat())
            };
            if items.len() > 1
                && !has_shared_amount
                && let Some(found) = items.iter().map(order).collect()
            {
                return Some(found);
            }
        }
        None
    }

    /// Reads the pieces as exactly one instruction.
    fn single(&self, pieces: &[Piece]) -> Option<Instruction> {
        let mut sound = self.trials(pieces).into_iter().filter(TrialReading::is_sound);
        sound.next()?.instruction
    }

    /// Returns every way of reading the pieces as one instruction. If two sound ones differ, each is given a gap.
    pub fn trials(&self, pieces: &[Piece]) -> Vec<TrialReading> {
        let mut trials = Vec::new();
        let mut content = pieces.iter().filter(|piece| !piece.is_idle());
        let words = [
            (WordRole::Done, Instruction::Done),
            (WordRole::StartAgain, Instruction::StartAgain),
            (WordRole::NoOrders, Instruction::NoOrders),
        ];
        if let Some(last) = content.next_back()
            && content.all(is_preamble)
            && let Some((_, instruction)) = words.into_iter().find(|it| last.is(it.0))
        {
            return vec![sound(instruction, &Verb::default())];
        }
        for (at, piece) in pieces.iter().enumerate() {
            let is_first = || pieces[..at].iter().all(is_preamble);
            if piece.is(WordRole::Dont) && is_first() {
                let wish = Cancellation::read(&Verb::default(), &pieces[at + 1..])
                    .filter(|it| !it.orders.is_empty());
                let wish = wish.map(|it| Instruction::Cancel(Cancellation { is_only_a_wish: true, ..it }));
                trials.extend(wish.map(|wish| sound(wish, &Verb::default())));
            }
            for verb in piece.verbs().filter(|verb| fits_its_place(verb, &pieces[..at])) {
                if !(verb.order.is(CANCEL) && verb.is_everyday) {
                    trials.extend(self.trials_with(verb, Some(at), pieces));
                } else if is_first() {
                    let cancel = Cancellation::read(verb, &pieces[at + 1..]).map(Instruction::Cancel);
                    trials.extend(cancel.map(|cancel| sound(cancel, verb)));
                }
            }
        }
        // A choice needs no verb, and nor does a purchase under its ship's name.
        let is_a_ship = |piece: &Piece| piece.meanings().any(|it| matches!(it, Meaning::Voyage(_)));
        if pieces.iter().flat_map(Piece::meanings).any(|it| matches!(it, Meaning::Choice(_))) {
            trials.extend(self.trials_with(&unsaid(OrderKind::Resolve.word()), None, pieces));
        } else if pieces.len() > 2 && is_a_ship(&pieces[0]) && pieces[1].is(WordRole::Colon) {
            trials.extend(self.trials_with(&unsaid(BUY), None, pieces));
        }
        // "I'd like a mill at Eastwatch, please" asks for it to be built.
        let asks_for = |pair: &[Piece]| pair[0].is(WordRole::Request) && pair[1].has_article;
        if pieces.windows(2).any(asks_for) && pieces.iter().any(|it| it.is(WordRole::Please)) {
            trials.extend(self.trials_with(&unsaid(OrderKind::Build.word()), None, pieces));
        }
        self.mark_rivals(&mut trials);
        trials
    }

    /// Marks the sound readings as incomplete if they differ from each other, so that none of them counts. If they
    /// differ in their givers, the giver that owns the order's hex is taken to be meant.
    fn mark_rivals(&self, trials: &mut Vec<TrialReading>) {
        let state = &self.speaker.known.state;
        let owns_its_hex = |trial: &TrialReading| match &trial.instruction {
            Some(Instruction::Give(Order { form, .. })) => form
                .filled
                .hex
                .and_then(|hex| state.map.get(hex)?.owner)
                .is_some_and(|it| form.giver == it.into()),
            _ => false,
        };
        if self.speaker.known.realms.len() > 1 && trials.iter().any(|it| it.is_sound() && owns_its_hex(it)) {
            trials.retain(owns_its_hex);
        }
        if trials.iter().filter(|it| it.is_sound()).count() < 2 {
            return;
        }
        let sound = trials.iter().filter(|it| it.is_sound()).filter_map(|it| it.instruction.as_ref());
        let mut lines: Vec<String> = sound.map(|it| format!("\"{}\"", self.speaker.spell(it))).collect();
        lines.sort();
        lines.dedup();
        if lines.len() > 1 {
            let gap = format!("could mean {}", joined(lines.iter().take(4), "or"));
            trials.iter_mut().filter(|it| it.is_sound()).for_each(|it| it.gaps.push(gap.clone()));
        }
    }

    /// Tries the pieces as the order that `verb` means, for each realm or corporation that could give it. `at` is the
    /// verb's place, if it was typed.
    pub fn trials_with(&self, verb: &Verb, at: Option<usize>, pieces: &[Piece]) -> Vec<TrialReading> {
        let is_a_purchase = verb.order.is(BUY) && verb.is_everyday;
        let kind =
            if is_a_purchase { None } else { OrderKind::parse(verb.order.key()).or(Some(OrderKind::Own)) };
        let can_give =
            |giver: &Owner| kind.map_or(matches!(giver, Owner::Corporation(_)), |it| it.can_be_for(*giver));
        let givers = self.speaker.held.iter().copied().filter(can_give);
        let mut trials: Vec<TrialReading> =
            givers.map(|giver| self.trial(kind, giver, verb, at, pieces)).collect();
        // A letter that names no writer is from the player's first realm, as it is on a form.
        if kind == Some(OrderKind::Message)
            && let Some(first) = trials.iter().position(TrialReading::is_sound)
        {
            trials = vec![trials.swap_remove(first)];
        }
        trials
    }

    /// Tries the pieces as one giver's order of one kind, or as a purchase if `kind` is `None`.
    fn trial(
        &self,
        kind: Option<OrderKind>,
        giver: Owner,
        verb: &Verb,
        at: Option<usize>,
        pieces: &[Piece],
    ) -> TrialReading {
        let speaker = self.speaker;
        let known = &speaker.known;
        let mut clause = Clause::new(known, giver, verb, self.line, pieces);
        let choice =
            pieces.iter().position(|piece| piece.meanings().any(|it| matches!(it, Meaning::Choice(_))));
        let before = at.or(choice).unwrap_or_else(|| pieces.iter().take_while(|it| is_preamble(it)).count());
        let mut misplaced = Vec::new();
        for (place, piece) in pieces.iter().enumerate() {
            let is_subject = piece.link == Link::Bare && (place < before || place == 0);
            let names_the_giver = speaker.holdings_named(piece).any(|named| named == giver);
            if Some(place) == at || is_subject && names_the_giver {
                clause.is_taken[place] = true;
            } else if is_subject
                && place < before
                && is_anothers_doing(&pieces[..before], place, kind, at.is_some())
            {
                clause.is_taken[place] = true;
                misplaced.push(place);
            }
        }
        let standing = (0..pieces.len()).filter(|&it| pieces[it].is(WordRole::Standing));
        let standing: Vec<usize> =
            standing.filter(|&it| [Link::Bare, Link::Called].contains(&pieces[it].link)).collect();
        standing.iter().for_each(|&place| clause.is_taken[place] = true);
        let repeats = !standing.is_empty();

        let instruction = match kind {
            Some(kind) => {
                let mut order =
                    Order::from_action(giver, kind.read_line(&mut clause), &known.state, &known.rules);
                order.form.repeats = repeats && kind.can_repeat();
                if repeats && !kind.can_repeat() {
                    clause.gap(format!("is to be repeated, but {} is given afresh each month", kind.word()));
                }
                Some(Instruction::Give(order))
            }
            None => {
                let (name, mut line) = purchases::read(&mut clause);
                line.repeats = repeats;
                speaker
                    .voyages
                    .iter()
                    .find(|(own, _)| *own == name)
                    .map(|&(_, voyage)| Instruction::Buy(voyage, line))
            }
        };
        let is_excused = |place: usize| {
            let piece = &pieces[place];
            let follows_its_doer = || {
                place > 0
                    && pieces[place - 1].meanings().any(|it| {
                        matches!(it, Meaning::Unit(_) | Meaning::Voyage(_) | Meaning::Corporation(_))
                    })
            };
            let leads_in = || {
                is_preamble(piece)
                    || piece.is_any(&[WordRole::Helper, WordRole::Asking])
                    || piece.is(WordRole::Must) && follows_its_doer()
                    || piece.is(WordRole::Passive) && verb.form == VerbForm::Past
                    || repeats && ["keep", "continue"].contains(&piece.key.as_str())
                    || piece
                        .verbs()
                        .any(|it| it.order == verb.order && it.adds.is_empty() && it.form != VerbForm::Past)
            };
            let is_for_the_giver = [Link::For, Link::Of, Link::Bare].contains(&piece.link)
                && speaker.holdings_named(piece).any(|it| it == giver);
            piece.is_idle() || is_for_the_giver || place < before && leads_in()
        };
        let unused = (0..pieces.len()).filter(|&place| !clause.is_taken[place] && !is_excused(place));
        let leftovers = unused.chain(misplaced).collect();
        let instruction = if clause.has_a_blank { None } else { instruction };
        TrialReading { instruction, gaps: clause.gaps, leftovers, verb: verb.clone() }
    }
}

fn sound(instruction: Instruction, verb: &Verb) -> TrialReading {
    TrialReading {
        instruction: Some(instruction),
        gaps: Vec::new(),
        leftovers: Vec::new(),
        verb: verb.clone(),
    }
}

/// Returns the verb for an order whose word was left out.
pub fn unsaid(order: &str) -> Verb {
    Verb { order: Name::new(order), is_everyday: true, ..Verb::default() }
}

fn is_standing(instruction: &Instruction) -> bool {
    match instruction {
        Instruction::Give(order) => order.form.repeats,
        Instruction::Buy(_, line) => line.repeats,
        _ => false,
    }
}

/// Puts the first verb of the clause `before` in front of a clause that has none, as in "… and a fort at 0505".
fn with_verb_from(pieces: &[Piece], before: &[Piece]) -> Vec<Piece> {
    let is_verb = |piece: &&Piece| piece.verbs().next().is_some() && !piece.is(WordRole::Opener);
    let stands_alone = |it: &Piece| {
        is_verb(&it)
            || it.is_any(&[WordRole::Done, WordRole::NoOrders, WordRole::StartAgain])
            || it.meanings().any(|it| matches!(it, Meaning::Choice(_)))
    };
    let shared = if pieces.iter().any(stands_alone) { None } else { before.iter().find(is_verb) };
    shared.into_iter().chain(pieces).cloned().collect()
}

/// Returns whether a form of a verb can give an order after the pieces `before` it. "Explores" needs a subject, and
/// "built" gives an order only as in "I'd like a mill built" or "Let a mill be built".
fn fits_its_place(verb: &Verb, before: &[Piece]) -> bool {
    let has_a_subject = before.last().is_some_and(|last| !is_preamble(last));
    match verb.form {
        VerbForm::Command | VerbForm::Continuous => true,
        VerbForm::ThirdPerson => {
            has_a_subject || before.iter().any(|piece| piece.is_any(&[WordRole::Helper, WordRole::Ruler]))
        }
        VerbForm::Past => {
            // In "The Riders shall be attacked", the unit is the victim and not the attacker.
            let is_hostile = verb.order.is("attack") || verb.order.is("resolve") || !verb.adds.is_empty();
            has_a_subject
                && !is_hostile
                && before.iter().any(|it| it.is_any(&[WordRole::Request, WordRole::Passive]))
        }
    }
}

/// Returns whether the piece at `place`, among those before the verb, makes the line tell of what another does. "Bo send
/// 100 gold" and "Goblins attack the Guard" are no orders. A number in front of the verb may only count the lines, and
/// "Good," may only be an exclamation.
fn is_anothers_doing(before: &[Piece], place: usize, kind: Option<OrderKind>, has_a_verb: bool) -> bool {
    let is_set_apart = before[place..].iter().any(Piece::is_separator)
        || before[..place].iter().any(|it| it.is(WordRole::Helper));
    !is_preamble(&before[place])
        && before[place].meanings().any(|meaning| match meaning {
            Meaning::Realm(_) | Meaning::Corporation(_) => {
                kind != Some(OrderKind::Message) || !before[..place].iter().any(|it| it.is(WordRole::Helper))
            }
            Meaning::Feature(..) => !is_set_apart,
            Meaning::Event(_) => !is_set_apart && has_a_verb,
            Meaning::Number(_) => before.len() == 1,
            Meaning::Quality(_) => is_set_apart,
            _ => false,
        })
}
