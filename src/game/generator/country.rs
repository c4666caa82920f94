//! Generates terrain in the shape of a country, with a coast, mountain ranges inland, and rivers between them. It uses
//! only whole numbers, so that a seed gives the same map on every machine.

use std::collections::VecDeque;

use super::size::MapSize;
use crate::base::{Hex, HexGrid, Word, words};
use crate::game::dice::DiceStream;
use crate::game::rules::Rules;
use crate::game::state::Land;

words! {
    /// One of the default terrains. They are ordered from the best place for a farm to the worst.
    Landform {
        Plains = "Plains",
        River = "River",
        Coast = "Coast",
        Forest = "Forest",
        Hills = "Hills",
        Desert = "Desert",
        Mountain = "Mountain",
        Wasteland = "Wasteland",
        Sea = "Sea",
    }
}

impl Landform {
    /// Returns the default terrain that a hex resembles. Any other terrain goes by its Like, or else counts as Hills.
    pub fn from_land(land: &Land, rules: &Rules) -> Self {
        if rules.terrain[land.terrain].is_water {
            return Self::Sea;
        }
        let like = rules.terrain.lineage(land.terrain).find_map(|it| Self::parse(it.name.as_str()));
        like.unwrap_or(Self::Hills)
    }

    /// Returns the ending for the name of a village on this terrain.
    pub fn ending(self) -> &'static str {
        match self {
            Self::River => "ford",
            Self::Coast => "haven",
            Self::Forest => "wood",
            Self::Hills => "down",
            _ => "field",
        }
    }
}

pub struct Country {
    pub size: MapSize,
    pub grid: HexGrid,
    ground: Vec<Landform>,
}

impl Country {
    pub fn roll(size: MapSize, grid: HexGrid, dice: &mut DiceStream) -> Self {
        let mut country = Self { size, grid, ground: size.hexes().map(|_| Landform::Plains).collect() };
        country.flood(dice);
        let inland = country.steps_from_sea();
        let peaks = country.raise_ranges(&inland, dice);
        country.run_rivers(peaks, dice);
        country.cover(&inland, dice);
        country
    }

    fn index(&self, hex: Hex) -> usize {
        usize::from(hex.column - 1) * usize::from(self.size.rows) + usize::from(hex.row - 1)
    }

    pub fn contains(&self, hex: Hex) -> bool {
        (1..=self.size.columns).contains(&hex.column) && (1..=self.size.rows).contains(&hex.row)
    }

    pub fn at(&self, hex: Hex) -> Landform {
        self.ground[self.index(hex)]
    }

    pub fn set(&mut self, hex: Hex, ground: Landform) {
        let index = self.index(hex);
        self.ground[index] = ground;
    }

    pub fn around(&self, hex: Hex) -> Vec<Hex> {
        self.grid.neighbours(hex).filter(|&next| self.contains(next)).collect()
    }

    fn touches(&self, hex: Hex, ground: Landform) -> bool {
        self.around(hex).into_iter().any(|next| self.at(next) == ground)
    }

    /// Floods one side of the map with sea, in bays and headlands, and turns the land beside the sea into Coast.
    fn flood(&mut self, dice: &mut DiceStream) {
        let MapSize { columns, rows } = self.size;
        let side = dice.below(4);
        let (length, breadth) = if side < 2 { (rows, columns) } else { (columns, rows) };
        let shore = Noise::new(MapSize { columns: length, rows: 1 }, 5, dice);
        for hex in self.size.hexes() {
            let (along, from_edge) = match side {
                0 => (hex.row, hex.column),
                1 => (hex.row, columns + 1 - hex.column),
                2 => (hex.column, hex.row),
                _ => (hex.column, rows + 1 - hex.row),
            };
            let reach = 1 + shore.at(Hex { column: along, row: 1 }) * usize::from(breadth / 4).clamp(1, 8)
                / Noise::TOP;
            if usize::from(from_edge) <= reach {
                self.set(hex, Landform::Sea);
            }
        }
        for hex in self.size.hexes() {
            if self.at(hex) != Landform::Sea && self.touches(hex, Landform::Sea) {
                self.set(hex, Landform::Coast);
            }
        }
    }

    /// Returns each hex's distance from the sea by a route that crosses no mountain, or `usize::MAX` if it has none.
    fn steps_from_sea(&self) -> Vec<usize> {
        let mut steps: Vec<usize> =
            self.ground.iter().map(|&ground| if ground == Landform::Sea { 0 } else { usize::MAX }).collect();
        let mut edge: VecDeque<Hex> =
            self.size.hexes().filter(|&hex| self.at(hex) == Landform::Sea).collect();
        while let Some(hex) = edge.pop_front() {
            for next in self.around(hex) {
                if steps[self.index(next)] == usize::MAX && self.at(next) != Landform::Mountain {
                    steps[self.index(next)] = steps[self.index(hex)] + 1;
                    edge.push_back(next);
                }
            }
        }
        steps
    }

    /// Adds chains of mountains that keep to roughly one direction, with foothills. Returns one peak of each chain.
    fn raise_ranges(&mut self, inland: &[usize], dice: &mut DiceStream) -> Vec<Hex> {
        const HEXES_PER_RANGE: usize = 110;
        let far = (inland.iter().max().unwrap_or(&0) / 2).clamp(2, 6);
        let sites: Vec<Hex> = self.size.hexes().filter(|&hex| inland[self.index(hex)] >= far).collect();
        let mut peaks = Vec::new();
        for _ in 0..self.ground.len().div_ceil(HEXES_PER_RANGE) {
            let Some(&middle) = dice.pick(&sites) else { break };
            let heading = dice.below(3);
            for heading in [heading, heading + 3] {
                let mut hex = middle;
                for _ in 0..3 + dice.below(3) {
                    self.set(hex, Landform::Mountain);
                    let next = self.grid.around(hex)[(heading + usize::from(dice.percent(35))) % 6];
                    match next {
                        Some(next) if self.contains(next) && inland[self.index(next)] > 2 => hex = next,
                        _ => break,
                    }
                }
            }
            peaks.push(middle);
        }
        for hex in self.size.hexes() {
            if self.at(hex) == Landform::Plains && self.touches(hex, Landform::Mountain) && dice.percent(70) {
                self.set(hex, Landform::Hills);
            }
        }
        peaks
    }

    /// Runs a river downhill from each peak until it meets the sea or another river.
    fn run_rivers(&mut self, peaks: Vec<Hex>, dice: &mut DiceStream) {
        let height = self.steps_from_sea();
        for mut hex in peaks {
            loop {
                let lower = |next: &Hex| height[self.index(*next)] < height[self.index(hex)];
                let ways: Vec<Hex> = self.around(hex).into_iter().filter(lower).collect();
                if ways.iter().any(|&next| matches!(self.at(next), Landform::Sea | Landform::River)) {
                    break;
                }
                let Some(&next) = dice.pick(&ways) else { break };
                hex = next;
                self.set(hex, Landform::River);
            }
        }
    }

    /// Turns the wettest plains into Forest, and the driest that are far from water into Desert and Wasteland.
    fn cover(&mut self, inland: &[usize], dice: &mut DiceStream) {
        let broad = Noise::new(self.size, 5, dice);
        let fine = Noise::new(self.size, 2, dice);
        let mut open: Vec<Hex> = self.size.hexes().filter(|&hex| self.at(hex) == Landform::Plains).collect();
        open.sort_by_cached_key(|&hex| 3 * broad.at(hex) + fine.at(hex));
        for (rank, &hex) in open.iter().enumerate() {
            let is_dry = inland[self.index(hex)] > 3 && !self.touches(hex, Landform::River);
            match rank * 100 / open.len() {
                0..4 if is_dry => self.set(hex, Landform::Wasteland),
                4..14 if is_dry => self.set(hex, Landform::Desert),
                66.. => self.set(hex, Landform::Forest),
                _ => {}
            }
        }
    }
}

/// Smooth noise, made of a random height every few hexes and straight slopes between those heights.
struct Noise {
    spacing: usize,
    rows: usize,
    posts: Vec<usize>,
}

impl Noise {
    const TOP: usize = 1_000;

    fn new(size: MapSize, spacing: usize, dice: &mut DiceStream) -> Self {
        let [columns, rows] = [size.columns, size.rows].map(|side| usize::from(side) / spacing + 2);
        Self { spacing, rows, posts: (0..columns * rows).map(|_| dice.below(Self::TOP)).collect() }
    }

    fn at(&self, hex: Hex) -> usize {
        let [column, row] = [hex.column, hex.row].map(usize::from);
        let spacing = self.spacing;
        let between = |near: usize, far: usize, part: usize| (near * (spacing - part) + far * part) / spacing;
        let down = |post: usize| {
            let first = post * self.rows + row / spacing;
            between(self.posts[first], self.posts[first + 1], row % spacing)
        };
        between(down(column / spacing), down(column / spacing + 1), column % spacing)
    }
}
