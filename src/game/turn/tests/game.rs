//! A small campaign for tests, kept as sheets of text. A row is written as `Column=value|Column=value`.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::base::{Address, Problem};
use crate::formats::grid::{Grid, Sheet, Value};
use crate::game::campaign::CampaignData;
use crate::game::dice::Purpose;
use crate::game::turn::log::{BattleNews, DealNews, Happening, LogEntry, SpoilsNews};
use crate::game::turn::phases::sequence::advance;
use crate::game::turn::{DiceSource, Remark};
use crate::tables::schema::{TabGroup, tables};
use crate::tables::{Layout, Strictness, TableArea, read, upgrade, write};

pub type Row = BTreeMap<String, String>;

/// The rules that tests turn off, as each would affect sums about something else. `rule(setting, "")` turns one on.
const LEVERS: [(&str, &str); 16] = [
    ("Claim cost", "200"),
    ("Guard range", "none"),
    ("Stakes raise prices", "no"),
    ("Months of truce", "0"),
    ("Lost to bandits", "0%"),
    ("Lots per hex", "no limit"),
    ("Invest only with room", "no"),
    ("Raid chance", "0%"),
    ("Threat growth", "0%"),
    ("Claim cost rise", "0%"),
    ("Most families to claim", "no limit"),
    ("Family per levied man", "0%"),
    ("Mercenary pay", "0%"),
    ("Settlers spill over", "no"),
    ("Most points from gold", "no limit"),
    ("Natural 1 is Bad", "no"),
];

const RECORDS: [&str; 4] = ["Log", "Ledger", "History", "Chronicle"];

#[derive(Clone, Debug, Default)]
pub struct Game {
    pub sheets: BTreeMap<String, Vec<Row>>,
    /// The remarks for the referee from the month that was last played.
    pub remarks: Vec<Remark>,
    /// The campaign as it stood when the last month that was played began.
    before: Option<Arc<CampaignData>>,
}

pub fn cells(text: &str) -> Row {
    let pairs = text.split('|').filter(|cell| !cell.is_empty()).map(|cell| cell.split_once('=').expect(cell));
    pairs.map(|(column, value)| (column.into(), value.into())).collect()
}

pub fn cell<'a>(row: &'a Row, column: &str) -> &'a str {
    row.get(column).map_or("", String::as_str)
}

fn matches(row: &Row, filter: &str) -> bool {
    cells(filter).iter().all(|(column, value)| cell(row, column) == value)
}

/// These methods set a game up.
impl Game {
    /// Starts a game in March 1247, on the plains of hexes 0101 to 0707, each worth 2 Subsistence and 1 Resource.
    /// Avalon has 10,000 gold, 10,000 Resource, no food in store, and 100 farmers in its Loyal
    /// capital, 0303. No event is ever drawn, Growth and Decline cancel out, and the [`LEVERS`] are off.
    pub fn new() -> Self {
        let mut game = Self::default();
        for (setting, value) in [
            ("Name", "Test"),
            ("Year", "1247"),
            ("Month", "3"),
            ("Seed", "six random words"),
            ("Format", "3"),
        ] {
            game = game.add("Campaign", &format!("Setting={setting}|Value={value}"));
        }
        for (column, row) in (1..=7).flat_map(|column| (1..=7).map(move |row| (column, row))) {
            let land = format!("Hex=0{column}0{row}|Terrain=Plains|Subsistence value=2|Resource value=1");
            game = game.add("Hexes", &land);
        }
        let game = LEVERS.into_iter().fold(game, |game, (setting, off)| game.rule(setting, off));
        game.add("Realms", "Realm=Avalon|Capital=0303|Gold=10000|Resource=10000")
            .own("0303", "Families=100|Morale=Loyal")
            .add("Event tables", "Table=Realm|Title=Nothing|Quiet=yes")
            .rule("Growth die", "d1")
    }

    pub fn add(mut self, sheet: &str, row: &str) -> Self {
        self.sheets.entry(sheet.into()).or_default().push(cells(row));
        self
    }

    /// Adds a row that belongs to Avalon unless the row names another Realm.
    pub fn give(self, sheet: &str, row: &str) -> Self {
        self.add(sheet, &format!("Realm=Avalon|{row}"))
    }

    /// Changes every row that `filter` matches. A rule sheet starts as the default one.
    pub fn edit(mut self, sheet: &str, filter: &str, changes: &str) -> Self {
        if !self.sheets.contains_key(sheet) {
            let (campaign, layout) = self.read();
            self.sheets.insert(sheet.into(), written(&campaign, &layout).remove(sheet).expect(sheet));
        }
        let rows = self.sheets.get_mut(sheet).unwrap().iter_mut().filter(|row| matches(row, filter));
        assert!(rows.map(|row| row.extend(cells(changes))).count() > 0, "no {filter} on {sheet}");
        self
    }

    /// Adds a row to a rule sheet, which starts as the default one.
    pub fn house(self, sheet: &str, row: &str) -> Self {
        self.edit(sheet, "", "").add(sheet, row)
    }

    /// Deletes the rows that `filter` matches from a rule sheet, which starts as the default one.
    pub fn remove(self, sheet: &str, filter: &str) -> Self {
        let mut game = self.edit(sheet, filter, "");
        game.sheets.entry(sheet.into()).or_default().retain(|row| !matches(row, filter));
        game
    }

    /// Deletes a sheet, which for a rule sheet brings back its defaults.
    pub fn without(mut self, sheet: &str) -> Self {
        self.sheets.remove(sheet);
        self
    }

    /// Sets a rule. A blank value stands for the rule's default.
    pub fn rule(mut self, setting: &str, value: &str) -> Self {
        self.sheets.entry("Rules".into()).or_default().retain(|row| cell(row, "Setting") != setting);
        self.add("Rules", &format!("Setting={setting}|Value={value}"))
    }

    pub fn land(self, hex: &str, changes: &str) -> Self {
        self.edit("Hexes", &format!("Hex={hex}"), changes)
    }

    /// Gives Avalon a hex.
    pub fn own(self, hex: &str, changes: &str) -> Self {
        self.land(hex, &format!("Realm=Avalon|{changes}"))
    }

    pub fn avalon(self, changes: &str) -> Self {
        self.edit("Realms", "Realm=Avalon", changes)
    }

    /// Adds Brill, a realm like Avalon.
    pub fn brill(self, capital: &str) -> Self {
        self.add("Realms", &format!("Realm=Brill|Capital={capital}|Gold=10000|Resource=10000"))
            .land(capital, "Realm=Brill|Families=100")
    }

    /// Gives Avalon a unit, of Infantry unless `rest` says otherwise.
    pub fn troops(self, unit: &str, men: i64, rest: &str) -> Self {
        self.give("Units", &format!("Unit={unit}|Men={men}|Type=Infantry|{rest}"))
    }

    /// Puts a feature in hex 0304, Obvious unless `rest` says otherwise.
    pub fn feature(self, name: &str, rest: &str) -> Self {
        self.add("Features", &format!("Feature={name}|Hex=0304|Visibility=Obvious|{rest}"))
    }

    /// Adds a corporation of wealth 10, whose Gull lies in port with 100,000 slots, bound for
    /// Avalon and arriving at once.
    pub fn company(self) -> Self {
        self.add("Corporations", "Corporation=Amber|Wealth=10")
            .add("Voyages", "Voyage=Gull|Corporation=Amber|Colony=Avalon|Slots=100000|Months out=0")
    }

    pub fn gull(self, changes: &str) -> Self {
        self.edit("Voyages", "Voyage=Gull", changes)
    }

    /// Adds a purchase line for the Gull, which rolls 1 unless `rest` says otherwise.
    pub fn buy(self, goods: &str, quantity: &str, rest: &str) -> Self {
        self.add("Purchases", &format!("Voyage=Gull|Type={goods}|Quantity={quantity}|Roll=1|{rest}"))
    }

    pub fn order(self, order: &str, rest: &str) -> Self {
        self.give("Orders", &format!("Order={order}|{rest}"))
    }

    pub fn ruling(self, hex: &str, consequences: &str) -> Self {
        self.order("Ruling", &format!("Hex={hex}|Detail={consequences}"))
    }

    /// Enters the result of every roll of that name this month.
    pub fn roll(self, name: &str, result: i64) -> Self {
        self.roll_for(name, "", result)
    }

    pub fn roll_for(self, name: &str, subject: &str, result: i64) -> Self {
        self.add("Dice", &format!("Roll={name}|Subject={subject}|Result={result}"))
    }
}

/// These methods play a game.
impl Game {
    pub fn grid(&self) -> Grid {
        let sheet = |(name, rows): (&String, &Vec<Row>)| {
            let mut columns: Vec<&String> = rows.iter().flat_map(Row::keys).collect();
            columns.sort();
            columns.dedup();
            let mut sheet = Sheet::new(name);
            let header = columns.iter().map(|column| column.as_str()).collect();
            let body =
                rows.iter().map(|row| columns.iter().map(|column| cell(row, column)).collect::<Vec<_>>());
            for (row, texts) in (0..).zip([header].into_iter().chain(body)) {
                for (column, text) in (0..).zip(texts).filter(|(_, text)| !text.is_empty()) {
                    sheet.cell_mut(Address::new(row, column)).value = Value::text(text);
                }
            }
            sheet
        };
        let kept =
            self.sheets.iter().filter(|(name, rows)| !rows.is_empty() && !RECORDS.contains(&name.as_str()));
        Grid { file: "test".into(), sheets: kept.map(sheet).collect(), ..Grid::default() }
    }

    pub fn read(&self) -> (CampaignData, Layout) {
        let in_words = |problems: Vec<Problem>| {
            problems.iter().map(|problem| format!("{problem}\n")).collect::<String>()
        };
        match read(upgrade(self.grid()), Strictness::Strict) {
            Ok((campaign, layout, _)) => (campaign, layout),
            Err(problems) => panic!("{}", in_words(problems)),
        }
    }

    /// Resolves one month, and returns the next month's sheets.
    pub fn play(&self) -> Self {
        self.play_in_memory(1)
    }

    pub fn play_in_memory(&self, months: usize) -> Self {
        let (mut campaign, layout) = self.read();
        (1..months).for_each(|_| drop(campaign.resolve()));
        let before = Some(Arc::new(campaign.clone()));
        let (_, remarks) = campaign.resolve();
        let mut sheets = written(&campaign, &layout);
        // Only the rule sheets that the test has changed are carried on, which halves the time spent reading.
        let rule_sheets = tables::ALL.iter().filter(|schema| schema.group == TabGroup::Rules);
        let lists = [tables::ROLLS.sheet, tables::ORDER_NAMES.sheet, tables::AS_WRITTEN.sheet];
        for name in rule_sheets.map(|schema| schema.sheet).chain(lists) {
            sheets.remove(name);
            sheets.extend(self.sheets.get(name).map(|rows| (name.to_owned(), rows.clone())));
        }
        // Without "Written by", the sheets may leave out their empty columns, as a workbook typed from nothing may.
        sheets.entry("Campaign".into()).or_default().retain(|row| cell(row, "Setting") != "Written by");
        Self { sheets, remarks, before }
    }

    /// Returns each error and warning from reading the sheets, as its severity, its code and its column.
    pub fn faults(&self) -> Vec<String> {
        let grid = self.grid();
        let read = read(upgrade(grid.clone()), Strictness::Strict);
        let in_words = |problem: Problem| {
            let sheet = grid.sheet(problem.sheet().unwrap()).unwrap();
            let column = problem.place.cell.map(|cell| sheet.rows[0].value(cell.column).shown());
            format!("{} {} {}", problem.severity, problem.code, column.unwrap_or_default())
        };
        read.map_or_else(|problems| problems, |(.., warnings)| warnings).into_iter().map(in_words).collect()
    }

    /// Returns the remarks that `check` makes about the coming month.
    pub fn foreseen(&self) -> Vec<Remark> {
        self.read().0.rehearse().remarks
    }
}

fn written(campaign: &CampaignData, layout: &Layout) -> BTreeMap<String, Vec<Row>> {
    let (book, _) = write(campaign, layout).unwrap();
    let table = |area: &TableArea| {
        let row = |row: &crate::formats::grid::Row| {
            let shown = area.declared().map(|(place, column)| (column.name, row.value(place).shown()));
            shown
                .filter(|(_, text)| !text.is_empty())
                .map(|(column, text)| (column.into(), text))
                .collect::<Row>()
        };
        let rows = book.grid.sheet(&area.sheet).unwrap().rows.iter().filter(|row| row.number > area.header);
        (area.sheet.clone(), rows.map(row).filter(|row| !row.is_empty()).collect())
    };
    book.areas.iter().map(table).collect()
}

/// These methods read a game's results.
impl Game {
    pub fn rows(&self, sheet: &str, filter: &str) -> impl Iterator<Item = &Row> + use<'_> {
        let filter = filter.to_owned();
        self.sheets.get(sheet).into_iter().flatten().filter(move |row| matches(row, &filter))
    }

    /// Returns the cells in `columns`, such as "Size|Target", of each row that `filter` matches, joined with `|`.
    pub fn list(&self, sheet: &str, filter: &str, columns: &str) -> Vec<String> {
        let shown = |row| columns.split('|').map(|column| cell(row, column)).collect::<Vec<_>>().join("|");
        self.rows(sheet, filter).map(shown).collect()
    }

    /// Returns what [`Self::list`] gives for the one row that `filter` matches, and panics unless there is just one.
    #[track_caller]
    pub fn get(&self, sheet: &str, filter: &str, columns: &str) -> String {
        let found = self.list(sheet, filter, columns);
        assert!(found.len() == 1, "{sheet} has {found:?} for {filter}\n{}", self.log());
        found.concat()
    }

    #[track_caller]
    pub fn hex(&self, hex: &str, columns: &str) -> String {
        self.get("Hexes", &format!("Hex={hex}"), columns)
    }

    /// Returns the number of families in each of Avalon's hexes.
    pub fn families(&self) -> Vec<i64> {
        self.list("Hexes", "Realm=Avalon", "Families").iter().map(|text| text.parse().unwrap_or(0)).collect()
    }

    /// Returns the sum of Avalon's Ledger rows for a stock that `filter` matches.
    pub fn change(&self, stock: &str, filter: &str) -> i64 {
        let changes = self.list("Ledger", &format!("Realm=Avalon|Stock={stock}|{filter}"), "Change");
        changes.iter().map(|change| change.parse::<i64>().unwrap_or(0)).sum()
    }

    /// Returns the Target of each roll of that name, without the working in brackets.
    pub fn targets(&self, roll: &str) -> Vec<String> {
        let targets = self.list("Log", &format!("Roll={roll}"), "Target");
        targets.iter().map(|target| target.split(" (").next().unwrap_or_default().into()).collect()
    }

    pub fn has_rolled(&self, roll: &str) -> bool {
        !self.targets(roll).is_empty()
    }

    pub fn log(&self) -> String {
        self.list("Log", "", "What happened").join("\n")
    }

    /// Returns every Log and Ledger row that Avalon's player is shown.
    pub fn shown(&self) -> String {
        let is_open = |row: &&Row| cell(row, "Secret") != "yes";
        let log = self.rows("Log", "Realm=Avalon").filter(is_open);
        let rows = log.chain(self.rows("Ledger", "Realm=Avalon"));
        let told = |row: &Row| {
            let shown = row.iter().filter(|(column, _)| !["Source", "Sequence"].contains(&column.as_str()));
            shown.map(|(_, text)| text.as_str()).collect::<Vec<_>>().join("|") + "\n"
        };
        rows.map(told).collect()
    }

    #[track_caller]
    pub fn tells(&self, words: &str) {
        assert!(self.shown().contains(words), "Avalon is not told \"{words}\":\n{}", self.log());
    }

    pub fn entries(&self) -> impl Iterator<Item = LogEntry> {
        let CampaignData { mut state, mut submission, rules, seed, .. } =
            self.before.as_deref().unwrap().clone();
        advance(&mut state, &mut submission, &rules, DiceSource::new(&seed, Purpose::Play))
            .entries
            .into_iter()
    }

    /// Returns the hitch on each side of each deal that failed, or "None" for a side with none. The offerer's is first.
    pub fn hitches(&self) -> Vec<String> {
        let why = |entry: LogEntry| match entry.what {
            Happening::Deal(DealNews::Fails { hitch, .. }) => {
                Some(hitch.map_or("None".into(), |it| format!("{it:?}")))
            }
            _ => None,
        };
        self.entries().filter_map(why).collect()
    }

    /// Returns the damage that each side of each battle took.
    pub fn damage(&self) -> Vec<String> {
        let taken = |entry: LogEntry| match entry.what {
            Happening::Battle(BattleNews::Sums(sums)) => Some(sums.damage.to_string()),
            _ => None,
        };
        self.entries().filter_map(taken).collect()
    }

    /// Returns the reason for each march's aim that failed.
    pub fn setbacks(&self) -> Vec<String> {
        let why = |entry: LogEntry| match entry.what {
            Happening::Spoils(SpoilsNews::AimFails(_, why)) => Some(format!("{why:?}")),
            _ => None,
        };
        self.entries().filter_map(why).collect()
    }

    /// Returns the reason for each refused order, as its code and its facts, so that tests don't depend on wording.
    pub fn refusals(&self) -> Vec<String> {
        let why = |entry: LogEntry| match entry.what {
            Happening::Refused(refused) => Some(format!("{:?}", refused.why)),
            _ => None,
        };
        self.entries().filter_map(why).collect()
    }
}

/// An empty list of cells.
pub const NONE: [&str; 0] = [];
