//! A script's wars: it jumps towards a neighbour with settlers, ships free arms, and marches Cavalry with Archers.

use super::desk::Desk;
use crate::base::{Hex, Name, RealmId};
use crate::game::state::{Goods, Purchase, Quantity, VoyageStatus, Ware, Wish};
use crate::game::turn::Aim;
use crate::game::turn::orders::common::Quota;
use crate::game::turn::orders::declare::Wished;
use crate::game::turn::orders::equip::EquipItem;
use crate::game::turn::orders::march::Course;
use crate::game::turn::orders::{Declare, Disband, Equip, March, Route};

#[derive(Clone, Copy)]
pub struct Warfare {
    pub aim: Aim,
    /// The army's wages for a month, as a share of the tax.
    pub army: f64,
    /// The price of the dearest conquest that the script will save for, in months of tax.
    pub patience: f64,
}

/// The army's two units, each with its troop type and its share of the wages.
const ARMY: [(&str, &str, f64); 2] = [("Horse", "Cavalry", 0.6), ("Bows", "Archers", 0.4)];
const ARMS: [&str; 7] = ["Musket", "Sword", "Spear", "Crossbow", "Tent", "Mail shirt", "Plate armour"];

impl Desk<'_> {
    pub fn wage(&mut self, warfare: Warfare) {
        let reach = if warfare.aim == Aim::Sack { 2 } else { 1 };
        let foreign =
            self.dry_land().filter_map(|land| Some((land.hex, land.owner.filter(|&it| it != self.id)?)));
        let foreign: Vec<(Hex, RealmId)> = foreign.collect();
        let targets: Vec<_> = foreign.iter().copied().filter(|it| self.distance_to(it.0) <= reach).collect();
        self.stock_the_ships(&foreign, !targets.is_empty());
        let price = if warfare.aim == Aim::Conquer { self.conquest_price() } else { 0 };
        let diplomacy = self.diplomacy();
        // Each month tries the next hex along, so that a sack moves on and a guarded hex is not tried for ever.
        let turn = usize::from(self.known.state.month.number);
        let enemies: Vec<_> = targets.iter().filter(|it| diplomacy.are_enemies(self.id, it.1)).collect();
        let target =
            enemies.iter().cycle().skip(turn).take(enemies.len()).min_by_key(|it| self.guards_near(it.0));
        if targets.is_empty() || price as f64 > warfare.patience * self.tax() {
            diplomacy.enemies_of(self.id).for_each(|enemy| self.declare(Wish::Peace, enemy));
            return self.stand_down();
        }
        let wanted = ARMY.map(|(_, troops, share)| {
            let wages = self.known.rules.troop_types[self.troops(troops)].upkeep.to_f64();
            (share * warfare.army * self.tax() / wages) as i64
        });
        let lacking = [0, 1].map(|arm| wanted[arm] - self.men_of(&Name::new(ARMY[arm].0)));
        let cost = price + (0..2).map(|arm| self.price_of(lacking[arm], ARMY[arm].1)[0]).sum::<i64>();
        match target {
            Some(&&(hex, _)) if self.gold >= cost => {
                self.march_on(hex, warfare.aim, lacking);
                self.savings = price;
            }
            None if self.gold as f64 + 0.5 * self.tax() >= cost as f64 => {
                self.declare(Wish::War, targets[0].1);
                self.savings = cost;
            }
            _ => {
                self.stand_down();
                self.savings = cost;
            }
        }
    }

    pub fn cession_price(&self) -> i64 {
        0
    }

    pub fn conquest_price(&self) -> i64 {
        0
    }

    pub fn declare(&mut self, wish: Wish, other: RealmId) {
        let state = &self.known.state;
        let relation = state.relation(self.id, other);
        let is_barred = wish == Wish::War && self.realm.safe_for + state.realms[other].safe_for > 0;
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

    fn march_on(&mut self, hex: Hex, aim: Aim, lacking: [i64; 2]) {
        let Some(camp) = self.nearest_own(hex) else { return };
        for ((name, troops, _), lacking) in ARMY.into_iter().zip(lacking) {
            let unit = Name::new(name);
            let station = self.realm.unit(&unit).and_then(|it| self.realm.station(it));
            let is_at_home = station.is_none_or(|hex| self.known.state.controls(self.id, hex));
            if is_at_home {
                self.recruit(lacking.min(self.resource / 8), troops, &unit, camp);
                let held = ARMS
                    .map(Name::new)
                    .into_iter()
                    .filter(|it| self.realm.holds(&Ware::Item(it.clone())) > 0);
                for item in held.collect::<Vec<_>>() {
                    self.give(Equip { item: EquipItem(item), unit: Some(unit.clone()), hex: None });
                }
            }
            self.give(March { unit, hex, men: None, course: Course { aim, via: Vec::new() } });
        }
    }

    fn stand_down(&mut self) {
        for unit in ARMY.map(|it| Name::new(it.0)).into_iter().filter(|unit| self.realm.unit(unit).is_some())
        {
            self.give(Disband { unit, men: Quota::All });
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
