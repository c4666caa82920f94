//! Works out which players have been heard from this month, and whether they make a quorum.

use std::cell::{LazyCell, OnceCell};
use std::path::{Path, PathBuf};

use super::locate::Folder;
use crate::base::{Code, Name, Percent, Place, Problem, count, joined, words};
use crate::formats::grid::Value;
use crate::game::campaign::{CampaignData, Player};
use crate::game::state::VoyageStatus;
use crate::game::turn::OrderKind;
use crate::referee::campaign_file::{CampaignFile, WorkbookSource};
use crate::referee::returns::{MonthReturns, no_return, nothing_from};
use crate::tables::Strictness;
use crate::tables::reapply_edits::Renames;
use crate::tables::schema::TableSchema;
use crate::tables::schema::context::Context;
use crate::tables::schema::tables::{ORDERS, PURCHASES};

words! {
    /// Says how a player has been heard from this month. The JSON output uses these words.
    Heard {
        Silent = "silent",
        Returned = "returned",
        Collected = "collected",
        Typed = "typed",
        NothingToDecide = "nothing to decide",
    }
}

/// Who has been heard from this month, and whether that makes a Quorum.
pub struct RollCall {
    pub players: Vec<(Player, Heard)>,
    quorum: Percent,
    /// The silent players from whom something has come all the same, such as a mail with no form.
    have_written: Vec<Name>,
    /// The silent players whom a Caretaker plays, and who are neither waited for nor counted (S2).
    away: Vec<Name>,
    /// The month as the program wrote it, if that had to be read to see what the referee has typed since.
    pub archived_copy: Option<Box<ArchivedCopy>>,
}

/// A workbook of the archive that has been read.
pub struct ArchivedCopy {
    pub path: PathBuf,
    pub campaign: CampaignData,
}

impl RollCall {
    /// Works out how each player has been heard from. `campaign` may have the returns merged into it or not.
    pub fn new(folder: &Folder, campaign: &CampaignData, returns: &MonthReturns) -> Self {
        let mut players: Vec<_> =
            Player::all(&campaign.state).into_iter().map(|player| (player, Heard::Silent)).collect();
        let archive = folder.archive();
        let as_written = OnceCell::new();
        let read_as_written = || match archive.is_edited(folder.plain_workbook()) {
            Some(false) if folder.plain_workbook() == folder.workbook => MonthAsWritten::Unedited,
            _ => MonthAsWritten::read(&archive.copy_of(folder.plain_workbook()), &folder.workbook),
        };
        let returned = returns.sorted.heard_from();
        for (player, heard) in &mut players {
            *heard = if returned.contains(&player.name) {
                Heard::Returned
            } else if campaign.has_return_from(&player.name) {
                Heard::Collected
            } else if as_written.get_or_init(read_as_written).has_been_typed_for(player, campaign) {
                Heard::Typed
            } else if !campaign.is_over() && player.has_something_to_decide(&campaign.state) {
                Heard::Silent
            } else {
                Heard::NothingToDecide
            };
        }
        let state = &campaign.state;
        let settings = &campaign.rules.settings;
        let silent = players.iter().filter(|(_, heard)| *heard == Heard::Silent).map(|(player, _)| player);
        let (have_written, mut away): (Vec<&Player>, Vec<&Player>) =
            silent.partition(|player| returns.sorted.has_written(&player.name));
        away.retain(|player| {
            player.holdings().all(|held| state.stewardship(held).has_fallen_silent(settings))
        });
        let [have_written, away] =
            [have_written, away].map(|list| list.iter().map(|it| it.name.clone()).collect());
        // At a table the referee knows who is there, so no Quorum is asked for.
        let quorum = if campaign.is_by_mail() { settings.quorum } else { Percent::NONE };
        let archived_copy = match as_written.into_inner() {
            Some(MonthAsWritten::Was(copy, _)) => Some(copy),
            _ => None,
        };
        Self { players, quorum, have_written, away, archived_copy }
    }

    pub fn heard_as(&self, kinds: &[Heard]) -> impl Iterator<Item = &Player> {
        self.players.iter().filter(|(_, heard)| kinds.contains(heard)).map(|(player, _)| player)
    }

    pub fn silent(&self) -> impl Iterator<Item = &Player> {
        self.heard_as(&[Heard::Silent])
    }

    pub fn has_a_return(&self) -> bool {
        self.heard_as(&[Heard::Returned, Heard::Collected]).next().is_some()
    }

    pub fn has_written(&self, player: &Player) -> bool {
        self.have_written.contains(&player.name)
    }

    pub fn is_away(&self, player: &Player) -> bool {
        self.away.contains(&player.name)
    }

    /// Lists the silent players who are waited for.
    pub fn missed(&self) -> impl Iterator<Item = &Player> {
        self.silent().filter(|player| !self.is_away(player))
    }

    /// Whether enough players have been heard from for the month to go ahead (G9).
    pub fn has_quorum(&self) -> bool {
        self.has_quorum_with(&[])
    }

    /// Whether there would be a quorum if the silent players in `more` counted as heard from.
    pub fn has_quorum_with(&self, more: &[&Player]) -> bool {
        let all = self.players.len() - self.away.len();
        let heard = all - self.missed().count() + more.len();
        Percent::ALL.times(heard as i64) >= self.quorum.times(all as i64)
    }

    /// Says in a sentence how many players have been heard from, what the Quorum is, and who is missing.
    pub fn shortfall(&self) -> String {
        let all = self.players.len() - self.away.len();
        let heard = all - self.missed().count();
        let all = count(all as i64, "player", "players");
        let verb = if heard == 1 { "has" } else { "have" };
        let (written, silent): (Vec<&Player>, Vec<&Player>) =
            self.missed().partition(|it| self.has_written(it));
        let lacks = [("no orders that count have come from", written), ("nothing has come from", silent)];
        let lacks = lacks.iter().filter(|(_, players)| !players.is_empty());
        let lacks = lacks
            .map(|(lack, players)| format!("{lack} {}", joined(players.iter().map(|it| &it.name), "or")));
        let lacks = joined(lacks, "and");
        format!("{heard} of {all} {verb} been heard from, and the Quorum is {}: {lacks}", self.quorum)
    }

    /// Warns of each silent player if the folder was given, and for a named workbook only if nobody was heard from.
    pub fn warnings(&self, folder: &Folder, campaign: &CampaignData, returns: &MonthReturns) -> Vec<Problem> {
        if folder.is_campaign_folder() {
            let silent = self.silent().filter(|player| !returns.sorted.rejected.contains_key(&player.name));
            let (written, unheard): (Vec<_>, Vec<_>) = silent.partition(|player| self.has_written(player));
            let written = written.into_iter().map(|player| no_return(player, campaign, true));
            return written.chain(nothing_from(&unheard, campaign)).collect();
        }
        let has_word = self.has_a_return() || self.heard_as(&[Heard::Typed]).next().is_some();
        let cause = "no player's orders were given, so the month has only their standing orders";
        let cure = "if they have written, resolve it again with --force, and with --orders for their replies";
        let warning =
            Problem::warning(Code::NobodyHeard, Place::file(folder.workbook.display()), cause, cure);
        (!has_word && self.silent().next().is_some()).then_some(warning).into_iter().collect()
    }
}

/// The month as its turn left it, which is compared with the workbook to find orders that the referee has typed.
enum MonthAsWritten {
    Unedited,
    /// The campaign as it was written, and the renames since, which are worked out only if a row seems to be new.
    Was(Box<ArchivedCopy>, LazyCell<Renames, Box<dyn FnOnce() -> Renames>>),
    Unknown,
}

impl MonthAsWritten {
    fn read(copy: &Path, workbook: &Path) -> Self {
        let Ok(opened) = CampaignFile::open(copy, Strictness::Lenient) else { return Self::Unknown };
        let paths = [copy, workbook].map(Path::to_owned);
        let renames = move || match paths.map(|path| WorkbookSource::Stored(&path).book()) {
            [Ok(before), Ok(now)] => Renames::between(&before, &now),
            _ => Renames::default(),
        };
        let copy = ArchivedCopy { path: copy.into(), campaign: opened.campaign };
        Self::Was(Box::new(copy), LazyCell::new(Box::new(renames)))
    }

    fn has_been_typed_for(&self, player: &Player, campaign: &CampaignData) -> bool {
        match self {
            Self::Unedited => false,
            Self::Was(copy, renames) => {
                let written = &copy.campaign;
                let players = Player::all(&written.state);
                let then = players.iter().find(|then| then.name == player.name);
                let then =
                    then.or_else(|| players.iter().find(|then| renames.player(&then.name) == player.name));
                // A newcomer's standing orders came with their realm.
                let Some(then) = then else { return Self::Unknown.has_been_typed_for(player, campaign) };
                let before = rows(then, written);
                let is_renamed = |old: &NamedCells, new: &NamedCells| {
                    let is_same = |((column, old), (_, new)): (&(&str, String), &(&str, String))| {
                        let leads_to_new = |renamed: String| Name::new(&renamed) == Name::new(new);
                        old == new || renames.follow_on_form(column, old).is_some_and(leads_to_new)
                    };
                    old.len() == new.len() && old.iter().zip(new).all(is_same)
                };
                let is_new = |row: &NamedCells| {
                    before.iter().all(|(old, _)| old != row)
                        && !before.iter().any(|(old, _)| is_renamed(old, row))
                };
                rows(player, campaign).iter().any(|(row, _)| is_new(row))
            }
            Self::Unknown => rows(player, campaign).iter().any(|&(_, may_be_left_over)| !may_be_left_over),
        }
    }
}

/// The cells of a row, each as its column's name and its text.
type NamedCells = Vec<(&'static str, String)>;

/// Returns the player's orders and purchases, each with whether a turn would have kept it for the next month. Letters
/// are left out, since a letter alone is no return.
fn rows(player: &Player, campaign: &CampaignData) -> Vec<(NamedCells, bool)> {
    let named = |TableSchema { columns, .. }: TableSchema, cells: Vec<Value>| -> NamedCells {
        columns.iter().zip(cells).map(|(column, cell)| (column.name, cell.shown().to_string())).collect()
    };
    let context = &Context::new(&campaign.state, &campaign.rules);
    let orders = player.holdings().flat_map(|giver| campaign.submission.orders_of(giver));
    let orders =
        orders.filter(|order| !order.form.kind.is_referees() && order.form.kind != OrderKind::Message);
    let orders = orders.map(|order| {
        (
            named(ORDERS.schema(), ORDERS.write(order.form.clone(), context).1),
            order.form.repeats && order.is_in_force(),
        )
    });
    let voyages = &campaign.state.voyages;
    let lines =
        voyages.each(|voyage| &voyage.purchases).filter(|&(id, _)| player.holds(voyages[id].corporation));
    let lines = lines.map(|line| {
        (line.1.repeats || voyages[line.0].status != VoyageStatus::InPort, PURCHASES.write(line, context).1)
    });
    orders.chain(lines.map(|(waits, cells)| (named(PURCHASES.schema(), cells), waits))).collect()
}
