//! Generates random campaigns and orders. All of them can be read, but many of the orders can't be carried out.

use super::game::{Game, cell};
use crate::base::{MOST, Word};
use crate::game::dice::{DiceStream, Purpose};
use crate::game::rules::{Effect, Field, Rules, Settings, Stance, Visibility};
use crate::game::state::{Attitude, Goods, Speciality};
use crate::game::turn::OrderKind;
use crate::game::turn::war::routing::Aim;
use crate::tables::schema::tables::RULE_SETTINGS;
use crate::tables::{change_setting, default_rules};

pub const REALMS: [&str; 4] = ["Avalon", "Brill", "Cawdor", "Dawn"];
const UNITS: [&str; 5] = ["Guard", "Fyrd", "Riders", "Gull", "Nobody"];
const VOYAGES: [&str; 4] = ["Gull", "Tern", "Skua", "Auk"];
const WARES: [&str; 4] = ["gold", "subsistence", "resource", "Spear"];
const FEATURES: [&str; 3] = ["Den", "Mill", "Town"];
const QUALITIES: [&str; 6] = ["", "", "The Worst", "Poor", "Good", "The Best"];

pub struct Chaos {
    dice: DiceStream,
    /// Whether numbers and rules go as far as the workbook's limits.
    is_wild: bool,
    rules: Rules,
}

impl Chaos {
    pub fn new(seed: usize, is_wild: bool) -> Self {
        Self {
            dice: DiceStream::new(Purpose::Map, &["chaos", &seed.to_string()]),
            is_wild,
            rules: default_rules(),
        }
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.dice.face(count as i64) as usize - 1
    }

    pub fn pick<T: ToString>(&mut self, choices: &[T]) -> String {
        choices.get(self.below(choices.len())).map(T::to_string).unwrap_or_default()
    }

    fn number(&mut self, usually_up_to: i64) -> i64 {
        match self.below(8) {
            0 if self.is_wild => [0, 1, 1_000_000, MOST / 7, MOST - 1, MOST][self.below(6)],
            _ => self.dice.face(usually_up_to + 1) - 1,
        }
    }

    fn signed(&mut self, usually_up_to: i64) -> i64 {
        self.number(usually_up_to) * [1, -1][self.below(2)]
    }

    fn hex(&mut self) -> String {
        format!("0{}0{}", 1 + self.below(7), 1 + self.below(7))
    }

    /// Usually picks a cell from the rows that `filter` matches, but now and then returns `any` instead.
    fn likely(&mut self, game: &Game, (sheet, filter, column): (&str, &str, &str), any: String) -> String {
        let fitting = game.list(sheet, filter, column);
        if fitting.is_empty() || self.below(8) == 0 { any } else { self.pick(&fitting) }
    }

    pub fn campaign(&mut self) -> Game {
        let seed = format!("Value=chaos {}", self.below(1_000_000));
        let mut game =
            Game::new().without("Event tables").without("Rules").edit("Campaign", "Setting=Seed", &seed);
        game = game.edit("Hexes", "", "Subsistence value=|Resource value=").land("0707", "Terrain=Sea");
        game = game
            .brill("0305")
            .add("Realms", "Realm=Cawdor|Capital=0504")
            .land("0504", "Realm=Cawdor|Families=60");
        game = game.add("Realms", "Realm=Dawn");
        for (hex, realm) in [("0302", 0), ("0202", 0), ("0402", 0), ("0306", 1), ("0205", 1), ("0503", 2)] {
            let families = self.number(300).min(MOST / 7);
            let morale = self.pick(&["", "Loyal", "Unstable", "Rebellious"]);
            let values = format!("Subsistence value={}|Resource value={}", self.number(3), self.number(2));
            game = game
                .land(hex, &format!("Realm={}|Families={families}|Morale={morale}|{values}", REALMS[realm]));
        }
        for realm in &REALMS[..3] {
            let [gold, food, resource] = [9_000, 900, 3_000].map(|usual| self.number(usual));
            let stocks = format!(
                "Gold={gold}|Subsistence={food}|Resource={resource}|Morale rating={}",
                self.signed(2)
            );
            let leader = format!(
                "Temperament={}|AC={}",
                self.pick(&["", "Rash", "Timid", "Sociable"]),
                self.signed(2)
            );
            game = game.edit("Realms", &format!("Realm={realm}"), &stocks);
            game = game.troops("Guard", self.number(90), &format!("Realm={realm}|{leader}"));
        }
        for hex in game.list("Hexes", "", "Hex") {
            for name in &FEATURES[..self.below(5).saturating_sub(1)] {
                let visibility = self.pick(Visibility::ALL);
                let attitude = self.pick(Attitude::ALL);
                let rest = format!(
                    "Hex={hex}|Visibility={visibility}|Attitude={attitude}|Strength={}|Reward={}|Each month={}",
                    self.number(40),
                    self.consequence(),
                    self.pick(&["", "gain 5 gold", "raise tax by 1"])
                );
                game = game.feature(name, &rest);
            }
        }
        game = game.add(
            "Corporations",
            &format!("Corporation=Amber|Wealth={}|Food={}", self.number(20), self.signed(3)),
        );
        for (voyage, colony) in [("Gull", "Avalon"), ("Tern", "Dawn"), ("Skua", "Dawn"), ("Auk", "")] {
            let course =
                format!("Hex={}|Months out={}|Months back={}", self.hex(), self.number(2), self.number(2));
            let hold =
                format!("Voyage={voyage}|Corporation=Amber|Colony={colony}|Slots={}", self.number(9_000));
            game = game.add("Voyages", &format!("{hold}|{course}"));
        }
        let game = self.with_house_rules(game);
        if self.is_wild { self.with_wild_rules(game) } else { game }
    }

    fn with_house_rules(&mut self, mut game: Game) -> Game {
        for (order, rest) in [
            ("Deed", "Hex=In range"),
            ("Plot", "Hex=Foreign|Difficulty=12"),
            ("Suit", "Hex=Own|Referee decides=yes"),
        ] {
            let price = format!("{} gold; 0.5 Spear", self.number(90));
            let only_if = if self.below(3) == 0 { self.condition() } else { String::new() };
            let does = [(); 2].map(|()| self.consequence()).join("; ");
            game = game.house(
                "Order types",
                &format!("Order={order}|{rest}|Price={price}|Limit=4|If good={does}|Only if={only_if}"),
            );
        }
        // A month of the Calendar can take a hex, but it is a fault for one to give a hex.
        let in_summer = self.consequence().replace("gain hex", "lose hex");
        game = game.edit("Calendar", "Season=Summer", &format!("Each month={in_summer}"));
        game = game.edit("Building types", "Type=Watchtower", &format!("Each month={}", self.consequence()));
        game.add("Buildings", "Hex=0302|Type=Watchtower").give("Stores", "Item=Spear|Amount=20")
    }

    pub fn with_wild_rules(&mut self, mut game: Game) -> Game {
        let values = [
            "0",
            "2",
            "0.01",
            "1000000",
            "1000000000000",
            "0%",
            "0.01%",
            "100%",
            "9000%",
            "d1-1",
            "99d9999999999",
        ];
        for setting in RULE_SETTINGS.schema().columns {
            let value = self.pick(&values);
            if self.below(2) == 0 && change_setting(&mut Settings::default(), setting.name, &value).is_ok() {
                game = game.rule(setting.name, &value);
            }
        }
        for (sheet, filter, columns) in [
            ("Troop types", "Type=Infantry", &["Attack", "Defence", "Gold", "Upkeep"][..]),
            ("Building types", "Type=Watchtower", &["Attack", "Defence", "Upkeep"]),
        ] {
            for column in columns {
                game = game.edit(sheet, filter, &format!("{column}={}", [0, 1, MOST][self.below(3)]));
            }
        }
        game
    }

    /// Adds a month's orders, purchases and events, and retires the oldest standing orders.
    pub fn stir(&mut self, mut game: Game) -> Game {
        let orders = game.sheets.entry("Orders".into()).or_default();
        orders.drain(..orders.len().saturating_sub(6));
        for _ in 0..6 + self.below(14) {
            let order = self.order(&game);
            game = game.add("Orders", &order);
        }
        for voyage in game.list("Voyages", "Status=In port", "Voyage") {
            for _ in 0..self.below(6).saturating_sub(2) {
                game = game.add("Purchases", &format!("Voyage={voyage}|{}", self.purchase()));
            }
        }
        if self.below(3) == 0 {
            let id = format!(
                "Event=typed {}|Realm={}|Hex={}",
                self.below(1_000_000),
                self.pick(&REALMS),
                self.hex()
            );
            let ends = format!("If good={}|If bad={}", self.consequence(), self.consequence());
            let outcome = self.pick(&["", "", "Wait", "Bad"]);
            game =
                game.add("Events", &format!("{id}|{ends}|Outcome={outcome}|Difficulty={}", self.number(20)));
        }
        game
    }

    fn purchase(&mut self) -> String {
        let goods = Goods::ALL[self.below(Goods::ALL.len())];
        let quantity = if self.below(2) == 0 {
            self.number(900).max(1).to_string()
        } else {
            self.pick(&["Group", "Brigade"])
        };
        let rest = match goods {
            Goods::Equipment => format!("Item={}", self.pick(&["Spear", "Mule", "Forge", "Orrery"])),
            Goods::Mercenaries => format!("Specifications={}", self.pick(&["", "mounted missile"])),
            _ => String::new(),
        };
        format!(
            "Type={goods}|Quantity={quantity}|Quality={}|Repeat={}|{rest}",
            self.pick(&QUALITIES),
            self.pick(&["", "", "", "yes"])
        )
    }

    fn condition(&mut self) -> String {
        let test = self.pick(&[
            "on Plains or Road",
            "beside Sea",
            "has Watchtower",
            "realm has Temple",
            "knows Crop rotation",
            "gold over 3000",
            "Spear under 5",
            "hex families over 100",
            "in Spring",
            "at war",
            "is Loyal",
            "is capital",
        ]);
        format!("{}{test}", self.pick(&["", "not "]))
    }

    fn consequence(&mut self) -> String {
        let condition = if self.below(8) == 0 { format!("if {}: ", self.condition()) } else { String::new() };
        condition + &self.bare_consequence()
    }

    fn bare_consequence(&mut self) -> String {
        let amount = if self.below(3) == 0 {
            self.pick(&["2d6", "d4-2", "3d6x100"])
        } else {
            self.number(2_000).to_string()
        };
        let effect = Effect::ALL[self.below(Effect::ALL.len())];
        let by =
            if effect.is_a_share() { format!("{}%", self.number(60)) } else { self.number(3).to_string() };
        let thing = self.pick(&["gold", "subsistence", "resource", "families", "men", "Spear", "Cavalry"]);
        match self.below(17) {
            0..4 => format!(
                "gain {amount} {}",
                self.pick(&["gold", "gold", "subsistence", "resource", "families"])
            ),
            4 => format!("{} {amount} {thing}", self.pick(&["lose", "lose", "gain"])),
            5 | 6 => {
                let time = self.pick(&["", "for 1 month", "for d6 months"]);
                format!("{} {effect} by {by} {time}", self.pick(&["raise", "lower"]))
            }
            7 => format!("{} {}% {thing}", self.pick(&["gain", "lose"]), self.below(101)),
            8 => format!("gain {} {thing} per 100 families", self.number(9)),
            9 => format!("start \"The wolves return\" in {} months", self.number(3)),
            10 => "reveal".into(),
            11 => format!("they {}", self.bare_consequence().trim_start_matches("they ")),
            14 | 15 => {
                let hex = format!("hex {}", self.hex());
                let things = ["hex", "hex", &hex, "Watchtower", "Temple", "road", "300 renown", "1 wealth"];
                format!("{} {}", self.pick(&["gain", "lose"]), self.pick(&things))
            }
            16 => "discover Crop rotation".into(),
            _ => self.pick(&[
                "become loyal",
                "become stable",
                "become unstable",
                "become rebellious",
                "grievance",
            ]),
        }
    }

    /// Returns the Amount and Detail cells of a random Offer order. `realm` is a filter such as "Realm=Avalon".
    pub fn offer(&mut self, game: &Game, realm: &str, to: &str) -> String {
        let mut side = |owner: &str| match self.below(6) {
            0 => (String::new(), "nothing".into()),
            1 | 2 => {
                let any = self.hex();
                (String::new(), format!("hex {}", self.likely(game, ("Hexes", owner, "Hex"), any)))
            }
            _ => (self.number(300).to_string(), self.pick(&WARES)),
        };
        let (amount, given) = side(realm);
        let (price, asked) = side(&format!("Realm={to}"));
        format!("Amount={amount}|Detail={given} to {to} for {price} {asked}")
    }

    fn order(&mut self, game: &Game) -> String {
        use OrderKind::*;
        let realm = format!("Realm={}", self.pick(&REALMS));
        let [any_hex, other_hex, any_unit] = [self.hex(), self.hex(), self.pick(&UNITS)];
        let own = self.likely(game, ("Hexes", &realm, "Hex"), other_hex);
        let unit = self.likely(game, ("Units", &realm, "Unit"), any_unit.clone());
        let some = if self.below(3) == 0 { "all".into() } else { self.number(40).to_string() };
        let kinds = [OrderKind::ALL, &[Ruling, Ruling, Explore, Attack, Claim, Offer, Own, Own]].concat();
        let kind = kinds[self.below(kinds.len())];
        let rest = match kind {
            Assign | Gain | Lose => format!("Hex={own}|Amount={some}"),
            Invest => format!("Amount={}", self.below(5)),
            Boon => format!("Hex={own}"),
            Explore => format!("Hex={any_hex}|Unit={unit}|Amount={some}|Detail={}", self.pick(Stance::ALL)),
            Survey | HireExplorer => format!("Hex={any_hex}"),
            Attack => {
                let (sheet, filter) =
                    [("Knowledge", "Status=Located"), ("Hexes", "Morale=Rebellious")][self.below(2)];
                let target = self.likely(
                    game,
                    (sheet, &format!("{realm}|{filter}"), "Hex|Feature"),
                    format!("{any_hex}|Den"),
                );
                format!("Unit={unit}|Amount={some}|Hex={}", target.replace('|', "|Detail="))
            }
            Claim => {
                let hex =
                    self.likely(game, ("Knowledge", &format!("{realm}|Status=Surveyed"), "Hex"), any_hex);
                format!(
                    "Hex={hex}|Amount={}|Detail={}",
                    25 + self.number(30).min(MOST - 25),
                    self.pick(&["", &own])
                )
            }
            Build => {
                let kinds: Vec<_> = self.rules.building_types.iter().map(|kind| kind.name.clone()).collect();
                format!("Hex={own}|Detail={}", self.pick(&kinds))
            }
            Research => format!("Amount={}|Detail={}", self.number(1_500), self.pick(Field::ALL)),
            Recruit => format!(
                "Hex={own}|Unit={any_unit}|Amount={}|Detail={}",
                self.number(40),
                self.pick(&["", "Cavalry"])
            ),
            Levy => format!("Hex={own}|Unit={any_unit}|Amount={}", self.number(250)),
            Disband => format!("Unit={unit}|Amount={some}"),
            Transfer => format!("Unit={unit}|Amount={some}|Detail={any_unit}"),
            March => {
                let to = self.likely(game, ("Hexes", "Realm=Brill", "Hex"), any_hex.clone());
                let via = self.pick(&["", "", &format!("via {any_hex}")]);
                let to = self.pick(&[to, own]);
                let aim = self.pick(Aim::ALL);
                format!("Unit={unit}|Amount={some}|Hex={to}|Detail={aim} {via}")
            }
            Declare => format!(
                "Detail={} with {}",
                self.pick(&["war", "war", "peace", "alliance"]),
                self.pick(&[&REALMS[..], &["Amber"]].concat())
            ),
            Resolve => {
                let event = self.likely(game, ("Events", &realm, "Event"), String::new());
                let choice = self.pick(&["", "", if event.is_empty() { "" } else { ": flee" }]);
                format!("Detail={event}{choice}|Amount={}|Unit={}", self.number(200), self.pick(&["", &unit]))
            }
            Send => {
                let goods = self.pick(&WARES);
                let to = self.pick(&REALMS);
                format!("Amount={}|Detail={goods} to {to}", self.number(300))
            }
            Offer => {
                let to = self.pick(&REALMS);
                self.offer(game, &realm, &to)
            }
            Accept => {
                let to_them = realm.replace("Realm", "To");
                let offer = self.likely(game, ("Offers", &to_them, "From|Offer"), "Brill|".into());
                format!("Detail={}", offer.replace('|', "|Amount="))
            }
            Message => format!(
                "Detail={}|Note=Word {}",
                self.pick(&["", "everyone", "Brill", "Amber"]),
                self.below(99)
            ),
            Equip => format!("Detail={}|Unit={unit}|Hex={own}", self.pick(&["Spear", "Forge", "Mule"])),
            Export => format!("Amount={}|Detail={}", self.number(900), self.pick(&VOYAGES)),
            Route => format!(
                "Realm=Amber|Unit={}|Detail={}|Hex={}",
                self.pick(&VOYAGES),
                self.pick(&REALMS),
                self.pick(&["", &any_hex])
            ),
            Improve => format!("Realm=Amber|Detail={}", self.pick(Speciality::ALL)),
            Adventure | AssignBest => String::new(),
            Own => {
                let theirs = self.likely(game, ("Hexes", "Realm=Brill", "Hex"), any_hex);
                let word = self.pick(&["Deed", "Plot", "Suit", "Spy", "Festival", "Sell grain"]);
                let hex = self.pick(&[own, theirs]);
                let hex = if ["Festival", "Sell grain"].contains(&&*word) { "" } else { &hex };
                format!("Order={word}|Hex={hex}|Amount={}", self.pick(&["", "2"]))
            }
            Ruling => format!(
                "Hex={}|Detail={}; {}",
                self.pick(&["", &own, &any_hex]),
                self.consequence(),
                self.consequence()
            ),
        };
        let repeat = self.pick(&["", "", "", "yes"]);
        format!(
            "{realm}|Order={}|{rest}|Repeat={}",
            kind.word(),
            if kind.can_repeat() { &repeat } else { "" }
        )
    }

    /// Shuffles every sheet, keeping only what G5 says counts: one realm's orders and one
    /// voyage's purchases stay in their order.
    pub fn shuffled(&mut self, mut game: Game) -> Game {
        for (sheet, rows) in &mut game.sheets {
            let mut before = rows.clone();
            (1..rows.len()).rev().for_each(|last| rows.swap(last, self.below(last + 1)));
            let owner = match sheet.as_str() {
                "Orders" => "Realm",
                "Purchases" => "Voyage",
                _ => continue,
            };
            for row in rows {
                let next = before.iter().position(|other| cell(other, owner) == cell(row, owner));
                *row = before.remove(next.unwrap());
            }
        }
        game
    }
}
