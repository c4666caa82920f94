//! A script's wars: it jumps towards a neighbour with settlers, ships free arms, and marches Cavalry with Archers.

use super::desk::Desk;
use crate::base::{Hex, Name, RealmId};
use crate::game::state::{Goods, Purchase, Quantity, VoyageStatus, Ware, Wish};
use crate::game::turn::Aim;

use crate::game::turn::orders::declare::Wished;
use crate::game::turn::orders::equip::EquipItem;
use crate::game::turn::orders::march::MarchCourse;
use crate::game::turn::orders::{Declare, Equip, March, Route};

#[derive(Clone, Copy)]
pub struct Warfare {
    pub aim: Aim,
    /// The wages of one column for a month, as a share of the tax.
    pub army: f64,
    /// The most hexes that are attacked at once.
    pub columns: usize,
    /// The price of the dearest conquest that the script will save for, in months of tax.
    pub patience: f64,
    /// Whether the script declares peace as it strikes, so that the war is over before the enemy can strike back.
    pub runs: bool,
}

/// A column's two troop types, each with its share of the wages.
const ARMY: [(&str, f64); 2] = [("Cavalry", 0.6), ("Archers", 0.4)];
const ARMS: [&str; 7] = ["Musket", "Sword", "Spear", "Crossbow", "Tent", "Mail shirt", "Plate armour"];

impl Desk<'_> {
    pub fn wage(&mut self, warfare: Warfare) {
        let reach = if warfare.aim == Aim::Sack { 2 } else { 1 };
        let foreign =
            self.dry_land().filter_map(|land| Some((land.hex, land.owner.filter(|&it| it != self.id)?)));
        let foreign: Vec<(Hex, RealmId)> = foreign.collect();
        let targets: Vec<_> = foreign.iter().copied().filter(|it| self.distance_to(it.0) <= reach).collect();
        self.stock_the_ships(&foreign, !targets.is_empty());
        let diplomacy = self.diplomacy();
        let is_open = |other: RealmId| {
            let state = &self.known.state;
            state.realms[other].safe_for + state.relation(self.id, other).map_or(0, |it| it.truce) == 0
        };
        let prey = targets.iter().map(|it| it.1).filter(|&it| is_open(it));
        let prey = prey.max_by_key(|&other| {
            (diplomacy.are_enemies(self.id, other), targets.iter().filter(|it| it.1 == other).count())
        });
        let mut hexes: Vec<Hex> = targets.iter().filter(|it| Some(it.1) == prey).map(|it| it.0).collect();
        // Each month begins with the next hex along, so that a sack moves on.
        let turn = usize::from(self.known.state.month.number).checked_rem(hexes.len());
        hexes.rotate_left(turn.unwrap_or(0));
        hexes.sort_by_key(|&hex| self.guards_near(hex));

        let price = |earlier| {
            if warfare.aim == Aim::Conquer {
                self.realm.conquest_price(earlier, &self.known.rules.settings)
            } else {
                0
            }
        };
        let prices = (0..hexes.len().min(warfare.columns)).map(price);
        let prices: Vec<i64> =
            prices.filter(|&price| price as f64 <= warfare.patience * self.tax()).collect();
        let men = ARMY.map(|(troops, share)| {
            let wages = self.known.rules.troop_types[self.troops(troops)].upkeep.to_f64();
            (share * warfare.army * self.tax() / wages) as i64
        });
        let column: i64 = (0..2).map(|arm| self.price_of(men[arm], ARMY[arm].0)[0]).sum();
        let cost = prices.iter().map(|price| price + column).sum::<i64>();
        let Some(prey) = prey.filter(|_| !prices.is_empty() && self.realm.safe_for < 4) else {
            return diplomacy.enemies_of(self.id).for_each(|enemy| self.declare(Wish::Peace, enemy));
        };
        self.savings = cost;
        if !diplomacy.are_enemies(self.id, prey) {
            if self.gold as f64 + 0.5 * self.tax() >= cost as f64 {
                self.declare(Wish::War, prey);
            }
        } else if self.gold >= prices[0] + column {
            self.savings = 0;
            for (hex, price) in hexes.into_iter().zip(prices) {
                if self.gold - self.savings >= price + column {
                    self.savings += price;
                    self.march_on(hex, warfare.aim, men);
                }
            }
            if warfare.runs {
                self.declare(Wish::Peace, prey);
            }
        }
    }

    pub fn conquest_price(&self) -> i64 {
        self.realm.conquest_price(0, &self.known.rules.settings)
    }

    pub fn declare(&mut self, wish: Wish, other: RealmId) {
        let state = &self.known.state;
        let relation = state.relation(self.id, other);
        let is_barred = wish == Wish::War
            && self.realm.safe_for + state.realms[other].safe_for + relation.map_or(0, |it| it.truce) > 0;
        if relation.map_or(Wish::Peace, |it| it.eventual_wish()) != wish && !is_barred {
            self.give(Declare { wish: Wished(wish, other.into()) });
        }
    }

    /// Sums the sizes of the foreign troops that have been seen in and beside a hex.
    fn guards_near(&self, hex: Hex) -> i64 {
        let near = self.realm.sightings.iter().filter(|it| self.known.state.grid.distance(it.hex, hex) <= 1);
        let bands = &self.known.rules.modifiers.bands;
        near.filter_map(|it| bands.iter().find(|band| band.size == it.size)?.people_up_to).sum()
    }

    /// Raises a column beside a hex, gives it every kind of arms in Stores, and sends it in.
    fn march_on(&mut self, hex: Hex, aim: Aim, men: [i64; 2]) {
        let Some(camp) = self.nearest_own(hex) else { return };
        for ((troops, _), men) in ARMY.into_iter().zip(men) {
            let unit = Name::new(&format!(
                "{troops} of {} for {}",
                self.known.state.month,
                self.known.state.grid.label(hex)
            ));
            self.recruit(men.min(self.resource / 8), troops, &unit, camp);
            for item in ARMS.map(Name::new) {
                if self.realm.holds(&Ware::Item(item.clone())) > 0 {
                    self.give(Equip { item: EquipItem(item), unit: Some(unit.clone()), hex: None });
                }
            }
            self.give(March { unit, hex, men: None, course: MarchCourse { aim, via: Vec::new() } });
        }
    }

    /// Fills a ship with arms once there is a border to fight over. Until then it tries to jump there with five settlers.
    fn stock_the_ships(&mut self, foreign: &[(Hex, RealmId)], has_a_border: bool) {
        let state = &self.known.state;
        let goal = foreign.iter().map(|it| it.0).min_by_key(|&hex| self.distance_to(hex));
        let goal = goal.unwrap_or(state.map.middle());
        let wild = self.dry_land().filter(|land| land.owner.is_none() && self.distance_to(land.hex) == 2);
        let jump = wild.map(|land| land.hex).min_by_key(|&hex| state.grid.distance(hex, goal));
        let has_no_arms = self.realm.holds(&Ware::Item(Name::new(ARMS[0]))) < 100;
        for ship in state.voyages.iter().filter(|voyage| voyage.status == VoyageStatus::InPort) {
            let route =
                Route { voyage: ship.name.clone(), colony: self.id, hex: jump.filter(|_| !has_a_border) };
            self.routes.push((ship.corporation, route));
            if has_a_border && has_no_arms {
                let arms = ARMS.map(|item| (Goods::Equipment, Some(Name::new(item)), 100));
                let lots = arms.into_iter().chain([(Goods::Settlers, None, ship.slots / 10)]);
                self.purchases.extend((1..).zip(lots).map(|(place, (goods, item, amount))| {
                    let quantity = Quantity::Number(amount);
                    (ship.name.clone(), Purchase { place, goods, item, quantity, ..Purchase::default() })
                }));
            }
        }
    }
}
