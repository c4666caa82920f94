//! Decides whether a line that isn't understood was meant as an order (O5, O6), and says what is wrong with it.

use super::instruction::{Instruction, Slip};
use super::parsing::{LineParser, MOST_PIECES, TrialReading, is_preamble, unsaid};
use super::word_tables::{BUY, CANCEL};
use crate::base::{Name, Word, joined, quoted, shortened};
use crate::game::turn::OrderKind;
use crate::game::turn::orders::common::{Closeness, Link, Meaning, Piece, Sense, Verb, VerbForm, WordRole};

/// Returns whether a piece is one of the game's own nouns. A person's name is not, nor is one word of a longer name.
pub(super) fn is_a_game_noun(piece: &Piece) -> bool {
    piece.senses.iter().any(|sense| match sense.meaning {
        Meaning::Hex(_) => piece.number().is_none() || piece.link != Link::Bare,
        Meaning::Unit(_)
        | Meaning::Feature(..)
        | Meaning::Voyage(_)
        | Meaning::Choice(_)
        | Meaning::Ware(_) => true,
        Meaning::Building(_) | Meaning::Troops(_) | Meaning::Field(_) | Meaning::Event(_) => true,
        Meaning::Term(term) => ["settlers", "mercenaries", "families", "rebels"].contains(&term),
        _ => ["settlers", "mercenaries", "families", "materials", "rebels"].contains(&piece.key.as_str()),
    })
}

/// Returns whether a piece shows that its sentence is a question, a memory, a wish or about someone else.
fn is_a_hedge(piece: &Piece) -> bool {
    let is_past = piece.verbs().next().is_some() && piece.verbs().all(|verb| verb.form == VerbForm::Past);
    is_past
        || piece.is_any(&[
            WordRole::Condition,
            WordRole::Hedge,
            WordRole::Copula,
            WordRole::Question,
            WordRole::Dont,
        ])
}

fn is_a_person(piece: &Piece) -> bool {
    piece.meanings().any(|meaning| matches!(meaning, Meaning::Addressee(_)))
}

impl LineParser<'_> {
    /// Returns the slip that a line is, or `None` if it is a remark. The line must not be wholly understood.
    pub fn slip(&self, pieces: &[Piece]) -> Option<Slip> {
        let sentences: Vec<&[Piece]> =
            pieces.split_inclusive(|it| it.is_any(&[WordRole::Stop, WordRole::QuestionMark])).collect();
        let mut causes = Vec::new();
        let mut offers = Vec::new();
        let mut is_meant = false;
        for sentence in sentences.iter().take(MOST_PIECES).filter(|it| !it.iter().all(Piece::is_idle)) {
            let sentence = &sentence[..sentence.len().min(MOST_PIECES)];
            let alone = if sentences.len() > 1 { self.understand(sentence) } else { None };
            match alone.filter(|found| found.iter().all(Instruction::changes_orders)) {
                Some(found) => {
                    is_meant = true;
                    offers.extend(found.iter().map(|it| self.speaker.spell(it)));
                }
                None => match self.slip_in(sentence) {
                    Some(slip) => {
                        causes.insert(0, slip.cause);
                        offers.extend(slip.offer);
                        is_meant = true;
                    }
                    None => {
                        causes.push(format!("it has other words beside the order: {}", self.quote(sentence)))
                    }
                },
            }
        }
        let cause = causes.into_iter().next().unwrap_or("its orders can't all be meant together".into());
        is_meant.then(|| Slip { cause, offer: (!offers.is_empty()).then(|| offers.join(". ")) })
    }

    fn quote(&self, pieces: &[Piece]) -> String {
        let span = pieces.first().zip(pieces.last()).map(|(first, last)| first.span.start..last.span.end);
        quoted(span.and_then(|span| self.line.get(span)).unwrap_or_default())
    }

    fn slip_in(&self, typed: &[Piece]) -> Option<Slip> {
        let first = typed.iter().position(|piece| {
            !is_preamble(piece) && (!piece.is(WordRole::Asking) || piece.is(WordRole::Question))
        })?;
        let is_hedged = is_a_hedge(&typed[first]) && !typed[first].is_any(&[WordRole::Retraction]);
        let has_a_lead = typed[first].senses.is_empty() || typed[first].verbs().next().is_some();
        let is_asked_for = |pair: &[Piece]| {
            pair[0].is(WordRole::Please) && pair[1].verbs().any(|it| it.form == VerbForm::Command)
        };
        let is_passive_plea =
            [WordRole::Passive, WordRole::Please].iter().all(|&role| typed.iter().any(|it| it.is(role)));
        let is_a_plea =
            (is_passive_plea || typed.windows(2).any(is_asked_for)) && typed.iter().any(is_a_game_noun);
        // Words after a name and a colon may be a letter, as in "Pigeon to Bo: …".
        let is_addressed =
            |pair: &[Piece]| pair[0].link == Link::To && is_a_person(&pair[0]) && pair[1].key == ":";
        if let Some(at) = typed.windows(2).take(6).position(is_addressed) {
            let offer = format!(
                "Tell {}{}",
                &self.line[typed[at].span.clone()],
                shortened(&self.line[typed[at + 1].span.start..], 200)
            );
            return Some(Slip {
                cause: "it may be a letter, but doesn't begin with Tell".into(),
                offer: Some(offer),
            });
        } else if is_a_plea && !typed.iter().any(|it| it.is_any(&[WordRole::Question, WordRole::Dont])) {
            let (pieces, misspelt) = self.respelt(typed);
            return Some(self.diagnose(&pieces, &misspelt));
        } else if is_hedged
            || !has_a_lead
                && !typed.iter().any(|it| {
                    is_a_game_noun(it)
                        || is_a_person(it)
                        || it.number().is_some()
                        || it.is(WordRole::Retraction)
                })
        {
            return None;
        }
        let (pieces, misspelt) = self.respelt(typed);
        if self.begins_like_an_order(&pieces, first, misspelt.contains(&first)) {
            return Some(self.diagnose(&pieces, &misspelt));
        } else if pieces.iter().any(is_a_hedge)
            || pieces.iter().any(|it| it.is(WordRole::QuestionMark))
            || is_a_person(&pieces[first]) && !pieces.get(first + 1).is_some_and(|it| it.is(WordRole::Colon))
        {
            return None;
        }
        let is_a_command = pieces[..=first]
            .iter()
            .any(|it| it.is_any(&[WordRole::Request, WordRole::Helper, WordRole::Please]));
        let is_in_the_game =
            |piece: &Piece| piece.verbs().any(|verb| !verb.is_everyday) && !piece.is(WordRole::Helper);
        if is_a_command && pieces.iter().any(|it| is_a_game_noun(it) || is_in_the_game(it)) {
            return Some(self.diagnose(&pieces, &misspelt));
        }
        // A whole order may follow a few words of small talk, or lack only its verb.
        let is_command = |at: &usize| pieces[*at].verbs().any(|verb| verb.form == VerbForm::Command);
        let gives_orders = |found: Vec<Instruction>| found.iter().all(Instruction::changes_orders);
        let has_an_order = |at: usize| {
            pieces.len() - at > 1
                && pieces[at + 1..].iter().any(|it| !it.is_idle())
                && self.understand(&pieces[at..]).is_some_and(gives_orders)
        };
        if (first..pieces.len()).filter(is_command).take(3).any(has_an_order) {
            return Some(self.diagnose(&pieces, &misspelt));
        }
        self.without_a_verb(&pieces)
    }

    /// Gives each unknown word the senses of the name that it is nearest to, and lists the places of those words.
    fn respelt(&self, typed: &[Piece]) -> (Vec<Piece>, Vec<usize>) {
        let mut pieces = typed.to_vec();
        let mut misspelt = Vec::new();
        let is_unknown =
            |piece: &Piece| piece.senses.is_empty() && !piece.is_quoted && piece.link != Link::Called;
        for at in (0..typed.len()).filter(|&at| is_unknown(&typed[at])).take(6) {
            let vocabulary = &self.speaker.vocabulary;
            let is_one_name = |other: &&Piece| {
                other.link == Link::Bare && other.senses.iter().all(|it| it.closeness == Closeness::Partial)
            };
            let with_next = typed
                .get(at + 1)
                .filter(is_one_name)
                .and_then(|it| vocabulary.nearest(&format!("{}{}", typed[at].key, it.key)));
            let Some(senses) = with_next.or_else(|| vocabulary.nearest(&typed[at].key)) else { continue };
            if with_next.is_some() {
                pieces[at + 1].senses = vec![Sense::new(Meaning::Role(WordRole::Filler), Name::default())];
            }
            if pieces[at].senses.is_empty() {
                pieces[at].senses = senses.into();
                misspelt.push(at);
            }
        }
        (pieces, misspelt)
    }

    /// Returns whether the sentence's first word that matters, at `first`, is an order's word used as a command.
    fn begins_like_an_order(&self, pieces: &[Piece], first: usize, is_misspelt: bool) -> bool {
        let is_own_subject = |piece: &Piece| {
            let is_addressed = piece
                .meanings()
                .any(|it| matches!(it, Meaning::Unit(_) | Meaning::Voyage(_) | Meaning::Hex(_)));
            is_addressed
                || piece.is(WordRole::Standing)
                || self.speaker.holdings_named(piece).next().is_some()
        };
        let is_event = pieces[first].meanings().any(|it| matches!(it, Meaning::Event(_)));
        let after_first = pieces.get(first + 1);
        let is_choice = pieces[first].meanings().any(|it| matches!(it, Meaning::Choice(_)));
        if is_choice && !pieces.iter().any(|it| it.is(WordRole::Copula))
            || is_event && after_first.is_some_and(|it| it.is(WordRole::Colon))
        {
            return true;
        } else if pieces[first].is(WordRole::Retraction) && pieces[first].key.ends_with("that") {
            return pieces[first + 1..].iter().all(Piece::is_idle);
        }
        let leads_in = |piece: &Piece| {
            is_preamble(piece) || is_own_subject(piece) || piece.is_any(&[WordRole::Must, WordRole::Helper])
        };
        let is_verb = |piece: &Piece| {
            piece.verbs().any(|it| matches!(it.form, VerbForm::Command | VerbForm::Continuous))
        };
        let Some(at) = (first..pieces.len()).find(|&at| is_verb(&pieces[at]) || !leads_in(&pieces[at]))
        else {
            return false;
        };
        let rest = &pieces[at + 1..];
        let is_command = pieces[at].verbs().any(|verb| verb.form == VerbForm::Command);
        // In "March was a bad month" and "Building a mill was a mistake", the verb is the sentence's subject.
        let before_any_condition = rest.iter().take_while(|it| !it.is(WordRole::Condition));
        let is_a_noun = before_any_condition
            .take(if is_command { 3 } else { MOST_PIECES })
            .any(|it| it.is(WordRole::Copula));
        if !is_verb(&pieces[at]) || is_a_noun || !is_command && rest.iter().any(is_a_hedge) {
            return false;
        }
        let is_the_games = |verb: &Verb| verb.form == VerbForm::Command && !verb.is_everyday;
        let is_strong = pieces[at].verbs().any(is_the_games) && !is_misspelt;
        let is_asked_for = pieces[..at].iter().any(|it| it.is_any(&[WordRole::Please, WordRole::Request]));
        let is_to_someone = |verb: &Verb| {
            [OrderKind::Message, OrderKind::Accept, OrderKind::Declare]
                .iter()
                .any(|it| verb.order.is(it.word()))
        };
        let is_other = |it: &Piece| is_a_person(it) && self.speaker.holdings_named(it).next().is_none();
        let has_an_object = rest.iter().any(|it| it.number().is_some() || is_other(it));
        let unknown = rest.iter().filter(|it| it.senses.is_empty()).count();
        let is_a_letter = pieces[at].verbs().any(|it| it.order.is("message"))
            && rest.iter().take(3).skip(1).any(|it| it.is(WordRole::Colon));
        let is_a_cancel =
            pieces[at].verbs().any(|it| it.order.is(CANCEL) && it.adds.is_empty()) && unknown == 0;
        pieces.iter().any(is_a_game_noun)
            || is_a_letter
            || is_a_cancel
            || pieces[at].verbs().any(is_to_someone) && rest.iter().any(is_other)
            || pieces[at].verbs().any(is_the_games) && has_an_object
            || is_command && has_an_object && unknown == 0
            || is_strong && (unknown <= 2 || is_asked_for)
    }

    /// Finds the order that the pieces would give with a verb in front, such as "Mill at Eastwatch".
    fn without_a_verb(&self, pieces: &[Piece]) -> Option<Slip> {
        use OrderKind::{Build, Declare, March, Recruit, Research, Resolve, Route, Send};
        let known: Vec<Piece> = pieces
            .iter()
            .filter(|it| {
                !it.senses.is_empty()
                    || it.link == Link::Called
                    || ["war", "peace", "alliance"].contains(&it.key.as_str())
            })
            .cloned()
            .collect();
        if pieces.len() - known.len() > 2 || known.iter().filter(|it| !is_preamble(it)).count() < 2 {
            return None;
        }
        let orders = [Build, Recruit, March, Send, Research, Declare, Resolve, Route]
            .map(Word::word)
            .into_iter()
            .chain([BUY]);
        let mut trials = orders.flat_map(|order| self.trials_with(&unsaid(order), None, &known));
        let instruction = trials.find(TrialReading::is_sound)?.instruction?;
        Some(Slip {
            cause: "it has no word for the order, such as Build or March".into(),
            offer: Some(self.speaker.spell(&instruction)),
        })
    }

    /// Says what is wrong with a sentence that was meant as an order, and what it probably should have been.
    fn diagnose(&self, pieces: &[Piece], misspelt: &[usize]) -> Slip {
        let condition = pieces
            .iter()
            .position(|it| it.is_any(&[WordRole::Condition, WordRole::Hedge]) && !it.is(WordRole::Must));
        let is_kept = |piece: &&Piece| !piece.is_any(&[WordRole::QuestionMark, WordRole::Asking]);
        let plain: Vec<Piece> =
            pieces[..condition.unwrap_or(pieces.len())].iter().filter(is_kept).cloned().collect();
        let whole = self.understand(&plain).filter(|found| found.iter().all(Instruction::changes_orders));
        let mut trials = self.trials(&plain);
        for meaning in pieces.iter().flat_map(Piece::meanings) {
            match meaning {
                Meaning::Event(_) => {
                    trials.extend(self.trials_with(&unsaid(OrderKind::Resolve.word()), None, &plain))
                }
                Meaning::Building(_) => {
                    trials.extend(self.trials_with(&unsaid(OrderKind::Build.word()), None, &plain))
                }
                _ => {}
            }
        }
        let names_an_event =
            pieces.iter().flat_map(Piece::meanings).any(|it| matches!(it, Meaning::Event(_)));
        let rank = |trial: &TrialReading| {
            let misused = trial.leftovers.iter().filter(|&&at| !plain[at].senses.is_empty()).count();
            // Many verbs can answer an event, but such a line is seldom meant as an answer if it names none.
            let is_unlikely = trial.verb.order.is("resolve") && trial.verb.is_everyday && !names_an_event;
            (is_unlikely, misused + trial.leftovers.len() + trial.gaps.len(), trial.verb.is_everyday)
        };
        let best = if whole.is_some() { None } else { trials.into_iter().min_by_key(rank) };

        let mut causes: Vec<String> = Vec::new();
        let is_used =
            |at: &usize| best.as_ref().is_none_or(|best| !best.leftovers.contains(at)) && *at < plain.len();
        let typos =
            joined(misspelt.iter().filter(|at| is_used(at)).map(|&at| self.quote(&pieces[at..=at])), "and");
        causes.extend((!typos.is_empty()).then(|| format!("has {typos}, which may be misspelt")));
        if let Some(at) = condition {
            let rest = self.quote(&pieces[at..]);
            causes.push(format!("has {rest}, which may mean that it is not to be done now"));
        }
        let mut offer =
            whole.map(|found| found.iter().map(|it| self.speaker.spell(it)).collect::<Vec<_>>().join(". "));
        if let Some(TrialReading { instruction, gaps, leftovers, .. }) = best {
            let is_a_letter =
                matches!(&instruction, Some(Instruction::Give(it)) if it.form.kind == OrderKind::Message);
            let runs = leftovers.chunk_by(|one, next| one + 1 == *next);
            let unused: Vec<String> =
                runs.take(3).map(|run| self.quote(&plain[run[0]..=run[run.len() - 1]])).collect();
            offer = instruction.map(|it| self.speaker.spell(&it));
            if is_a_letter {
                causes = vec!["has no colon between the name and the letter".into()];
                let start = leftovers
                    .first()
                    .map(|&at| plain[at].span.start)
                    .or(condition.map(|at| pieces[at].span.start));
                offer =
                    offer.map(|head| head + &shortened(start.map_or("…", |start| &self.line[start..]), 200));
            } else {
                causes.extend(
                    (!unused.is_empty())
                        .then(|| format!("has {}, which can't be understood there", joined(unused, "and"))),
                );
                causes.extend(gaps);
                // A line that leaves out an amount or what it counts may mean something quite different.
                let is_weighty = |it: &Meaning| matches!(it, Meaning::Number(_) | Meaning::Ware(_));
                if leftovers.iter().any(|&at| plain[at].meanings().any(is_weighty) || plain[at].key == "more")
                {
                    offer = None;
                }
            }
        }
        if causes.is_empty() {
            let is_a_question =
                pieces.iter().any(|it| it.is_any(&[WordRole::QuestionMark, WordRole::Asking]));
            let is_a_purchase = pieces.iter().flat_map(Piece::verbs).any(|it| it.order.is(BUY));
            let cause = if offer.is_some() && is_a_question {
                "is a question, and may not be meant as an order"
            } else if offer.is_some() {
                "may not be meant as an order"
            } else if self.speaker.known.realms.is_empty() {
                "is no order that can be given without a realm"
            } else if is_a_purchase && self.speaker.known.own_corporations.is_empty() {
                "is a purchase, and you have no ship"
            } else {
                "doesn't say which order it is about"
            };
            causes.push(cause.into());
        }
        Slip { cause: format!("it {}", causes[..causes.len().min(2)].join(", and it ")), offer }
    }
}
