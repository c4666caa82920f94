//! Foresees a month by running the engine itself on dice that give nothing away.
//!
//! The month is played twice, with every hidden roll falling well and then badly. What goes wrong both times is
//! reported as certain, and what goes wrong once as possible. Events that dice decide and attacks on rebels count only
//! in the lucky run, and other expeditions in neither. Forces march over the ground as their realm knows it, and meet
//! nobody.

use std::collections::HashSet;

use super::remarks::{Concern, Remark};
use super::warnings;
use crate::base::{List, Owner, RealmId, RowId, Stocks};
use crate::game::rules::Rules;
use crate::game::state::{Phase, Realm, State};
use crate::game::turn::context::Turn;
use crate::game::turn::context::agenda::Accounts;
use crate::game::turn::context::roller::{DiceSource, RehearsalDice};
use crate::game::turn::log::LogContext;
use crate::game::turn::mechanics::{banditry, odds};
use crate::game::turn::phases::sequence::{MONTH, PhaseStep, Resolution, play};
use crate::game::turn::phases::{events, expeditions, new_events, projects, upkeep};
use crate::game::turn::submission::Submission;
use crate::game::turn::war;

/// What comes of playing the month ahead on dice that give nothing away.
pub struct Rehearsal {
    /// Each realm's figures in the unlucky run, so they don't count on any purchase that is made this month.
    pub accounts: List<RealmId, Accounts>,
    /// Each realm's stocks at the end of the month, in the unlucky run.
    pub closing: List<RealmId, Stocks>,
    pub remarks: Vec<Remark>,
}

pub fn rehearse(state: &State, submission: &Submission, rules: &Rules, seed: &str) -> Rehearsal {
    let month = |state: &mut State, submission: &mut Submission, is_lucky, rolls_growth| -> Resolution {
        let chance = DiceSource::rehearsed(seed, RehearsalDice { is_lucky, rolls_growth });
        play(state, submission, rules, chance, foreseeable(is_lucky), true)
    };
    let log_context = LogContext::foreseeing(state, rules);
    let stewarded: HashSet<Owner> = submission.stand_ins.iter().map(|it| it.owner).collect();
    let mut runs = [true, false].map(|is_lucky| {
        let mut state = submission.state_to_play_ahead(state, rules);
        let mut submission = submission.clone();
        let this_month = month(&mut state, &mut submission, is_lucky, true);
        let closing = state.realms.map(Realm::stocks);
        let mut next_month = month(&mut state, &mut submission, is_lucky, false);
        // A steward gives new orders each month, so next month's warnings don't apply to those that it plays.
        next_month.entries.retain(|entry| entry.at.owner.is_none_or(|owner| !stewarded.contains(&owner)));
        (this_month, closing, next_month)
    });
    let [(lucky, _, lucky_next), (unlucky, closing, unlucky_next)] = &mut runs;
    let mut remarks = warnings::for_rehearsal([lucky, unlucky], [lucky_next, unlucky_next], &log_context);
    let standing = submission.orders().iter().filter(|order| order.form.repeats);
    let standing: HashSet<RowId> = standing.map(|order| order.form.row).collect();
    remarks.retain(|remark| remark.concern != Concern::MarchUnfinished || !standing.contains(&remark.row));
    // A Ruling for all realms may well find nothing to act on in some of them.
    for remark in &mut remarks {
        remark.needs_correction &= submission.for_all.iter().all(|order| order.form.row != remark.row);
    }
    Rehearsal { remarks, accounts: std::mem::take(&mut unlucky.accounts), closing: std::mem::take(closing) }
}

/// Returns the phases of a rehearsal, each cut down to the part that can be foreseen.
fn foreseeable(is_lucky: bool) -> impl Iterator<Item = PhaseStep> {
    let part = move |(phase, whole): PhaseStep| -> Option<PhaseStep> {
        let run: fn(&mut Turn, &Submission) = match phase {
            Phase::Events if is_lucky => |turn, _| events::open_only(turn),
            Phase::Events => |turn, _| events::ruled_only(turn),
            Phase::Expeditions if is_lucky => |turn, _| expeditions::retake_only(turn),
            Phase::Expeditions => |turn, _| odds::of_attacks(turn),
            Phase::Morale => return None,
            Phase::War => |turn, _| war::foresee(turn),
            Phase::Upkeep => |turn, _| {
                upkeep::run(turn);
                banditry::steal_tax(turn);
            },
            Phase::Projects => |turn, _| projects::build_only(turn),
            Phase::NewEvents => |turn, _| new_events::defence_only(turn),
            _ => whole,
        };
        Some((phase, run))
    };
    MONTH.into_iter().filter_map(part)
}
