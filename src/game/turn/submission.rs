//! Holds what the referee and the players ask of a month, apart from the state that the month is played on.

use std::borrow::Cow;

use super::context::agenda::Agenda;
use super::log::StandingIn;
use super::orders::common::{
    FilledCells, Giver, Lexicon, MentionFinder, OrderReader, OrderRule, OrderSpeller,
};
use super::orders::own::Own;
use super::orders::{Action, OrderKind};
use super::war::routing::MarchRemainder;
use crate::base::{Hex, List, Name, Owner, RealmId, RowId, Text, Word, loose_matches, telling_words};
use crate::game::knowledge::Mentions;
use crate::game::rules::Rules;
use crate::game::state::{EnteredRoll, Realm, State, Unreadable};

/// The word that the referee types under Realm to make a Ruling apply to every realm.
pub const ALL_REALMS: &str = "all";

/// The orders, entered rolls and returns for one month.
#[derive(Clone, Debug, Default)]
pub struct Submission {
    /// The orders, sorted by giver and then by row.
    orders: Vec<Order>,
    /// The Rulings that apply to every realm. The `giver` of these orders is ignored.
    pub for_all: Vec<Order>,
    pub entered_rolls: Vec<EnteredRoll>,
    pub unreadable: Vec<Unreadable>,
    /// The players whose returns have been merged in.
    pub returned: Vec<Name>,
    /// The stewards who have given orders this month.
    pub stand_ins: Vec<StandingIn>,
    /// The players from whom any mail has come, whether or not it held a return (S2).
    pub have_written: Vec<Name>,
}

impl Submission {
    /// Returns every row of Orders, even one that is marked Skip.
    pub fn orders(&self) -> &[Order] {
        &self.orders
    }

    /// Returns the orders that are to be carried out this month, which are those not marked Skip.
    pub fn orders_in_force(&self) -> impl Iterator<Item = &Order> + Clone {
        self.orders.iter().filter(|order| order.is_in_force())
    }

    /// Adds orders, each after the orders that its giver has already given.
    pub fn give(&mut self, orders: impl IntoIterator<Item = Order>) {
        self.orders.extend(orders);
        self.orders.sort_by_cached_key(|order| order.form.giver);
    }

    /// Takes out and returns the orders that pass a test, which may also change any of them but not its giver.
    pub fn take_orders(&mut self, is_taken: impl FnMut(&mut Order) -> bool) -> Vec<Order> {
        self.orders.extract_if(.., is_taken).collect()
    }

    pub fn withdraw_orders(&mut self) {
        self.orders.clear();
    }

    pub fn orders_of(&self, giver: Owner) -> &[Order] {
        let from = &self.orders[self.orders.partition_point(|order| order.form.giver < giver)..];
        &from[..from.partition_point(|order| order.form.giver == giver)]
    }

    /// Returns the realm of each March order, so a realm appears once for each of its Marches.
    pub(super) fn marching_realms(&self) -> impl Iterator<Item = RealmId> {
        let marches = self.orders_in_force().filter(|order| order.form.kind == OrderKind::March);
        marches.filter_map(|order| RealmId::from_owner(order.form.giver))
    }

    /// Returns a copy of the state to play ahead on. The copy has only the hexes that are in play, unless there is
    /// a steward, a March or a unit abroad, any of which may reach any hex.
    pub fn state_to_play_ahead(&self, state: &State, rules: &Rules) -> State {
        let has_a_steward =
            state.realms.iter().any(|realm| realm.stewardship.stand_in(&rules.settings).is_some());
        let is_marching = self.marching_realms().next().is_some();
        if has_a_steward
            || is_marching
            || self.may_reach_any_hex(state, rules)
            || state.has_troops_abroad(&rules.settings)
        {
            return state.clone();
        }
        state.without_unreachable_hexes(self.mentions().hexes)
    }

    /// Returns whether any condition asks what is beside a hex, or any consequence gives or takes land.
    fn may_reach_any_hex(&self, state: &State, rules: &Rules) -> bool {
        let rulings = self.orders.iter().chain(&self.for_all).filter_map(|order| match &order.action {
            Action::Ruling(ruling) => Some(&ruling.consequences),
            _ => None,
        });
        let events =
            state.realms.iter().flat_map(|realm| &realm.events).flat_map(|event| event.story.endings.both());
        let features = state
            .map
            .lands()
            .iter()
            .flat_map(|land| &land.features)
            .flat_map(|it| [&it.reward, &it.each_month]);
        let mut steps =
            rules.consequences().chain(rulings).chain(events).chain(features).flat_map(|it| it.steps());
        rules.conditions().any(|it| it.look_beside())
            || steps.any(|step| step.moves_land() || step.only_if.look_beside())
    }

    pub fn mentions(&self) -> Mentions {
        let mut mentions = Mentions::default();
        self.orders.iter().chain(&self.for_all).for_each(|order| order.mention(&mut mentions));
        mentions
    }

    /// Returns each realm that an order names only by its player's name, after the order's giver and before that name.
    pub(super) fn strangers(&self) -> Vec<(Owner, RealmId, Name)> {
        let forms = self.orders.iter().map(|order| &order.form);
        forms
            .filter_map(|form| form.stranger.clone().map(|(realm, name)| (form.giver, realm, name)))
            .collect()
    }

    /// Returns the part of the submission that the player of the `held` realms and corporations may know: their own
    /// orders, and the entered rolls that their form must agree with.
    pub fn as_known_to(&self, held: &[Owner]) -> Self {
        use crate::game::dice::RollName::{Decline, Growth, ResourceValue, SubsistenceValue};
        let is_public =
            |roll: &&EnteredRoll| matches!(roll.name, Growth | Decline | SubsistenceValue | ResourceValue);
        let entered_rolls = self.entered_rolls.iter().filter(is_public).cloned().collect();
        let orders = held.iter().flat_map(|&giver| self.orders_of(giver));
        let mut known = Self { entered_rolls, ..Self::default() };
        known.give(orders.filter(|order| !order.form.kind.is_referees()).cloned());
        // Only a Message's Note is surely the player's own. The referee may have typed any other.
        for order in known.orders.iter_mut().filter(|order| order.form.kind != OrderKind::Message) {
            order.form.note = Text::default();
        }
        known
    }

    /// Drops everything but the standing orders. A player's standing order for a hex also ends if the hex is in `lost`,
    /// which must be sorted.
    pub(super) fn keep_standing_orders(&mut self, lost: &[(RealmId, Hex)]) {
        let is_void = |form: &OrderRow| {
            // A March belongs to its unit, which may be on its way to take the hex back.
            !form.kind.is_referees()
                && form.kind != OrderKind::March
                && RealmId::from_owner(form.giver)
                    .zip(form.filled.hex)
                    .is_some_and(|pair| lost.binary_search(&pair).is_ok())
        };
        self.orders.retain(|order| order.form.repeats && !is_void(&order.form));
        self.for_all.retain(|order| order.form.repeats);
        let Self { orders, for_all, .. } = std::mem::take(self);
        *self = Self { orders, for_all, ..Self::default() };
    }

    /// Updates each standing March for next month: drops the waypoints reached, or the whole order if it is over (W4).
    /// A March that split off some men becomes the order of their new unit, so that it does not split the unit again.
    pub(super) fn keep_marching(&mut self, agendas: &List<RealmId, Agenda>, state: &State, rules: &Rules) {
        self.orders.retain_mut(|order| {
            if order.form.is_skipped {
                return true;
            }
            let Action::March(march) = &mut order.action else { return true };
            let Owner::Realm(realm) = order.form.giver else { return true };
            let Agenda { counted_marches, remainders, .. } = &agendas[realm];
            // One row may hold a line with two Marches. A unit that splits off is named after the unit that it leaves.
            let mut in_row = counted_marches.iter().filter(|(row, _)| *row == order.form.row);
            let counted =
                in_row.clone().find(|(_, unit)| unit.key().starts_with(march.unit.key())).or(in_row.next());
            if let Some((_, unit)) = counted
                && march.men.is_some()
            {
                march.unit = unit.clone();
                march.men = None;
                order.form.filled.unit = Some(unit.clone());
                order.form.filled.amount = None;
            }
            let is_this_march = |left: &&MarchRemainder| {
                left.unit == march.unit && march.stops().eq(left.stops.iter().copied())
            };
            match remainders.iter().find(is_this_march).map(|left| left.waypoints_reached) {
                Some(None) => return false,
                Some(Some(reached @ 1..)) => {
                    march.course.via.drain(..reached);
                    order.respell(state, rules);
                }
                Some(Some(_)) | None => {}
            }
            true
        });
    }

    /// Ends each standing order whose unit is gone, if the unit's name would now be read as another's (O3). The order of
    /// the fallen "Archers" must not pass to the "Greenwood Archers".
    pub(super) fn end_orders_of_lost_units(&mut self, state: &State) {
        let raises = |form: &OrderRow| [OrderKind::Recruit, OrderKind::Levy].contains(&form.kind);
        let raised: Vec<_> = self
            .orders
            .iter()
            .filter(|it| raises(&it.form))
            .map(|it| (it.form.giver, it.form.filled.unit.clone()))
            .collect();
        self.orders.retain(|Order { form, .. }| {
            let (Owner::Realm(realm), Some(name)) = (form.giver, &form.filled.unit) else { return true };
            let units: Vec<&Name> = state.realms[realm].units.iter().map(|unit| &unit.name).collect();
            raised.contains(&(form.giver, Some(name.clone()))) || !would_pass_to_another(name, &units)
        });
    }

    /// Clears every Skip mark, so that the standing orders which were left out this month come back in the next.
    pub(super) fn clear_skips(&mut self) {
        self.orders.iter_mut().chain(&mut self.for_all).for_each(|order| order.form.is_skipped = false);
    }
}

/// Returns whether no unit has just this name, and yet it would be read as the name of one of them.
pub fn would_pass_to_another(name: &Name, units: &[&Name]) -> bool {
    let names: Vec<Name> = units.iter().flat_map(|&unit| telling_words(unit).chain([unit.clone()])).collect();
    !units.contains(&name) && !loose_matches(name.as_str(), names.iter().map(|name| (name, ()))).is_empty()
}

/// A row of the Orders sheet, kept as typed so that a standing order is written back unchanged.
#[derive(Clone, Debug, Default)]
pub struct OrderRow {
    pub row: RowId,
    pub giver: Owner,
    pub kind: OrderKind,
    /// The order's name on the Order types sheet, if it is one of the referee's own orders.
    pub own_name: Name,
    pub filled: FilledCells,
    pub repeats: bool,
    pub note: Text,
    /// Whether the order is left out this month. The turn clears the mark.
    pub is_skipped: bool,
    /// The realm that the Detail names by its player's name, and that name, if the giver has never met the realm (O3).
    pub stranger: Option<(RealmId, Name)>,
}

impl OrderRow {
    /// Returns the order's name as it is typed in the Order column.
    pub fn word(&self) -> Cow<'static, str> {
        if self.kind == OrderKind::Own { self.own_name.to_string().into() } else { self.kind.word().into() }
    }

    /// Parses the row's cells into an action. The action is valid only if the returned reading has no fault.
    pub fn read<'a, L: Lexicon>(&'a self, lexicon: &'a L) -> (Action, OrderReader<'a, L>) {
        let own =
            (self.kind == OrderKind::Own).then(|| Own::called(&self.own_name, lexicon.rules())).flatten();
        let mut action = own.map_or_else(|| self.kind.blank(), Action::from);
        let mut reading = OrderReader::new(self.word(), &self.filled, lexicon);
        action.cells(&mut reading);
        (action, reading)
    }
}

/// An order both as its row of the Orders sheet and as the action that the row was parsed into.
#[derive(Clone, Debug)]
pub struct Order {
    pub form: OrderRow,
    pub action: Action,
}

impl Order {
    /// Makes an order that nobody typed, such as a steward's, and fills in the cells of its row from the action.
    pub fn new<O>(giver: O::Giver, order: O, state: &State, rules: &Rules) -> Self
    where
        O: OrderRule<Giver: Into<Owner>> + Into<Action>,
    {
        Self::from_action(giver.into(), order.into(), state, rules)
    }

    /// Makes an order as [`Self::new`] does, but leaves the caller to check that `giver` can give this action.
    pub fn from_action(giver: Owner, mut action: Action, state: &State, rules: &Rules) -> Self {
        let mut spelling = OrderSpeller { state, rules, filled: FilledCells::default() };
        action.cells(&mut spelling);
        let own_name = match &action {
            Action::Own(own) => rules.order_types[own.kind].name.clone(),
            _ => Name::default(),
        };
        let form =
            OrderRow { giver, kind: action.kind(), own_name, filled: spelling.filled, ..OrderRow::default() };
        Self { form, action }
    }

    /// Rewrites the order's Detail cell from its action, in words that will mean the same in any month. A realm that
    /// the giver has never met goes on being called by its player's name.
    pub fn respell(&mut self, state: &State, rules: &Rules) {
        let as_known = self.form.stranger.as_ref().map(|(realm, player)| {
            let mut realms = state.realms.map(|_| Realm::default());
            realms[*realm].name = player.clone();
            State { grid: state.grid, realms, ..State::default() }
        });
        let state = as_known.as_ref().unwrap_or(state);
        let mut spelling = OrderSpeller { state, rules, filled: FilledCells::default() };
        self.action.cells(&mut spelling);
        self.form.filled.detail = spelling.filled.detail;
    }

    /// Returns whether the order is to be carried out this month, as it is unless it is marked Skip.
    pub fn is_in_force(&self) -> bool {
        !self.form.is_skipped
    }

    /// Adds the hexes and realms that the order names to the mentions.
    pub fn mention(&self, mentions: &mut Mentions) {
        // The Log names a row's Hex even if its order has no use for one.
        mentions.hexes.extend(self.form.filled.hex);
        let named_before = mentions.realms.len();
        self.action.clone().cells(&mut MentionFinder(mentions));
        if let Some(stranger) = &self.form.stranger {
            mentions.realms.truncate(named_before);
            mentions.strangers.push(stranger.clone());
        }
    }

    /// Returns this order marked Repeat.
    pub fn standing(mut self) -> Self {
        self.form.repeats = true;
        self
    }
}
