//! Helpers that set up a war in a test game, and read what came of it.

use super::game::Game;

/// In the games that these methods start, Avalon wishes war on Brill, and every Fortune roll is 7.
impl Game {
    /// Starts a war in which only 0503 to 0507 are land, with 100 families each and 150 in 0507. Avalon holds 0503,
    /// its capital, and 0504. Brill holds the rest, and rules from 0507. Each realm has 2,000 gold.
    pub fn strip() -> Self {
        let game = Game::new().land("0303", "Realm=|Families=|Morale=").edit("Hexes", "", "Terrain=Sea");
        let game = game
            .avalon("Capital=0503|Gold=2000|Resource=0")
            .add("Realms", "Realm=Brill|Capital=0507|Gold=2000");
        game.holding("Avalon", "0503 0504")
            .holding("Brill", "0505 0506 0507")
            .land("0507", "Families=150")
            .at_war()
    }

    /// Starts a war on plains. Avalon has 0101, Brill 0707 and Cawdor 0107, with 100 families and 10,000 gold each.
    pub fn plain() -> Self {
        let game = Game::new().land("0303", "Realm=|Families=|Morale=").avalon("Capital=0101").brill("0707");
        let game = game.add("Realms", "Realm=Cawdor|Capital=0107|Gold=10000");
        game.holding("Avalon", "0101").holding("Cawdor", "0107").at_war()
    }

    fn at_war(self) -> Self {
        self.wishing("Avalon", "War", "Brill").roll("Fortune", 7)
    }

    pub fn at_peace(self) -> Self {
        self.without("Relations")
    }

    /// Gives a realm some hexes, and makes them plains with 100 families each.
    pub fn holding(self, realm: &str, hexes: &str) -> Self {
        hexes
            .split(' ')
            .fold(self, |game, hex| game.land(hex, &format!("Terrain=Plains|Realm={realm}|Families=100")))
    }

    pub fn wishing(self, realm: &str, wish: &str, towards: &str) -> Self {
        self.add("Relations", &format!("Realm={realm}|Towards={towards}|Wish={wish}"))
    }

    pub fn allied(self, one: &str, other: &str) -> Self {
        self.wishing(one, "Alliance", other).wishing(other, "Alliance", one)
    }

    /// Adds a unit to the realm whose initial begins the unit's name. It is Infantry unless `rest` says otherwise.
    pub fn army(self, unit: &str, men: i64, hex: &str, rest: &str) -> Self {
        self.troops(unit, men, &format!("Realm={}|Hex={hex}|{rest}", realm_of(unit)))
    }

    pub fn march(self, unit: &str, hex: &str, rest: &str) -> Self {
        self.order("March", &format!("Realm={}|Unit={unit}|Hex={hex}|{rest}", realm_of(unit)))
    }

    pub fn conquer(self, unit: &str, hex: &str) -> Self {
        self.march(unit, hex, "Detail=Conquer")
    }

    /// Returns a unit's fit men, wounded and hex, as in "109/11 at 0505", or "gone" if there is no such unit.
    pub fn state_of(&self, unit: &str) -> String {
        let found = self.list("Units", &format!("Unit={unit}"), "Men|Wounded|Hex").concat();
        match found.split('|').collect::<Vec<_>>()[..] {
            [men, "", hex] => format!("{men} at {hex}"),
            [men, wounded, hex] => format!("{men}/{wounded} at {hex}"),
            _ => "gone".into(),
        }
    }

    pub fn states<const N: usize>(&self, units: [&str; N]) -> [String; N] {
        units.map(|unit| self.state_of(unit))
    }

    /// Returns the hex and step of each battle.
    pub fn battles(&self) -> Vec<String> {
        let mut subjects = self.list("Log", "Roll=Fortune", "Subject");
        subjects.dedup();
        subjects
    }

    /// Returns the route of each march that the realm's forces made.
    pub fn ways(&self, realm: &str) -> Vec<String> {
        self.list("Manoeuvres", &format!("Realm={realm}|Deed=March"), "Hexes")
    }

    /// Returns the sum of a realm's Ledger rows for a stock, over the rows whose Reason begins with `reason`.
    pub fn booked(&self, realm: &str, stock: &str, reason: &str) -> i64 {
        let rows = self.rows("Ledger", &format!("Realm={realm}|Stock={stock}"));
        rows.filter(|row| row["Reason"].starts_with(reason))
            .map(|row| row["Change"].parse::<i64>().unwrap())
            .sum()
    }
}

fn realm_of(unit: &str) -> &'static str {
    ["Avalon", "Brill", "Cawdor"].into_iter().find(|realm| realm[..1] == unit[..1]).unwrap()
}
