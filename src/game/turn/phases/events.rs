//! Runs the events phase, which resolves events (V1, V2, V4), orders that are rolled for (K2) and adventures (O1).

use super::order_execution::copy_lands;
use crate::base::{Exact, MOST, Name, RealmId, RowId};
use crate::game::dice::{Dice, RollName};
use crate::game::rules::{EventChoice, EventStory, EventTable};
use crate::game::state::{Event, EventOutcome, Ruled};
use crate::game::turn::context::Turn;
use crate::game::turn::context::agenda::{Answer, Attempt};
use crate::game::turn::context::roller::Throw;
use crate::game::turn::log::{At, EventNews, EventOdds, Grievance, RollTarget};
use crate::game::turn::mechanics::consequences::{Cause, CauseKind};

pub fn run(turn: &mut Turn) {
    copy_attempted_lands(turn);
    for realm in turn.state.realms.ids() {
        settle(turn, realm, Event::is_due);
        attempt_all(turn, realm);
        if let Some(source) = turn.agendas[realm].adventure {
            adventure(turn, realm, source);
        }
    }
    turn.lands_before_orders.clear();
}

/// Runs the phase without adventures, whose draws are secret. A rehearsal uses this for its lucky run.
pub fn open_only(turn: &mut Turn) {
    copy_attempted_lands(turn);
    for realm in turn.state.realms.ids() {
        settle(turn, realm, Event::is_due);
        attempt_all(turn, realm);
    }
    turn.lands_before_orders.clear();
}

/// Resolves only the events whose Outcome the referee has typed. A rehearsal uses this for its unlucky run.
pub fn ruled_only(turn: &mut Turn) {
    for realm in turn.state.realms.ids() {
        settle(turn, realm, |event| event.is_due() && event.ruled.is_some());
    }
}

/// Copies the hexes of the orders that are about to be rolled for, so that no realm's roll comes before another's (K3).
fn copy_attempted_lands(turn: &mut Turn) {
    let agendas = turn.agendas.entries();
    let attempts = agendas.flat_map(|(realm, agenda)| agenda.attempts.iter().map(move |it| (realm, it.hex)));
    turn.lands_before_orders = copy_lands(turn, attempts);
}

fn settle(turn: &mut Turn, realm: RealmId, is_due: fn(&Event) -> bool) {
    let answers = std::mem::take(&mut turn.agendas[realm].answers);
    let realm_state = &mut turn.state.realms[realm];
    let capital = realm_state.capital;
    let mut due: Vec<Event> = realm_state.events.extract_if(.., |event| is_due(event)).collect();
    due.sort_by(|a, b| (a.hex.or(capital), &a.id).cmp(&(b.hex.or(capital), &b.id)));
    for event in due {
        let answers: Vec<&Answer> = answers.iter().filter(|answer| answer.event == event.id).collect();
        let at = At::for_owner(realm).from(answers.first().map_or(RowId::NEW, |answer| answer.source));
        if event.referee_decides {
            resolve(turn, realm, At { hex: event.hex, ..at }, &event, &answers, CauseKind::Attempt);
            continue;
        }
        // An event that the referee typed was never drawn, so its title has not been remembered yet (V6).
        if let Some(title) = event.title.as_ref().filter(|title| !turn.has_had(realm, title)) {
            turn.remember_event(realm, title);
        }
        resolve(turn, realm, At { hex: event.hex.or(capital), ..at }, &event, &answers, CauseKind::Once);
    }
}

fn attempt_all(turn: &mut Turn, realm: RealmId) {
    for Attempt { source, kind, hex, unit, times } in std::mem::take(&mut turn.agendas[realm].attempts) {
        let kind = &turn.rules.order_types[kind];
        let event = Event {
            id: hex.map_or(kind.name.clone(), |hex| Name::new(&format!("{} {}", kind.name, turn.label(hex)))),
            title: Some(kind.name.clone()),
            story: EventStory {
                difficulty: kind.difficulty,
                endings: kind.endings.clone(),
                ..EventStory::default()
            },
            ..Event::default()
        };
        let at = At { hex, ..At::for_owner(realm).from(source) };
        let answer = Answer { source, unit, ..Answer::default() };
        (0..times).for_each(|_| resolve(turn, realm, at, &event, &[&answer], CauseKind::Attempt));
    }
}

fn adventure(turn: &mut Turn, realm: RealmId, source: RowId) {
    let at = At::for_owner(realm).from(source);
    let Some(card) = turn.draw_card(realm, at, EventTable::Adventure) else {
        return turn.tell(at, EventNews::NoAdventure);
    };
    let event = turn.new_event(realm, &card.table, None, &card.title, &card.story);
    turn.tell(at, EventNews::Adventure { title: card.title.clone(), text: card.story.text.clone() });
    resolve(turn, realm, at, &event, &[&Answer { source, ..Answer::default() }], CauseKind::Adventure);
}

fn resolve(turn: &mut Turn, realm: RealmId, at: At, event: &Event, answers: &[&Answer], manner: CauseKind) {
    let title = event.heading().clone();
    let chosen = answers.iter().find_map(|answer| answer.choice.as_ref());
    let choice = chosen.and_then(|name| turn.rules.choices_for(&title).find(|choice| choice.name == *name));
    let outcome = match event.ruled {
        Some(Ruled::Good) => EventOutcome::Good,
        Some(Ruled::Neutral) => EventOutcome::Neutral,
        Some(Ruled::Bad) => EventOutcome::Bad,
        Some(Ruled::Wait) | None => roll_outcome(turn, realm, at, event, answers, choice),
    };
    let replaced = choice.map(|choice| choice.endings.over(&event.story.endings));
    let endings = replaced.as_ref().unwrap_or(&event.story.endings);
    let (told, consequences) = match outcome {
        EventOutcome::Good => (Some(&endings.good_text), Some(&endings.if_good)),
        EventOutcome::Neutral => (None, None),
        EventOutcome::Bad => (Some(&endings.bad_text), Some(&endings.if_bad)),
    };
    let text = match told {
        Some(told) if event.outcome_text.is_empty() => told.clone(),
        _ => event.outcome_text.clone(),
    };
    turn.tell(at, EventNews::Resolved { title: title.clone(), outcome, text });
    if let Some(consequences) = consequences {
        let unit = answers.iter().find_map(|answer| answer.unit.clone());
        let stakes = event.stakes.unwrap_or(1);
        let cause =
            Cause { id: event.id.clone(), row: event.row, unit, stakes, ..Cause::named(&title, manner) };
        turn.follow(realm, at, &cause, consequences);
    }
    if let Some(hex) = at.hex.filter(|&hex| manner == CauseKind::Once && turn.state.controls(realm, hex)) {
        let marks = turn.mark(hex);
        marks.is_blemished |= outcome != EventOutcome::Good;
        if outcome == EventOutcome::Bad {
            marks.bad_events += 1;
            marks.grievances.push(Grievance::BadEvent(title));
        }
    }
}

fn roll_outcome(
    turn: &mut Turn,
    realm: RealmId,
    at: At,
    event: &Event,
    answers: &[&Answer],
    choice: Option<&EventChoice>,
) -> EventOutcome {
    let settings = &turn.rules.settings;
    let gold: Exact = answers.iter().map(|answer| Exact::from(answer.gold)).sum();
    let odds = EventOdds {
        difficulty: event.story.difficulty.unwrap_or(settings.default_difficulty),
        rating: turn.state.realms[realm].morale_rating(),
        answer: if answers.is_empty() { 0 } else { settings.answer_bonus },
        gold: (gold / settings.gold_per_point / event.price_factor(settings))
            .floor()
            .min(settings.most_points_from_gold.unwrap_or(MOST)),
        troops: if answers.iter().any(|answer| answer.unit.is_some()) { settings.troops_bonus } else { 0 },
        choice: choice.map_or(0, |choice| choice.bonus),
    };
    let throw = Throw::new(at, RollName::EventOutcome, event.id.as_str(), Dice::D20);
    let roll = turn.throw(Throw { high_is_good: true, ..throw.against(RollTarget::Event(odds)) });
    let outcome = match odds.needed() - roll.result {
        _ if roll.result == 1 && settings.natural_1_is_bad => EventOutcome::Bad,
        short if short <= 0 => EventOutcome::Good,
        short if short <= settings.neutral_margin => EventOutcome::Neutral,
        _ => EventOutcome::Bad,
    };
    turn.tell_roll(at, roll, EventNews::Weighed { title: event.heading().clone(), outcome });
    outcome
}
