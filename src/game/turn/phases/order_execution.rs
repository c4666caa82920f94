//! Runs the orders phase. Rulings for all realms come first, then other Rulings, and then each player's orders from
//! top to bottom. Last, whatever the orders have set aside, such as claims and deals, is settled.

use rustc_hash::FxHashMap;

use crate::base::{Hex, Owner, RealmId, Word};
use crate::game::state::Land;
use crate::game::turn::context::Turn;
use crate::game::turn::log::{At, NotYetDue, Refused, Skipped};
use crate::game::turn::mechanics::levies;
use crate::game::turn::orders::common::{CommonRefusal, GivenBy, Giver};
use crate::game::turn::orders::{Action, OrderKind};
use crate::game::turn::submission::{Order, OrderRow, Submission};

/// Logs which stewards have acted, and carries out the orders that come before dispatch, so that a ship can be routed
/// and stocked in one month.
pub fn before_sailing(turn: &mut Turn, submission: &Submission) {
    for &stand_in in &submission.stand_ins {
        turn.tell(At::for_owner(stand_in.owner), stand_in);
    }
    for order in submission.orders().iter().filter(|order| order.form.kind.precedes_sailing()) {
        carry_out(turn, order.form.giver, order, false);
    }
}

pub fn run(turn: &mut Turn, submission: &Submission) {
    turn.refuse_unreadable(|row| !row.is_purchase);
    for order in &submission.for_all {
        if order.is_in_force() {
            turn.state.realms.ids().for_each(|realm| carry_out(turn, realm.into(), order, false));
        } else {
            tell_skipped(
                turn,
                At { owner: None, hex: order.form.filled.hex, source: order.form.row },
                &order.form,
            );
        }
    }
    carry_out_all(turn, submission, GivenBy::Referee);
    let with_consequences = submission.orders().iter().filter_map(|order| match order.action {
        Action::Own(_) | Action::Equip(_) => {
            Some((RealmId::from_owner(order.form.giver)?, order.form.filled.hex))
        }
        _ => None,
    });
    turn.lands_before_orders = copy_lands(turn, with_consequences);
    carry_out_all(turn, submission, GivenBy::Player);
    turn.lands_before_orders.clear();
    OrderKind::ALL.iter().for_each(|kind| kind.settle(turn));
    levies::mark_grievances(turn);
}

/// Copies the hex that each realm's order acts on, which is its capital if the order names none.
pub(super) fn copy_lands(
    turn: &Turn,
    orders: impl Iterator<Item = (RealmId, Option<Hex>)>,
) -> FxHashMap<Hex, Land> {
    let hexes = orders.filter_map(|(realm, hex)| hex.or_else(|| turn.seat_of(realm)));
    hexes.filter_map(|hex| Some((hex, turn.state.map.get(hex)?.clone()))).collect()
}

fn carry_out_all(turn: &mut Turn, submission: &Submission, given_by: GivenBy) {
    for orders in submission.orders().chunk_by(|one, next| one.form.giver == next.form.giver) {
        let is_adventuring =
            orders.iter().any(|order| order.form.kind == OrderKind::Adventure && order.is_in_force());
        let is_due = |kind: OrderKind| kind.given_by() == given_by && !kind.precedes_sailing();
        for order in orders.iter().filter(|order| is_due(order.form.kind)) {
            carry_out(turn, order.form.giver, order, is_adventuring);
        }
    }
    turn.finish_consequences();
}

fn carry_out(turn: &mut Turn, giver: Owner, Order { form, action }: &Order, is_adventuring: bool) {
    let at = At { owner: Some(giver), hex: form.filled.hex, source: form.row };
    if form.is_skipped {
        return tell_skipped(turn, at, form);
    }
    let done = if form.kind.is_of_war() && !turn.rules.settings.war {
        Err(CommonRefusal::NoWar.into())
    } else if is_adventuring && !form.kind.goes_with_adventure() {
        Err(CommonRefusal::Adventuring.into())
    } else {
        action.carry_out(turn, at, &form.note)
    };
    match done.map_err(|why| Refused { order: form.word(), why }) {
        Ok(()) => {}
        Err(refused) if form.repeats && refused.why.is_too_soon() => turn.tell(at, NotYetDue(refused)),
        Err(refused) => turn.tell(at, refused),
    }
}

fn tell_skipped(turn: &mut Turn, at: At, form: &OrderRow) {
    turn.tell(
        at,
        Skipped { order: form.word(), is_referees: form.kind.is_referees(), repeats: form.repeats },
    );
}
