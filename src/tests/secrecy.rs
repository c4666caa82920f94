//! Tests that a column or setting which isn't marked for players changes no byte of any player's files, in its own
//! month or the next, except by what it does in play. The cases are generated from the schema.

use std::path::Path;

use rayon::prelude::*;

use crate::base::{Address, Format, Hex, Name};
use crate::formats::grid::{Grid, Value};
use crate::game::campaign::{CampaignData, Player};
use crate::game::rules::EventCard;
use crate::game::state::Unit;
use crate::game::turn::tests::chaos::Chaos;
use crate::game::turn::tests::game::{Game, Row, cell};
use crate::referee::campaign_file::CampaignFile;
use crate::tables::schema::codecs::{HexNumber, OneLine, Whole};
use crate::tables::schema::declaration::Table;
use crate::tables::schema::tables::{CAMPAIGN, SETTINGS};
use crate::tables::schema::{Audience, Choices, Column, Shape, TabGroup};
use crate::tables::{OutputBook, Strictness, TableArea, upgrade};

/// The cells that are not tested, because changing one does more than change a secret. The Seed, which makes the
/// Stamp and the totals of Growth and Decline, has its own test among the tests of the binary.
const EXEMPT: [(&str, &str); 3] = [("Campaign", "Seed"), ("Campaign", "Format"), ("Log", "Secret")];

/// Returns a busy game some months in, with a row in every table and a coming month that touches most of them.
/// The Hints setting is off, since it has a test of its own.
fn campaign(seed: usize) -> OutputBook {
    let mut chaos = Chaos::new(seed, false);
    let game = (0..3).fold(chaos.campaign(), |game: Game, _| chaos.stir(game).play());
    let mut game = chaos
        .stir(game)
        .avalon("Player=Ada|Email=ada@example.org|Gold=90000")
        .edit("Realms", "Realm=Brill", "Player=Bo")
        .edit("Corporations", "", "Player=Ada")
        .add("Returns", "Player=Bo|File=bo.xlsx|Digest=sha-0")
        .give("Effects", "Effect=Tax|Amount=1|Months left=1|Source=A spy")
        .give("Events", "Event=flood|Title=Flood|Text=Rain.|Difficulty=40|If bad=lose 0 gold|Bad text=Mud.|Answer=Sandbags")
        .add("Letters", "From=Avalon|To=Brill|Text=Hail|Written=Long ago|Status=Delivered")
        .give("Past events", "Title=Never|Months ago=3")
.rule("Hints", "no")
        .add("Dice", "Roll=Charlatan|Realm=Avalon|Subject=0203|Result=100");
    // An Obvious feature in an owned hex is in plain view by the rules, so such features are made Obscure.
    for hex in game.play().list("Hexes", "", "Hex|Realm").iter().filter(|hex| !hex.ends_with('|')) {
        let features = game.sheets.get_mut("Features").unwrap().iter_mut();
        features
            .filter(|row| row["Hex"] == hex[..4])
            .for_each(|row| drop(row.insert("Visibility".into(), "Obscure".into())));
    }
    // Another errand to the Scouts' hex could hide from the state what they did and didn't find.
    let is_kept = |row: &Row| row["Order"] != "Adventure" && cell(row, "Hex") != "0304";
    game.sheets.entry("Orders".into()).or_default().retain(is_kept);
    let game = game
        .troops("Scouts", 30, "Temperament=Rash")
        .order("Explore", "Hex=0304|Unit=Scouts|Detail=Aggressive")
        .order("Hire explorer", "Hex=0203")
        .order("Survey", "Hex=0403")
        .order("Research", "Amount=100|Detail=Magic")
        .order("Resolve", "Detail=Flood");
    // One month is played for its Log, Ledger and History. The same orders are then given, with two faulty rows.
    let mut played = read(&game.grid()).unwrap();
    played.resolve().unwrap();
    let spoilt = game.order("Survey", "Amount=many").buy("Food", "lots", "Roll=7");
    let mut opened = read(&spoilt.grid()).unwrap();
    let CampaignData { log, ledger, history, chronicle, .. } = played.campaign;
    opened.campaign.ledger = ledger;
    opened.campaign.history = history;
    opened.campaign.log = log;
    opened.campaign.chronicle = chronicle;
    // This event is never drawn, so it can be moved to any table.
    let idle = EventCard {
        table: Name::new("Realm"),
        title: Name::new("Never"),
        weight: Some(0),
        ..EventCard::default()
    };
    opened.campaign.rules.events.push(idle);
    opened.book().unwrap()
}

fn read(grid: &Grid) -> Option<CampaignFile> {
    CampaignFile::read(upgrade(grid.clone()), Strictness::Lenient).ok()
}

fn files(opened: &CampaignFile) -> Vec<Vec<u8>> {
    let packets = opened.packets(Path::new("")).unwrap();
    packets.into_iter().flat_map(|packet| [packet.workbook.bytes, packet.draft.bytes]).collect()
}

fn next_month(grid: &Grid) -> Option<CampaignFile> {
    let mut opened = read(grid)?;
    opened.resolve().ok().map(|_| opened)
}

/// Returns every value of the campaign's state and entries that some player may be shown.
fn observable(mut opened: CampaignFile) -> Vec<Value> {
    let book = opened.book().unwrap();
    let mut values = Vec::new();
    let is_state = |area: &&TableArea| matches!(area.schema.group, TabGroup::State | TabGroup::Entry);
    for area in book.areas.iter().filter(is_state).filter(|area| area.sheet != CAMPAIGN.sheet) {
        for row in &book.grid.sheet(&area.sheet).unwrap().rows {
            let marked = area.declared().filter(|(_, column)| column.audience != Audience::Referee);
            values.extend(marked.map(|(place, _)| row.value(place).clone()));
        }
    }
    values
}

/// One thing to change in the test: a column, or the one cell of a setting.
struct Case {
    sheet: &'static str,
    column: &'static Column,
    cells: Vec<Address>,
}

fn cases(book: &OutputBook) -> Vec<Case> {
    let mut cases = Vec::new();
    for area in &book.areas {
        let sheet = area.schema.sheet;
        let rows = area.header + 1..=area.last;
        let down = |place| rows.clone().map(move |row| Address::new(row, place));
        cases.extend(area.declared().map(|(place, column)| Case {
            sheet,
            column,
            cells: down(place).collect(),
        }));
        for column in SETTINGS.iter().filter(|settings| settings.sheet == sheet).flat_map(|it| &it.columns) {
            let name = |cell: &Address| {
                book.grid.sheet(sheet).unwrap().row(cell.row).unwrap().value(area.columns[0])
            };
            let cells = down(area.columns[1]).filter(|cell| name(cell).shown() == column.name).collect();
            cases.push(Case { sheet, column, cells });
        }
    }
    cases
}

/// A change to a cell, as a function from its old value to its new one.
type Edit = Box<dyn Fn(&Value) -> Value + Sync>;

impl Case {
    /// Returns the edits that suit this case's kind of cell. Reading the workbook will refuse some of them.
    fn edits(&self, book: &OutputBook) -> Vec<Edit> {
        let typed = |text: &str| -> Edit {
            let value = Value::text(text);
            Box::new(move |_| value.clone())
        };
        let by = |step: f64| -> Edit {
            Box::new(move |value| match *value {
                Value::Number(number) => Value::Number(number + step),
                Value::Percent(share) => Value::Percent(share + step / 100.0),
                _ => Value::Number(3.0 + step),
            })
        };
        match (&self.column.kind.choices, self.column.kind.shape) {
            (Choices::Words(words) | Choices::SuggestedWords(words), _) => {
                words.iter().rev().take(2).map(|word| typed(word)).collect()
            }
            (Choices::Column(sheet, column) | Choices::SuggestedColumn(sheet, column), _) => {
                let place = book.area(sheet).unwrap().column(column).unwrap();
                let rows = book.grid.sheet(sheet).unwrap().rows.iter().rev().take(2);
                rows.map(|row| typed(&row.value(place).shown())).collect()
            }
            (_, Shape::Text | Shape::Prose) => {
                vec![
                    typed("Xyzzy"),
                    typed("lose 0 resource"),
                    typed("3d1"),
                    typed("not gold under 0"),
                    Box::new(|_| Value::Empty),
                ]
            }
            _ => vec![by(1.0), by(-1.0)],
        }
    }

    /// Edits as many of the case's cells as it can while `is_fit` holds. Returns `None` if no cell could be edited.
    fn edited(&self, book: &OutputBook, edit: &Edit, is_fit: &dyn Fn(&Grid) -> bool) -> Option<Grid> {
        let sheet = book.grid.position(self.sheet).unwrap();
        let mut kept = None;
        let mut waiting = vec![&self.cells[..]];
        let mut tries = 0;
        while tries < 12
            && let Some(cells) = waiting.pop()
        {
            let mut grid: Grid = kept.clone().unwrap_or_else(|| book.grid.clone());
            let mut has_changed = false;
            for &at in cells {
                let value = &mut grid.sheets[sheet].cell_mut(at).value;
                let new = edit(value);
                has_changed |= std::mem::replace(value, new.clone()) != new;
            }
            tries += usize::from(has_changed);
            if has_changed && is_fit(&grid) {
                kept = Some(grid);
            } else if has_changed && cells.len() > 1 {
                waiting.extend(<[_; 2]>::from(cells.split_at(cells.len() / 2)));
            }
        }
        kept
    }
}

/// An unedited campaign and its results, which each edited copy is compared with.
struct Control {
    book: OutputBook,
    now: Vec<Vec<u8>>,
    next: Vec<Vec<u8>>,
    observable: Vec<Value>,
}

impl Control {
    fn new(seed: usize) -> Self {
        let book = campaign(seed);
        let after = next_month(&book.grid).unwrap();
        Self {
            now: files(&read(&book.grid).unwrap()),
            next: files(&after),
            observable: observable(after),
            book,
        }
    }

    /// Returns whether an edit shows in this month's files and in the next month's, or `None` if none could be tried.
    fn shows(&self, case: &Case) -> [Option<bool>; 2] {
        let edits = case.edits(&self.book);
        let first = |is_fit: &dyn Fn(&Grid) -> bool| {
            edits.iter().find_map(|edit| case.edited(&self.book, edit, is_fit))
        };
        let is_idle =
            |grid: &Grid| next_month(grid).is_some_and(|after| observable(after) == self.observable);
        [
            first(&|grid| read(grid).is_some()).map(|grid| files(&read(&grid).unwrap()) != self.now),
            first(&is_idle).map(|grid| files(&next_month(&grid).unwrap()) != self.next),
        ]
    }
}

#[test]
fn what_is_not_marked_for_players_changes_no_byte_of_their_files_at_length() {
    let control = Control::new(1);
    let mut secrets = cases(&control.book);
    secrets.retain(|case| {
        case.column.audience == Audience::Referee && !EXEMPT.contains(&(case.sheet, case.column.name))
    });
    assert!(secrets.len() > 60);
    let judge = |case: &Case| {
        let verdict = match control.shows(case) {
            [Some(false), Some(false)] => return None,
            [Some(true), _] => "shows in this month's files",
            [_, Some(true)] => "shows in the next month's",
            _ => "can't be changed without changing play: give the campaign a row where it can",
        };
        Some(format!("{} on {} {verdict}", case.column.name, case.sheet))
    };
    let faults: Vec<String> = secrets.par_iter().filter_map(judge).collect();
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn the_comparison_sees_what_is_marked() {
    let control = Control::new(1);
    let shows = |sheet, name| {
        let case =
            cases(&control.book).into_iter().find(|case| (case.sheet, case.column.name) == (sheet, name));
        control.shows(&case.unwrap())
    };
    assert_eq!(shows("Building types", "Description"), [Some(true); 2]);
    assert_eq!(shows("Events", "Bad text"), [Some(false), Some(true)]);
}

#[test]
fn a_column_that_nobody_has_marked_is_on_no_players_sheet_and_in_no_players_view() {
    const UNITS: Table<Unit> = Table::new("Units", TabGroup::State, Format::One, |c, unit| {
        c.take("Men", &mut unit.men, Whole::MEN, "").seen_by(Audience::Owner);
        c.take("Leader", &mut unit.leader, OneLine, "").seen_by(Audience::Rulers);
        c.maybe("Home", &mut unit.home, HexNumber, "");
    });
    let unit = Unit { men: 9, leader: "Ector".into(), home: Some(Hex::default()), ..Unit::default() };
    let seen = UNITS.as_seen_by(&Player::default(), [unit]).remove(0);
    assert_eq!((seen.men, &*seen.leader, seen.home), (9, "", None));
    assert_eq!(UNITS.schema().narrowed(Column::is_for_players).position("Home"), None);
}

#[test]
fn a_house_rule_tells_players_only_what_is_sure_and_no_sequel() {
    let files_with = |secret: &str, difficulty: &str| {
        let start = format!("start \"{secret}\" in 9 months");
        let does =
            format!("Difficulty={difficulty}|If good=gain {difficulty} gold; {start}|Good text={secret}");
        let game = Game::new()
            .avalon("Player=Ada")
            .rule("Hints", "no")
            .add("Event tables", &format!("Table=Sequels|Title={secret}"))
            .edit("Calendar", "Month=4", &format!("Each month=lose 5 gold; {start}"))
            .edit("Building types", "Type=Mill", &format!("When built={start}|Each month={start}"))
            .edit("Topics", "Topic=Drill", &format!("Reward={start}"))
            .give("Research", "Topic=Drill|Status=Discovered")
            .add("Order types", &format!("Order=Rolled|{does}"))
            .add("Order types", &format!("Order=Judged|Referee decides=yes|{does}"))
            .add("Order types", &format!("Order=Sure|If good=gain 5 gold; {start}"))
            .add("Event choices", &format!("Title={secret}|Choice={secret}|Price={difficulty} gold"))
            .order("Sure", "Repeat=yes")
            .order("Judged", "Repeat=yes");
        let before = read(&game.clone().order("Rolled", "").grid()).unwrap();
        [files(&before), files(&next_month(&game.grid()).unwrap())]
    };
    assert!(files_with("The king dies", "3") == files_with("A comet", "19"));
}
