//! V1, V2. Open events are resolved, and so is an adventure (O1).

use super::agenda::Answer;
use super::consequences::Cause;
use super::log::{At, EventNews, EventOdds, Grievance, Target};
use super::roller::Throw;
use super::under_way::Turn;
use crate::base::{Exact, RealmId, RowId};
use crate::dice::{Dice, RollName};
use crate::rules::EventTable;
use crate::state::{Event, Outcome, Ruled};

pub fn run(turn: &mut Turn) {
    for realm in turn.state.realms.ids() {
        settle(turn, realm, Event::is_open);
        if let Some(source) = turn.agendas[realm].adventure {
            adventure(turn, realm, source);
        }
    }
}

/// The part of the phase that draws nothing.
pub fn open_only(turn: &mut Turn) {
    turn.state.realms.ids().for_each(|realm| settle(turn, realm, Event::is_open));
}

/// The part whose outcomes the referee has typed.
pub fn ruled_only(turn: &mut Turn) {
    turn.state
        .realms
        .ids()
        .for_each(|realm| settle(turn, realm, |event| event.is_open() && event.ruled.is_some()));
}

fn settle(turn: &mut Turn, realm: RealmId, is_due: fn(&Event) -> bool) {
    let answers = std::mem::take(&mut turn.agendas[realm].answers);
    let books = &mut turn.state.realms[realm];
    let capital = books.capital;
    let mut due: Vec<Event> = books.events.extract_if(.., |event| is_due(event)).collect();
    due.sort_by(|a, b| (a.hex.or(capital), &a.id).cmp(&(b.hex.or(capital), &b.id)));
    for event in due {
        let answers: Vec<&Answer> = answers.iter().filter(|answer| answer.event == event.id).collect();
        let source = answers.first().map_or(RowId::NEW, |answer| answer.source);
        let at = At { hex: event.hex.or(capital), ..At::of(realm).from(source) };
        resolve(turn, realm, at, &event, &answers, true);
    }
}

fn adventure(turn: &mut Turn, realm: RealmId, source: RowId) {
    let at = At::of(realm).from(source);
    let Some(card) = turn.draw_card(at, EventTable::Adventure) else {
        return turn.tell(at, EventNews::NoAdventure);
    };
    let event = turn.event_from(realm, card, None);
    turn.tell(at, EventNews::Adventure { title: card.title.clone(), text: card.story.text.clone() });
    let answer = Answer { source, event: event.id.clone(), gold: 0, with_troops: false };
    resolve(turn, realm, at, &event, &[&answer], false);
}

fn resolve(turn: &mut Turn, realm: RealmId, at: At, event: &Event, answers: &[&Answer], sways_morale: bool) {
    let outcome = match event.ruled {
        Some(Ruled::Good) => Outcome::Good,
        Some(Ruled::Neutral) => Outcome::Neutral,
        Some(Ruled::Bad) => Outcome::Bad,
        Some(Ruled::Wait) | None => roll_outcome(turn, realm, at, event, answers),
    };
    let (story, title) = (&event.story, event.heading().clone());
    let (told, consequences) = match outcome {
        Outcome::Good => (Some(&story.good_text), Some(&story.if_good)),
        Outcome::Neutral => (None, None),
        Outcome::Bad => (Some(&story.bad_text), Some(&story.if_bad)),
    };
    let text = told.filter(|_| event.outcome_text.is_empty()).unwrap_or(&event.outcome_text).clone();
    turn.tell(at, EventNews::Resolved { title: title.clone(), outcome, text });
    if let Some(consequences) = consequences {
        turn.follow(
            realm,
            at,
            &Cause { id: event.id.clone(), title: title.clone(), row: event.row, sways_morale },
            consequences,
        );
    }
    if let Some(hex) = at.hex.filter(|&hex| sways_morale && turn.state.controls(realm, hex)) {
        let marks = turn.mark(hex);
        marks.is_blemished |= outcome != Outcome::Good;
        if outcome == Outcome::Bad {
            marks.bad_events += 1;
            marks.grievances.push(Grievance::BadEvent(title));
        }
    }
}

fn roll_outcome(turn: &mut Turn, realm: RealmId, at: At, event: &Event, answers: &[&Answer]) -> Outcome {
    let settings = &turn.rules.settings;
    let gold: Exact = answers.iter().map(|answer| Exact::of(answer.gold)).sum();
    let odds = EventOdds {
        difficulty: event.story.difficulty.unwrap_or(settings.default_difficulty),
        rating: turn.state.realms[realm].morale_rating(),
        answer: if answers.is_empty() { 0 } else { settings.answer_bonus },
        gold: (gold / settings.gold_per_point).floor(),
        troops: if answers.iter().any(|answer| answer.with_troops) { settings.troops_bonus } else { 0 },
    };
    let throw = Throw::new(at, RollName::EventOutcome, event.id.as_str(), Dice::D20);
    let roll = turn.throw(Throw { high_is_good: true, ..throw.against(Target::Event(odds)) });
    let outcome = match odds.needed() - roll.result {
        short if short <= 0 => Outcome::Good,
        short if short <= settings.neutral_margin => Outcome::Neutral,
        _ => Outcome::Bad,
    };
    turn.tell_roll(at, roll, EventNews::Weighed { title: event.heading().clone(), outcome });
    outcome
}
