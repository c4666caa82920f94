//! The form that every map reader yields: a map as its file has it, whichever program drew it.

use std::collections::{BTreeMap, BTreeSet};

use super::words::Cover;
use crate::base::{Hex, HexGrid, HexLayout, LowColumns, Name, Side, Way, count, joined};

/// A hex's column and row as its map shows them, which may be below 0.
pub type Spot = (i32, i32);

/// A referee's own map as its file has it, whichever program drew it.
#[derive(Default)]
pub struct Chart {
    pub layout: HexLayout,
    pub low_columns: LowColumns,
    /// Whether the map's own hex numbers give the row before the column.
    pub is_row_first: bool,
    pub tiles: BTreeMap<Spot, ChartTile>,
    /// Each side by which a river or a road leaves a spot, which need not be one of the tiles.
    pub crossings: BTreeSet<(Way, Spot, Side)>,
    pub left_out: LeftOut,
}

impl Chart {
    /// Returns the six spots around one, each with the side that it touches.
    pub fn around(&self, (column, row): Spot) -> [(Side, Spot); 6] {
        let grid = HexGrid { layout: self.layout, low_columns: self.low_columns, ..HexGrid::default() };
        // A spot may be below 0, so the steps are taken from a hex whose column and row are as odd or even as its own.
        let alike = Hex { column: 2 + column.rem_euclid(2) as u16, row: 2 + row.rem_euclid(2) as u16 };
        let moved = |line: i32, from: u16, to: u16| line.saturating_add(i32::from(to) - i32::from(from));
        let around = grid.around(alike).map(Option::unwrap_or_default);
        std::array::from_fn(|side| {
            let next = around[side];
            (grid.sides()[side], (moved(column, alike.column, next.column), moved(row, alike.row, next.row)))
        })
    }

    /// Lays a river or a road along some spots, from each to the next wherever the two touch.
    pub fn lay(&mut self, way: Way, spots: &[Spot]) {
        for step in spots.windows(2) {
            if let Some((side, _)) = self.around(step[0]).into_iter().find(|&(_, next)| next == step[1]) {
                self.crossings.extend([(way, step[0], side), (way, step[1], side.opposite())]);
            }
        }
    }
}

#[derive(Default)]
pub struct ChartTile {
    /// The hex's terrain. It is None if nothing is painted there.
    pub cover: Option<Cover>,
    /// Whether the hex, and so all that is on it, is for the referee only.
    pub is_secret: bool,

    pub marks: Vec<Mark>,
}

pub struct Mark {
    pub sign: MarkKind,
    pub is_secret: bool,
}

pub enum MarkKind {
    Label(Name),
    Symbol { name: Name, description: Name },
}

impl Mark {
    pub fn public(sign: MarkKind) -> Self {
        Self { sign, is_secret: false }
    }
}

/// A kind of thing on a map that a campaign has no place for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Omission {
    BlankHex,
    OtherLevel,
    OtherSheet,
    OtherMap,
    OffTheMap,
    Path,
    PathName,
    SecretWay,
    Shape,
    Ornament,
    Overlay,
    Note,
    Lore,
    Include,
    UnreadLine,
    StrayRow,
    StrayCell,
}

impl Omission {
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::BlankHex => ("blank hex", "blank hexes"),
            Self::OtherLevel => {
                ("hex, symbol or label of another level", "hexes, symbols and labels of other levels")
            }
            Self::OtherMap => ("other map", "other maps"),
            Self::OtherSheet => ("other sheet", "other sheets"),
            Self::OffTheMap => ("symbol or label that is on no hex", "symbols and labels that are on no hex"),
            Self::Path => ("path", "paths"),
            Self::PathName => ("name of a river or road", "names of rivers and roads"),
            Self::SecretWay => {
                ("river or road for the referee only", "rivers and roads for the referee only")
            }
            Self::StrayRow => ("row that gives no hex", "rows that give no hex"),
            Self::StrayCell => ("cell outside the headings", "cells outside the headings"),
            Self::Shape => ("drawn shape", "drawn shapes"),
            Self::Ornament => ("ornament", "ornaments"),
            Self::Overlay => ("overlay of ice or terrain", "overlays of ice or terrain"),
            Self::Note => ("note", "notes"),
            Self::Lore => ("page of world information", "pages of world information"),
            Self::Include => ("included file", "included files"),
            Self::UnreadLine => ("line that isn't understood", "lines that aren't understood"),
        }
    }
}

/// The things that an import leaves out: how many there are of each kind, and the names of the first few.
#[derive(Default)]
pub struct LeftOut(BTreeMap<Omission, (usize, Vec<String>)>);

impl LeftOut {
    const MOST_NAMED: usize = 4;

    pub fn add(&mut self, what: Omission, number: usize) {
        if number > 0 {
            self.0.entry(what).or_default().0 += number;
        }
    }

    pub fn name(&mut self, what: Omission, name: String) {
        let (number, names) = self.0.entry(what).or_default();
        *number += 1;
        if names.len() <= Self::MOST_NAMED && !names.contains(&name) {
            names.push(name);
        }
    }

    pub fn count_of(&self, what: Omission) -> usize {
        self.0.get(&what).map_or(0, |&(number, _)| number)
    }

    /// Lists what was left out, as in "2 paths (river, cliff) and 1 note". Returns None if nothing was.
    pub fn in_words(&self) -> Option<String> {
        let item = |(what, (number, names)): (&Omission, &(usize, Vec<String>))| {
            let (one, many) = what.words();
            let shown = names.iter().take(Self::MOST_NAMED).map(String::as_str);
            let shown: Vec<&str> = shown.chain((names.len() > Self::MOST_NAMED).then_some("…")).collect();
            let names = if shown.is_empty() { String::new() } else { format!(" ({})", shown.join(", ")) };
            count(*number as i64, one, many) + &names
        };
        (!self.0.is_empty()).then(|| joined(self.0.iter().map(item), "and"))
    }
}
