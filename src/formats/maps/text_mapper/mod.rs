//! Reads Text Mapper's format: one line to a hex, like `0101 dark-green trees village "Label"`.

mod options;
mod paths;

use std::collections::BTreeMap;

use quick_xml::escape::unescape;

use super::chart::{Chart, ChartTile, LeftOut, Mark, MarkKind, Omission};
use super::map_fault::{MOST_THINGS, MapFault, MapFaults};
use super::words::{self, Cover, WordKind, label, shown_of_link, title};
use crate::base::{Code, Fault, Name, shortened};
use options::Options;
use paths::{DrawnPath, HexOnLevel};

const QUOTES: [char; 3] = ['"', '“', '”'];

/// The words that begin the lines which set the map's appearance.
const SETTINGS: [&str; 5] = ["text", "glow", "label", "license", "url"];
/// The words that follow a tile's name on a line which defines that tile.
const DEFINITIONS: [&str; 4] = ["attributes", "path", "lib", "xml"];
/// The words that mean land elsewhere, but that Text Mapper's tiles draw as shallow water.
const SHALLOWS: [&str; 2] = ["coast", "coastal"];
/// The line that opens a map within a note of Obsidian's.
const FENCE: &str = "```text-mapper";

/// Everything that the map says about one hex, on however many lines.
#[derive(Default)]
struct Region<'a> {
    /// The tile words on each of the hex's lines. A later line is drawn over an earlier one.
    tiles: Vec<Vec<&'a str>>,
    labels: Vec<Name>,
}

/// Whether the text is in Text Mapper's format: some line gives a hex, or the first line seems meant to.
pub fn is_text_mapper(text: &str) -> bool {
    let lines =
        || text.lines().map(first_word).filter(|(first, rest)| !first.starts_with('#') && !rest.is_empty());
    let is_hex = |(first, _): (&str, &str)| points(first).is_some_and(|points| points.len() == 1);
    let is_slip =
        |(first, rest): (&str, &str)| begins_with_number(first) && rest.starts_with(char::is_alphabetic);
    lines().take(1).any(is_slip) || lines().any(is_hex)
}

fn begins_with_number(word: &str) -> bool {
    word.trim_start_matches('-').starts_with(|letter: char| letter.is_ascii_digit())
}

/// Returns the numbered lines of the map, and how many more maps the text has. Of a note, only its first map is read.
fn lines_of_map(text: &str) -> (impl Iterator<Item = (usize, &str)>, usize) {
    let mut fences = text.lines().enumerate().filter(|(_, line)| line.trim() == FENCE);
    let start = fences.next().map(|(place, _)| place + 1);
    let lines = (1..).zip(text.lines()).skip(start.unwrap_or(0));
    (lines.take_while(move |(_, line)| start.is_none() || line.trim() != "```"), fences.count())
}

pub fn read(text: &str) -> Result<Chart, MapFaults> {
    let mut regions = BTreeMap::<HexOnLevel, Region>::new();
    let mut paths = Vec::new();
    let mut options = Options::default();
    let mut left_out = LeftOut::default();
    let mut faults = MapFaults::default();
    let mut things = 0;
    let (lines, other_maps) = lines_of_map(text);
    left_out.add(Omission::OtherMap, other_maps);
    for (number, line) in lines {
        let (first, rest) = first_word(line);
        let second = shortened(first_word(rest).0, 40);
        let mut read = || {
            match points(first) {
                Some(points) if points.len() == 1 => {
                    things += regions.entry(points[0]).or_default().add(rest, &mut left_out)?
                }
                Some(points) => {
                    things += points.len();
                    paths.extend(DrawnPath::new(points, rest, &mut left_out));
                }
                None if first.is_empty() || first.starts_with(['#', '<']) => {}
                None if SETTINGS.contains(&first) || DEFINITIONS.contains(&second.as_str()) => {}
                None if first == "option" => options.set(rest, number)?,
                None if first == "include" => left_out.name(Omission::Include, second.clone()),
                None if first == "other" => left_out.add(Omission::Shape, 1),
                None if begins_with_number(first) => {
                    let cure = "write a hex like 0304 or 003.004 and then a space, or a path like 0101-0203; \
                                or begin the line with # to pass over it";
                    let complaint = "is not a hex number or a path";
                    return Err(Fault::about_value(Code::BadMap, first, complaint, cure));
                }
                None => left_out.name(Omission::UnreadLine, format!("line {number}")),
            }
            Ok(())
        };
        if let Err(fault) = read() {
            faults.add(MapFault::OnLine(number, fault));
        }
        if regions.len() > MOST_THINGS {
            return Err(MapFault::too_many("hexes").into());
        } else if things > MOST_THINGS * Region::MOST_WORDS_ON_AVERAGE {
            return Err(MapFault::too_many("symbols and labels").into());
        }
    }
    faults.check()?;

    let surface = regions.keys().next().map_or(0, |point| point.level);
    let mut tiles = BTreeMap::new();
    for (HexOnLevel { level, spot }, region) in regions {
        if level != surface {
            left_out.add(Omission::OtherLevel, 1);
            continue;
        }
        match region.tile(&mut left_out) {
            ChartTile { cover: None, marks, .. } if marks.is_empty() => left_out.add(Omission::BlankHex, 1),
            tile => drop(tiles.insert(spot, tile)),
        }
    }
    let mut chart = Chart { tiles, left_out, ..Chart::default() };
    options.apply(&mut chart)?;
    paths::lay(&paths, surface, &mut chart)?;
    Ok(chart)
}

fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace).map_or((text, ""), |(first, rest)| (first, rest.trim_start()))
}

/// Parses a hex, or the several hexes of a path: `0304`, `-03-04`, `030401`, `003.004.01` or `0101-0203`.
fn points(mut text: &str) -> Option<Vec<HexOnLevel>> {
    let is_dotted = text.contains('.');
    let mut points = Vec::new();
    loop {
        let column = coordinate(&mut text, is_dotted)?;
        text = if is_dotted { text.strip_prefix('.')? } else { text };
        let row = coordinate(&mut text, is_dotted)?;
        let mut level = 0;
        if !text.is_empty() && !text.starts_with('-') {
            text = if is_dotted { text.strip_prefix('.')? } else { text };
            level = coordinate(&mut text, is_dotted).filter(|&level| level >= 0)?;
        }
        points.push(HexOnLevel { level, spot: (column, row) });
        if text.is_empty() {
            return Some(points);
        }
        text = text.strip_prefix('-')?;
    }
}

/// Takes one coordinate from the front of `text`: an optional sign, and two digits or, if dotted, all the digits.
fn coordinate(text: &mut &str, is_dotted: bool) -> Option<i32> {
    let sign = usize::from(text.starts_with('-'));
    let figures = text[sign..].bytes().take_while(u8::is_ascii_digit).count();
    let length = if is_dotted { figures } else { (figures >= 2).then_some(2)? };
    let (number, rest) = text.split_at(sign + length);
    *text = rest;
    number.parse().ok()
}

impl<'a> Region<'a> {
    /// The words allowed per hex across a whole map: a colour, a terrain, a symbol and a label, with room to spare.
    const MOST_WORDS_ON_AVERAGE: usize = 8;
    const MOST_ON_A_LINE: usize = 1_000;

    /// Adds the words and labels that follow a hex's number on a line. Returns their count, plus one for the line.
    fn add(&mut self, mut rest: &'a str, left_out: &mut LeftOut) -> Result<usize, Fault> {
        let mut tiles = Vec::new();
        let mut things = 1;
        while !rest.is_empty() && !rest.starts_with('#') {
            let end = rest.find(|letter: char| letter.is_whitespace() || QUOTES.contains(&letter));
            let (word, after) = rest.split_at(end.unwrap_or(rest.len()));
            if let Some(quoted) = after.strip_prefix(QUOTES)
                && (word.is_empty() || word.ends_with('='))
            {
                let Some((text, after)) = quoted.split_once(['"', '”']) else {
                    let cause = "a label's quote opens and never closes";
                    return Err(Fault::new(Code::BadMap, cause, "close it on the same line"));
                };
                match word {
                    // Text Mapper puts a label into SVG unescaped, so a careful writer has typed `&amp;`.
                    "" | "name=" => {
                        self.labels.extend(label(shown_of_link(&unescape(text).unwrap_or(text.into()))))
                    }
                    _ => left_out.add(Omission::Note, 1),
                }
                rest = past_lettering(after);
            } else {
                tiles.push(word);
                rest = after.trim_start();
            }
            things += 1;
            if things > Self::MOST_ON_A_LINE {
                let cause = "this hex has more than the limit of 1,000 words and labels";
                return Err(Fault::new(Code::TooLarge, cause, "give each hex a line of its own"));
            }
        }
        self.tiles.push(tiles);
        Ok(things)
    }

    fn tile(self, left_out: &mut LeftOut) -> ChartTile {
        let mut cover = None;
        let mut colour = None;
        let mut symbols = Vec::new();

        for line in self.tiles {
            if let Some(known) = Cover::known(line.iter().copied()) {
                // A line with another terrain beside "coast", such as an island, is drawn as land.
                let is_wet =
                    line.iter().filter(|word| words::is_terrain(word)).all(|word| SHALLOWS.contains(word));
                cover = Some(if is_wet { Cover::sea() } else { known });
            }
            let is_other = |word: &&str| !words::is_terrain(word) && !words::is(WordKind::Blank, word);
            for word in line.into_iter().filter(is_other) {
                if let Some(painted) = Cover::from_colour(word) {
                    colour = Some(painted);
                } else if words::is(WordKind::Ornament, word) || !word.contains(char::is_alphabetic) {
                    left_out.add(Omission::Ornament, 1);
                } else {
                    symbols.push(word.replace(['-', '_'], " "));
                }
            }
        }
        // A word like `hill_caves` is both a terrain and a symbol.
        let within = || Cover::known(symbols.iter().flat_map(|symbol| symbol.split(' ')));
        let cover = match symbols.iter().position(|word| !words::has(WordKind::Symbol, word)) {
            _ if cover.is_some() => cover,
            Some(unknown) => Some(Cover::unknown(&symbols.remove(unknown), colour)),
            None => within().or(colour),
        };
        // Only a hex's owner is told its name, so the name is also the description of each symbol.
        let description = self.labels.first().cloned().unwrap_or_default();
        let symbol = |word: &String| MarkKind::Symbol { name: title(word), description: description.clone() };
        let signs = self.labels.into_iter().map(MarkKind::Label).chain(symbols.iter().map(symbol));
        ChartTile { cover, marks: signs.map(Mark::public).collect(), ..ChartTile::default() }
    }
}

/// Returns the text that follows a label's size and transformations, such as `30 rotate(-20) translate(0, 40)`.
fn past_lettering(text: &str) -> &str {
    let mut rest = text.trim_start().trim_start_matches(|letter: char| letter.is_ascii_digit()).trim_start();
    loop {
        let arguments =
            rest.trim_start_matches(|letter: char| letter.is_ascii_alphabetic()).strip_prefix('(');
        match arguments.and_then(|arguments| arguments.split_once(')')) {
            Some((_, after)) => rest = after.trim_start(),
            None => return rest,
        }
    }
}
