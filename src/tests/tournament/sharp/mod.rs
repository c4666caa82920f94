//! Scripts that play to win. Each decides from its player's `KnownWorld` alone, and leaves the housekeeping to a steward.

mod conquest;
mod desk;
mod economy;
mod friends;
mod hunting;

use crate::base::{Name, Owner, RealmId};
use crate::game::campaign::{CampaignData, Player};
use crate::game::state::Steward;
use crate::game::steward::{self, Almanac, Taste};
use crate::game::turn::orders::research::{FieldName, Research};
use crate::game::turn::{Action, Aim, Order};
pub use conquest::Warfare;
use desk::Desk;
pub use friends::Gift;

#[derive(Clone, Copy)]
pub enum Role {
    Peaceful,
    Aggressor(Warfare),
    /// The player takes all the land that a friend can pass on.
    Receiver(Gift),
    /// The player stays small, and passes land and gold to the Receiver.
    Giver,
}

#[derive(Clone, Copy)]
pub struct Sharp {
    pub role: Role,
    /// The taste of the steward who keeps house for the script.
    pub taste: Taste,
    /// The parties that go exploring in a month.
    pub parties: usize,
}

impl Sharp {
    pub fn new(role: Role) -> Self {
        let settler = Taste::for_steward(Steward::Settler);
        let sharp = Taste {
            land_hunger: 4.0,
            patience: 30.0,
            quick_payback: 14.0,
            study: 0.4,
            hoard: 1.0,
            reserve: 0.0,
            has_building_years: false,
            ..settler
        };
        let taste = match role {
            Role::Peaceful | Role::Aggressor(Warfare { aim: Aim::Sack, .. }) => sharp,
            Role::Aggressor(_) => Taste { is_warlike: true, ..sharp },
            Role::Receiver(_) => Taste { land_hunger: 100.0, patience: 12.0, study: 0.0, ..settler },
            Role::Giver => Taste { land_hunger: 0.0, patience: 6.0, study: 0.0, ..settler },
        };
        Self { role, taste, parties: if matches!(role, Role::Giver) { 0 } else { 8 } }
    }

    /// Returns whether the script keeps an order that its steward gives. Only a peaceful script leaves treaties to it.
    fn keeps(self, action: &Action) -> bool {
        match action {
            Action::Declare(_) => matches!(self.role, Role::Peaceful),
            Action::Recruit(_) | Action::March(_) => !matches!(self.role, Role::Giver),
            Action::Adventure(_) => false,
            _ => true,
        }
    }
}

/// The realm of the player who has this place in the list of scripts.
pub fn realm_of(place: usize, campaign: &CampaignData) -> RealmId {
    campaign.state.realms.find(|realm| realm.player == Some(player_name(place))).unwrap()
}

pub fn player_name(place: usize) -> Name {
    Name::new(["Ada", "Bo"][place])
}

/// Gives the month's orders for the scripts' players, and then for every steward.
pub fn give_orders(scripts: &[Sharp], campaign: &mut CampaignData, almanac: &Almanac) {
    let realms: Vec<RealmId> = (0..scripts.len()).map(|place| realm_of(place, campaign)).collect();
    let players = Player::all(&campaign.state);
    let worlds: Vec<_> = players.iter().map(|player| campaign.as_known_to(player).0).collect();
    let mut desks: Vec<Desk> = worlds.iter().map(Desk::new).collect();
    if let [Sharp { role: Role::Receiver(gift), .. }, _] = scripts
        && let [receiver, giver] = &mut desks[..]
    {
        friends::conspire(*gift, receiver, giver);
    }
    // A steward budgets for the orders that are given already, so an order that is taken back later keeps gold from it.
    let savings = |gold| Action::from(Research { gold, field: FieldName(Name::new("savings")) });
    let CampaignData { state, submission, rules, .. } = campaign;
    let mut own_orders = Vec::new();
    for (script, desk) in scripts.iter().zip(&mut desks) {
        if let Role::Aggressor(warfare) = script.role {
            desk.wage(warfare);
        }
        desk.gold -= desk.savings;
        desk.hunt(script.parties);
        if !matches!(script.role, Role::Receiver(_) | Role::Giver) {
            desk.improve();
            desk.export();
        }
        let realm = Owner::from(desk.id);
        let orders = desk.orders.iter().cloned().chain([savings(desk.savings)]);
        submission.give(orders.map(|action| Order::from_action(realm, action, state, rules)));
        let routes = desk.routes.iter().cloned();
        submission.give(routes.map(|(giver, route)| Order::new(giver, route, state, rules)));
        for (ship, line) in desk.purchases.drain(..) {
            state.voyages.iter_mut().find(|voyage| voyage.name == ship).unwrap().purchases.push(line);
        }
        own_orders.push(desk.orders.len());
    }
    steward::stand_in_with(state, submission, rules, almanac, |owner, steward| {
        let place = players.iter().position(|player| player.holdings().any(|held| held == owner));
        place.map_or(Taste::for_steward(steward), |place| scripts[place].taste)
    });
    for (place, &realm) in realms.iter().enumerate() {
        let mut row = 0;
        submission.take_orders(|order| {
            if order.form.giver != realm.into() {
                return false;
            }
            row += 1;
            let is_the_stewards = row > own_orders[place] + 1;
            order.action == savings(desks[place].savings)
                || is_the_stewards && !scripts[place].keeps(&order.action)
        });
    }
}
