//! Turns the treasure that ships bring home into Experience, and raises corporations in level (R2).

use std::cmp::Reverse;

use crate::base::{CorporationId, MOST, Name, Word};
use crate::game::rules::Level;
use crate::game::state::{Corporation, Speciality, State, Voyage, VoyageStatus};
use crate::game::turn::context::Turn;
use crate::game::turn::log::{At, TreasureNews};

/// Announces ships that can load treasure next month, cashes the treasure of ships in port, and grants new levels.
pub fn run(turn: &mut Turn) {
    for id in turn.state.voyages.ids() {
        let voyage = &mut turn.state.voyages[id];
        let Voyage { corporation, colony, .. } = *voyage;
        let name = voyage.name.clone();
        if let Some(colony) = colony
            && voyage.is_due_for_treasure(turn.rules)
        {
            turn.tell(At::for_owner(colony), TreasureNews::ShipDue(name, turn.state.next_month()));
        } else if voyage.status == VoyageStatus::InPort && voyage.treasure > 0 {
            let treasure = std::mem::take(&mut voyage.treasure);
            let kept = turn.rules.settings.treasure_kept(treasure);
            let company = &mut turn.state.corporations[corporation];
            let experience = (company.experience + kept).min(MOST);
            company.experience = experience;
            let news = TreasureNews::Home { voyage: name, treasure, kept, experience };
            turn.tell(At::for_owner(corporation), news);
        }
    }
    for corporation in turn.state.corporations.ids() {
        let Corporation { level, experience, .. } = turn.state.corporations[corporation];
        let ahead = turn.rules.levels.iter().filter(|next| next.number > level.unwrap_or(1));
        ahead
            .take_while(|next| next.experience <= experience)
            .for_each(|next| gain_level(turn, corporation, next));
    }
}

fn gain_level(turn: &mut Turn, id: CorporationId, level: &Level) {
    let corporation = &mut turn.state.corporations[id];
    let lowest = Speciality::ALL.iter().copied().min_by_key(|&it| *corporation.modifier_mut(it));
    let raised = corporation.improves.take().or(lowest).unwrap_or_default();
    let add = |figure: &mut i64, more: i64| *figure = (*figure + more).min(MOST);
    add(corporation.modifier_mut(raised), 1);
    add(&mut corporation.wealth, 1);
    corporation.level = Some(level.number);
    let fleet = turn.state.voyages.iter_mut().filter(|voyage| voyage.corporation == id);
    fleet.filter(|it| it.status != VoyageStatus::Done).for_each(|voyage| add(&mut voyage.slots, level.slots));
    let ship = if level.gives_a_ship { add_ship(turn.state, id) } else { None };
    let news = TreasureNews::Level { number: level.number, raised, slots: level.slots, ship };
    turn.tell(At::for_owner(id), news);
}

/// Adds a copy of the corporation's largest ship, in port, and returns its name. The voyages are sorted again, so any
/// voyage's id may change.
fn add_ship(state: &mut State, corporation: CorporationId) -> Option<Name> {
    let fleet = state.voyages.iter().filter(|voyage| voyage.corporation == corporation);
    let &Voyage { ref name, colony, slots, months_out, months_back, .. } =
        fleet.min_by_key(|voyage| (voyage.months_back.is_none(), Reverse(voyage.slots)))?;
    let name = name.numbered(|name| state.voyages.iter().any(|voyage| voyage.name == *name));
    let sister = Voyage { corporation, colony, slots, months_out, months_back, ..Voyage::default() };
    let sister = Voyage { name: name.clone(), ..sister };
    let mut voyages: Vec<Voyage> = state.voyages.iter().cloned().chain([sister]).collect();
    voyages.sort_by(|a, b| a.name.cmp(&b.name));
    state.voyages = voyages.into_iter().collect();
    Some(name)
}
