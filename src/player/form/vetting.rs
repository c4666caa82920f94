//! Checks that a returned row holds only choices that are its player's to make.

use super::lines::FormLines;
use super::player_lexicon::PlayerLexicon;
use super::typed::TypedRow;
use crate::base::{
    Awaits, Code, CorporationId, Fault, Hex, Name, Owner, Problem, RealmId, RowId, VoyageId, Word, nearest,
    quoted, suggest, tidy,
};
use crate::formats::grid::Value;
use crate::game::campaign::{CampaignData, Player};
use crate::game::knowledge::{KnownNames, KnownWorld};
use crate::game::state::{Goods, Purchase};
use crate::game::turn::orders::common::{FilledCells, Measure};
use crate::game::turn::{OrderKind, OrderRow};
use crate::tables::loose_row;
use crate::tables::schema::codecs::{
    Codec, Flag, GiverName, Listed, LooseLexicon, Loosely, OrderLexicon, OrderWord, Prose,
};
use crate::tables::schema::context::Context;
use crate::tables::schema::loose::{only_name, stands_for_blank};
use crate::tables::schema::tables::PURCHASES;
use crate::tables::schema::{Need, column, declaration};
use crate::tables::whole_lines::TypedLine;

/// A replacement for the fault with code `found` that the reader will report in one column of a returned row.
pub(super) struct Rewording {
    pub column: &'static str,
    pub found: Code,
    /// The fault to report instead. If its cause is empty, the original cause is kept.
    pub fault: Fault,
}

pub(super) struct Vetting<'a> {
    pub campaign: &'a CampaignData,
    pub context: &'a Context,
    pub player: &'a Player,
}

impl Vetting<'_> {
    /// Reads a cell with the reader's own codec, so that no spelling can slip past vetting and be understood later.
    fn read<C: Codec>(&self, row: &TypedRow, column: &str, codec: C) -> Option<C::Item> {
        declaration::read_cell(row.value(column), column, Need::Optional, &codec, "", self.context)
            .ok()
            .flatten()
    }

    pub fn kind(&self, row: &TypedRow) -> Option<OrderKind> {
        self.read(row, column::ORDER, OrderWord).map(|(kind, _)| kind)
    }

    pub fn repeats(&self, row: &TypedRow) -> bool {
        self.read(row, column::REPEAT, Flag) == Some(true)
    }

    /// Returns whether the player holds the order's giver, or `None` if the row names nobody who could give the order.
    fn is_their_order(&self, row: &TypedRow) -> Option<bool> {
        let giver = self
            .read(row, column::REALM, GiverName)
            .filter(|&giver| OrderKind::might_be_for(self.kind(row), giver))?;
        Some(self.player.holds(giver))
    }

    /// Returns whether a row of the campaign is the player's, so that their return may replace it.
    pub fn is_theirs(&self, row: &TypedRow) -> bool {
        if let Some(owner) = self.owner_of_line(row) {
            return self.player.holds(owner);
        } else if !row.is_an_order() {
            let voyage = self.read(row, column::VOYAGE, Loosely(Listed::NAME));
            return voyage.is_some_and(|voyage| self.is_their_voyage(voyage));
        }
        let meant =
            || nearest(&row.value(column::ORDER).shown(), OrderKind::words()).and_then(OrderKind::parse);
        self.is_their_order(row) == Some(true)
            && !self.kind(row).or_else(meant).is_some_and(OrderKind::is_referees)
    }

    /// Returns whose a row of the campaign is, if it is a whole line that begins with its owner's name.
    fn owner_of_line(&self, row: &TypedRow) -> Option<Owner> {
        let mut line = TypedLine::in_row(row.schema, &Vec::from_iter(&row.values), self.context)?;
        if !line.first_cell.is_empty() {
            return None;
        }
        Some(line.take_owner(&self.campaign.state, self.context)?.owner)
    }

    /// Returns the rows that a row of the campaign stands for: those that its whole line gives, or else the row itself.
    pub fn rows_meant_by(&self, row: &TypedRow) -> Vec<TypedRow> {
        FormLines::new(self.campaign, self.context, self.player)
            .rows_of(row)
            .unwrap_or_else(|| vec![row.clone()])
    }

    /// Warns of a row with only a first cell, which may be an order in prose, unless it names the player's holding.
    pub fn unread(&self, row: &TypedRow) -> Option<Problem> {
        let [first, second] = [0, 1].map(|place| row.schema.columns[place].name);
        let is_theirs = if row.schema.sheet == PURCHASES.sheet {
            self.owner_of_line(row).is_none() && self.is_theirs(row)
        } else {
            self.is_their_order(row) == Some(true)
        };
        let cause = format!("this row is not read: it has only {}, under {first}", quoted(row.value(first)));
        let cure =
            format!("if it is meant to count, have it typed with {second} and the rest in their own cells");
        (!is_theirs).then(|| {
            Problem::warning(Code::Unread, row.place(first), cause, cure).holding(Awaits::UnknownSender)
        })
    }

    fn is_their_voyage(&self, voyage: VoyageId) -> bool {
        self.player.holds(self.campaign.state.voyages[voyage].corporation)
    }

    pub fn order(&self, row: &mut TypedRow, known: &KnownWorld, names: &KnownNames) -> Vec<Rewording> {
        self.sign_letter(row);
        let state = &self.campaign.state;
        let player = &self.player.name;
        let givers = self.player.holdings().filter(|&held| OrderKind::might_be_for(self.kind(row), held));
        // A corporation is not suggested as the giver of an unknown order, unless the player has no realm.
        let is_likely = |held: &Owner| {
            self.kind(row).is_some() || self.player.realms.is_empty() || matches!(held, Owner::Realm(_))
        };
        let own: Vec<&Name> = givers.filter(is_likely).map(|held| state.name_of(held)).collect();
        respell_own(row, column::REALM, &own, |typed| {
            self.context.find::<RealmId>(typed).is_ok() || self.context.find::<CorporationId>(typed).is_ok()
        });
        let is_theirs = self.is_their_order(row);
        let mut rewordings = self.require_own(row, column::REALM, &own, is_theirs);
        let slip = |fault| Rewording { column: column::ORDER, found: Code::UnknownWord, fault };
        rewordings.extend(row.slip.clone().map(slip));
        let cure_only = |column, found, cure| Rewording { column, found, fault: Fault::new(found, "", cure) };
        let names = || names;
        let lexicon = PlayerLexicon {
            reader: LooseLexicon::new(OrderLexicon::new(self.context, &known.rules, &names), None),
            known,
        };
        match self.kind(row) {
            Some(kind) if kind.is_referees() => {
                let cause =
                    format!("a {} is the referee's alone, and this one is from {player}", kind.word());
                let fault = Fault::new(Code::NotTheirs, cause, "delete the row, or give the order yourself");
                row.set(column::ORDER, Value::text(format!("{}? (typed by {player})", kind.word())));
                rewordings.push(Rewording { column: column::ORDER, found: Code::UnknownWord, fault });
            }
            Some(kind) => {
                let detail = self.read(row, column::DETAIL, Prose).unwrap_or_default();
                let form = OrderRow {
                    kind,
                    filled: FilledCells { detail, ..FilledCells::default() },
                    ..OrderRow::default()
                };
                let noun = loose_row::counted(row.value(column::AMOUNT), &lexicon).map(|(_, noun)| noun);
                let noun = noun.filter(|noun| !Measure::MEN.spellings.contains(&&*noun.to_lowercase()));
                let faults = loose_row::read(&form, noun.as_deref(), &lexicon).faults.into_iter();
                let of_names = faults.filter(|(_, fault)| fault.code == Code::UnknownName);
                rewordings
                    .extend(of_names.map(|(cell, fault)| cure_only(cell.word(), fault.code, fault.cure)));
            }
            None => {}
        }
        // The reader's own cure would reveal the number of any hex with the typed name, so that cure is replaced.
        let example = state.grid.label(Hex { column: 3, row: 4 });
        let cure = format!("type the hex's number, like {example}, or the name of one that you know");
        for column in [column::HEX, column::DETAIL] {
            rewordings.push(cure_only(column, Code::NotAHex, cure.as_str().into()));
        }
        rewordings
    }

    /// Makes a row with only a Note a Message (L1), and signs a Message with no giver from the player's first holding.
    fn sign_letter(&self, row: &mut TypedRow) {
        if row.is_only_a_note() {
            row.set(column::ORDER, Value::text(OrderKind::Message.word()));
        }
        if let Some(first) = self.player.holdings().next()
            && self.kind(row) == Some(OrderKind::Message)
            && (row.value(column::REALM).is_blank()
                || Name::new(&row.value(column::REALM).shown()) == self.player.name
                    && self.is_their_order(row).is_none())
        {
            row.set(column::REALM, Value::text(self.campaign.state.name_of(first).text()));
        }
    }

    pub fn purchase(&self, row: &mut TypedRow) -> Vec<Rewording> {
        let voyages = self.campaign.state.voyages.entries().filter(|&(id, _)| self.is_their_voyage(id));
        let own: Vec<&Name> = voyages.map(|(_, voyage)| &voyage.name).collect();
        respell_own(row, column::VOYAGE, &own, |typed| self.context.find::<VoyageId>(typed).is_ok());
        let is_theirs =
            self.read(row, column::VOYAGE, Loosely(Listed::NAME)).map(|voyage| self.is_their_voyage(voyage));
        self.require_own(row, column::VOYAGE, &own, is_theirs)
    }

    /// Checks that `column` names one of `own`, and fills a blank if there is only one. Another player's name is made
    /// unreadable, so that the row stays an error wherever it is copied to.
    fn require_own(
        &self,
        row: &mut TypedRow,
        column: &'static str,
        own_names: &[&Name],
        is_theirs: Option<bool>,
    ) -> Vec<Rewording> {
        let typed = row.value(column).clone();
        let player = &self.player.name;
        match (is_theirs, own_names) {
            (Some(true), _) => return Vec::new(),
            (None, [only]) if typed == Value::Empty => row.set(column, Value::text(only.text())),
            (Some(false), _) => {
                row.set(column, Value::text(format!("{} (not {player}'s)", tidy(&typed.shown()))))
            }
            (None, _) => {}
        }
        let own: Vec<&str> = own_names.iter().map(|name| name.as_str()).collect();
        let fault = Fault::about_value(
            if is_theirs.is_some() { Code::NotTheirs } else { Code::UnknownName },
            &typed,
            &format!("is not a {} of {player}'s", column.to_lowercase()),
            suggest(&typed.shown(), &own, "delete the row"),
        );
        // A name that could mean several is reported among the player's own names, since the others may be secret.
        let fault =
            only_name(&typed.shown(), own_names.iter().copied()).and_then(Result::err).unwrap_or(fault);
        [Code::UnknownName, Code::AmbiguousName]
            .map(|found| Rewording { column, found, fault: fault.clone() })
            .into()
    }

    pub fn line(&self, row: &TypedRow) -> (VoyageId, Purchase) {
        let mut line = Default::default();
        PURCHASES.read_into(&mut line, RowId::NEW, &row.values.iter().collect::<Vec<_>>(), self.context);
        line
    }

    /// Returns whether these columns of a row of Purchases have no fault.
    pub fn can_read(&self, row: &TypedRow, columns: &[&str]) -> bool {
        let cells = Vec::from_iter(&row.values);
        let faults = PURCHASES.read_into(&mut Default::default(), RowId::NEW, &cells, self.context);
        faults.iter().all(|(place, _)| !columns.contains(&row.schema.columns[*place].name))
    }

    /// Copies the referee's cells from the old line `theirs` to the player's line, and warns of each that the player
    /// changed. A Roll belongs to one line, so it is copied only if `is_same_line`.
    pub fn restore(&self, row: &mut TypedRow, theirs: Option<&TypedRow>, is_same_line: bool) -> Vec<Problem> {
        let rules = &self.campaign.rules;
        let (_, line) = self.line(row);
        let is_listed = line.item.as_ref().and_then(|item| rules.listed(item)).is_some();
        let has_price = is_listed || theirs.is_some_and(|theirs| !theirs.value(column::PRICE).is_blank());
        let is_priced = line.goods == Goods::Equipment || line.goods == Goods::Mercenaries && has_price;
        let may_roll = rules.settings.players_roll_their_own_dice && !row.value(column::ROLL).is_blank();
        let columns = [
            (column::QUALITY, is_priced),
            (column::RARITY, true),
            (column::PRICE, true),
            (column::WEIGHT, true),
            (column::ROLL, !may_roll),
        ];

        let mut warnings = Vec::new();
        for column in columns.into_iter().filter_map(|(column, is_referees)| is_referees.then_some(column)) {
            let theirs = if is_same_line || column != column::ROLL { theirs } else { None };
            let kept = theirs.map(|theirs| theirs.value(column).clone()).unwrap_or_default();
            let typed = row.value(column).clone();
            let before = PURCHASES.write(self.line(row), self.context).1;
            row.set(column, kept.clone());
            let is_same = before == PURCHASES.write(self.line(row), self.context).1
                && typed.is_blank() == kept.is_blank();
            // A blank is no change under Roll, which a form never shows, or on a line that the player has added.
            if is_same || typed.is_blank() && (column == column::ROLL || !is_same_line) {
                continue;
            }
            let change = if typed.is_blank() { "clearing of it".into() } else { quoted(&typed) };
            let cause =
                format!("{column} is the referee's to set, so {}'s {change} is ignored", self.player.name);
            let cure = match column {
                column::ROLL => {
                    "to let it count, set \"Players roll their own dice\" to yes on the Rules sheet"
                }
                _ => "to allow it, collect the orders and type it into your own workbook",
            };
            warnings.push(Problem::warning(Code::RefereesCell, row.place(column), cause, cure));
        }
        warnings
    }
}

/// Respells the first cell of a row if it loosely names one of the player's `own`, so that no other player's name can
/// come between. A dash is made blank. A cell that `is_exact` as anybody's name is left alone.
fn respell_own(row: &mut TypedRow, column: &str, own: &[&Name], is_exact: impl Fn(&str) -> bool) {
    let typed = row.value(column).shown();
    match only_name(&typed, own.iter().copied()) {
        _ if is_exact(&typed) => {}
        Some(Ok(name)) => row.set(column, Value::text(name.text())),
        None if stands_for_blank(&typed) => row.set(column, Value::Empty),
        Some(Err(_)) | None => {}
    }
}
