//! Lists the phases of a month, and plays them in order.

use super::{
    arrivals, best_work, dispatch, each_month, events, expeditions, growth, morale, new_events,
    order_execution, production, projects, timers, upkeep,
};
use crate::base::{Hex, List, RealmId};
use crate::game::rules::Rules;
use crate::game::state::{Diplomacy, Ledger, Phase, State};
use crate::game::turn::context::Turn;
use crate::game::turn::context::agenda::{Accounts, Agenda, Gathered, HexMarks};
use crate::game::turn::context::roller::{DiceSource, EnteredUse, Roller};
use crate::game::turn::log::LogEntry;
use crate::game::turn::mechanics::{banditry, levies, wild};
use crate::game::turn::submission::Submission;
use crate::game::turn::war;

pub type PhaseStep = (Phase, fn(&mut Turn, &Submission));

/// The phases of a month in the order in which they are played, each with the function that runs it (G1).
pub const MONTH: [PhaseStep; 14] = [
    (Phase::Calendar, |turn, _| each_month::begin(turn)),
    (Phase::Dispatch, |turn, submission| {
        order_execution::before_sailing(turn, submission);
        dispatch::run(turn);
    }),
    (Phase::Arrivals, |turn, _| arrivals::run(turn)),
    (Phase::Orders, order_execution::run),
    (Phase::Events, |turn, _| events::run(turn)),
    (Phase::Expeditions, |turn, _| expeditions::run(turn)),
    (Phase::War, |turn, _| war::run(turn)),
    (Phase::Production, |turn, submission| {
        levies::lose_families(turn);
        turn.state.realms.ids().for_each(|realm| each_month::work(turn, realm));
        for realm in turn.state.realms.ids() {
            let labour = best_work::assign(turn, realm, submission.orders_of(realm.into()));
            production::run(turn, realm, labour);
        }
    }),
    (Phase::Upkeep, |turn, _| {
        upkeep::run(turn);
        banditry::steal_tax(turn);
        wild::raid_and_grow(turn);
    }),
    (Phase::Projects, |turn, _| projects::run(turn)),
    (Phase::Growth, |turn, _| growth::run(turn)),
    (Phase::Morale, |turn, _| morale::run(turn)),
    (Phase::NewEvents, |turn, _| new_events::run(turn)),
    (Phase::Timers, |turn, _| timers::run(turn)),
];

/// The results of a month that has been played, as data that is not yet put into words.
pub struct Resolution {
    pub entries: Vec<LogEntry>,
    pub ledger: Ledger,
    pub entered: Vec<EnteredUse>,
    pub accounts: List<RealmId, Accounts>,
    /// The hexes that changed hands, each with its old owner, in sorted order.
    pub lost_hexes: Vec<(RealmId, Hex)>,
}

/// Plays the month and leaves `state` at the start of the next, with the standing orders in `submission`.
pub fn advance(
    state: &mut State,
    submission: &mut Submission,
    rules: &Rules,
    chance: DiceSource,
) -> Resolution {
    play(state, submission, rules, chance, MONTH.into_iter(), true)
}

/// Plays a month as [`advance`] does, but keeps no Log or Ledger, which would take a third of a forecast's time.
pub fn advance_unrecorded(
    state: &mut State,
    submission: &mut Submission,
    rules: &Rules,
    chance: DiceSource,
) -> List<RealmId, Accounts> {
    play(state, submission, rules, chance, MONTH.into_iter(), false).accounts
}

/// Plays the given phases as one month. A rehearsal passes cut-down phases in place of [`MONTH`].
pub fn play(
    state: &mut State,
    submission: &mut Submission,
    rules: &Rules,
    chance: DiceSource,
    steps: impl Iterator<Item = PhaseStep>,
    keeps_records: bool,
) -> Resolution {
    let mut turn = Turn {
        diplomacy: Diplomacy::new(state, &rules.settings),
        agendas: state.realms.ids().map(|realm| Agenda::new(state, realm)).collect(),
        accounts: state.realms.map(|_| Accounts::default()),
        marks: HexMarks::at_start(state),
        roller: Roller::new(chance, state.month, &submission.entered_rolls),
        unreadable: &submission.unreadable,
        gathered: Gathered::default(),
        phase: Phase::Calendar,
        keeps_records,
        entries: Vec::new(),
        ledger: Ledger::new(keeps_records),
        next_months_effects: Vec::new(),
        lost_hexes: Vec::new(),
        buildings_gained: Default::default(),
        lands_before_orders: Default::default(),
        state,
        rules,
    };
    war::record_known_ground(&mut turn, submission.marching_realms());
    for (phase, run) in steps {
        turn.phase = phase;
        run(&mut turn, submission);
        turn.finish_consequences();
    }
    let Turn { entries, ledger, roller, accounts, mut lost_hexes, agendas, .. } = turn;
    lost_hexes.sort();
    let entered = roller.entered;
    submission.keep_standing_orders(&lost_hexes);
    submission.keep_marching(&agendas, state, rules);
    submission.end_orders_of_lost_units(state);
    submission.clear_skips();
    Resolution { entries, ledger, entered, accounts, lost_hexes }
}
