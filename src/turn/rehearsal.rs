//! Looking ahead with the engine itself, on dice that give nothing away.
//!
//! The month is played twice, with every hidden roll falling well and then badly. What goes
//! wrong both times will; what goes wrong once may. Events that dice decide and attacks on
//! rebels count only in the lucky month, and other expeditions in neither.

use crate::base::{List, RealmId, Stocks};
use crate::rules::{Rules};
use crate::state::{Phase, Realm, State};
use super::{MONTH, Resolution, Step, Turn, events, expeditions, new_events, play, projects, warnings};
use super::agenda::{Accounts};
use super::log::{Teller};
use super::rolls::{Chance, StandIn};
use super::warnings::{Remark};

pub struct Rehearsal {
    /// With no luck: no purchase made this month is counted on.
    pub accounts: List<RealmId, Accounts>,
    /// Each realm's stocks at the end of that month.
    pub closing: List<RealmId, Stocks>,
    pub remarks: Vec<Remark>,
}

pub fn rehearse(state: &State, rules: &Rules, seed: &str) -> Rehearsal {
    let month = |state: &mut State, is_lucky, rolls_growth| -> Resolution {
        play(
            state,
            rules,
            Chance::rehearsed(seed, StandIn { is_lucky, rolls_growth }),
            foreseeable(is_lucky),
            true,
        )
    };
    let teller = Teller::foreseeing(state, rules);
    let mut runs = [true, false].map(|is_lucky| {
        let mut state = state.in_play();
        let this_month = month(&mut state, is_lucky, true);
        let closing = state.realms.map(Realm::stocks);
        (this_month, closing, month(&mut state, is_lucky, false))
    });
    let [(lucky, _, lucky_next), (unlucky, closing, unlucky_next)] = &mut runs;
    Rehearsal {
        remarks: warnings::ahead([lucky, unlucky], [lucky_next, unlucky_next], &teller),
        accounts: std::mem::take(&mut unlucky.accounts),
        closing: std::mem::take(closing),
    }
}

fn foreseeable(is_lucky: bool) -> impl Iterator<Item = Step> {
    MONTH.into_iter().filter_map(move |(phase, run)| match phase {
        Phase::Events if is_lucky => Some((phase, events::open_only as fn(&mut Turn))),
        Phase::Events => Some((phase, events::ruled_only)),
        Phase::Expeditions if is_lucky => Some((phase, expeditions::retake_only)),
        Phase::Expeditions | Phase::Morale => None,
        Phase::Projects => Some((phase, projects::build_only)),
        Phase::NewEvents => Some((phase, new_events::weigh_only)),
        _ => Some((phase, run)),
    })
}
