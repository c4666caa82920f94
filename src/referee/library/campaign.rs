//! A campaign in memory. It opens, takes returns and resolves by the same code as the commands do.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::values::{HexInfo, LogLine, NamedFile, PlayerPacket, RealmInfo};
use crate::base::{Code, Failure, Name, Problem, Word};
use crate::formats::grid::MOST_FILE_BYTES;
use crate::formats::{self, Batch, FileFault, Output};
use crate::game::campaign::Player;
use crate::referee::campaign_file::{CampaignFile, PastMonths, PlayedMonth, Recipients, WorkbookSource};
use crate::referee::folder::{Archive, Folder, Lock, Months};
use crate::referee::gate;
use crate::referee::returns::{MonthReturns, MonthWorkbook, ReturnFiles};
use crate::tables::Strictness;

/// A campaign at the start of a month, with everything that the referee has added to its workbook.
///
/// Everything that it gives is for the referee's eyes, except what [`packets`](Self::packets) gives.
#[derive(Clone)]
#[non_exhaustive]
pub struct Campaign {
    source: MonthWorkbook,
    /// The campaign as `source` has it, without the returns.
    opened: CampaignFile,
    returns: ReturnFiles,
    heard_from: Vec<String>,
    /// Whether `source` is what a turn has just written, so that it need not be written again.
    is_as_resolved: bool,
    /// The file that the campaign was opened from, which is never replaced.
    input: Option<PathBuf>,
    /// The earlier months, of which the players' books are made when the game ends.
    past: PastMonths,
    warnings: Vec<Problem>,
}

/// Why a campaign could not be opened, resolved or saved, or a return could not be added.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}", problems.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n"))]
#[non_exhaustive]
pub struct Error {
    problems: Vec<Problem>,
}

impl Error {
    /// Returns every problem that was found, in sheet order. At least one is an error.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }
}

fn error(problems: impl Into<Failure>) -> Error {
    Error { problems: problems.into() }
}

/// Takes bytes from the caller as a file, within the same limit of size as a file on disk has.
fn received(name: &str, bytes: Vec<u8>) -> Result<Output, Problem> {
    if bytes.len() as u64 > MOST_FILE_BYTES {
        return Err(FileFault::FileTooLarge.about(name));
    }
    Ok(Output { path: name.into(), bytes })
}

impl Campaign {
    /// Reads an `.xlsx`, `.xlsm`, `.ods` or `.xls` workbook, or a folder with one `.csv` per sheet. An ods or xls
    /// is converted by LibreOffice, if this computer has it.
    ///
    /// # Errors
    /// If it can't be read, or anything in it can't be understood or can't be true.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let campaign = if path.is_dir() {
            Self::read(MonthWorkbook::Stored(path.into()))?
        } else {
            let bytes = formats::bytes_of(path).map_err(error)?;
            Self::read(MonthWorkbook::Made(Arc::new(Output { path: path.into(), bytes })))?
        };
        let returns = Archive::in_folder(path.parent().unwrap_or(Path::new(""))).history_of(path);
        let past = Folder::find(Some(path)).map(|folder| folder.past_months()).unwrap_or_default();
        Ok(Self { returns, input: Some(path.into()), past, ..campaign })
    }

    /// Reads a workbook that is in memory. `name` is only what messages call it.
    ///
    /// # Errors
    /// As for [`open`](Self::open).
    pub fn from_bytes(name: &str, bytes: impl Into<Vec<u8>>) -> Result<Self, Error> {
        Self::read(MonthWorkbook::Made(Arc::new(received(name, bytes.into()).map_err(error)?)))
    }

    fn read(source: MonthWorkbook) -> Result<Self, Error> {
        let opened = source.source().open(Strictness::Strict).map_err(error)?;
        let warnings = opened.problems();
        Ok(Self {
            source,
            opened,
            returns: ReturnFiles::default(),
            heard_from: Vec::new(),
            is_as_resolved: false,
            input: None,
            past: PastMonths::default(),
            warnings,
        })
    }

    /// The campaign's name.
    pub fn name(&self) -> &str {
        &self.opened.campaign.name
    }

    /// The year of the month to be resolved next.
    pub fn year(&self) -> i64 {
        self.opened.campaign.state.month.year
    }

    /// The month to be resolved next, from 1 to the number of months in the campaign's year.
    pub fn month(&self) -> u8 {
        self.opened.campaign.state.month.number
    }

    /// The warnings from opening the campaign, or from resolving the month that led to it.
    pub fn warnings(&self) -> &[Problem] {
        &self.warnings
    }

    /// Every realm, in order of name.
    pub fn realms(&self) -> Vec<RealmInfo> {
        let state = &self.opened.campaign.state;
        let realms = state.realms.iter().map(|realm| RealmInfo {
            name: realm.name.to_string(),
            player: realm.player.as_ref().map(Name::to_string),
            gold: realm.gold.get(),
            subsistence: realm.subsistence.get(),
            resource: realm.resource.get(),
            families: realm.families.get(),
            hexes: realm.hexes.iter().map(|&hex| state.grid.label(hex)).collect(),
        });
        realms.collect()
    }

    /// Every hex of the map, in order of number.
    pub fn hexes(&self) -> Vec<HexInfo> {
        let state = &self.opened.campaign.state;
        let hexes = state.map.lands().iter().map(|land| HexInfo {
            number: state.grid.label(land.hex),
            name: land.name.to_string(),
            terrain: self.opened.campaign.rules.terrain[land.terrain].name.to_string(),
            owner: land.owner.map(|realm| state.realms[realm].name.to_string()),
            families: land.families.get(),
        });
        hexes.collect()
    }

    /// The Log of the month that was last resolved, in the order that things happened.
    pub fn log(&self) -> Vec<LogLine> {
        let lines = self.opened.campaign.log.iter().map(|row| LogLine {
            phase: row.phase.word(),
            realm: row.owner.as_ref().map(Name::to_string),
            hex: row.hex.map(|hex| self.opened.campaign.state.grid.label(hex)),
            text: row.sentence.to_string(),
            is_secret: row.is_secret,
        });
        lines.collect()
    }

    /// Adds a player's filled form, their mail, a zip file of either, or their orders in plain words under a name such
    /// as `ada.txt`. `name` is what messages and the Log call it.
    ///
    /// A later form from the same player takes the place of all that they have sent before, and lines are added to it.
    /// Any other words go on Letters. A line that is not understood is listed by [`check`](Self::check), and holds the
    /// month until its player's next return.
    ///
    /// # Errors
    /// If it is not for this campaign and month, or a row of it can't be understood. The campaign is then unchanged.
    pub fn add_return(&mut self, name: &str, bytes: impl Into<Vec<u8>>) -> Result<(), Error> {
        let mut returns = self.returns.clone();
        returns.add_from_memory(received(name, bytes.into()).map_err(error)?);
        let (_, accepted) = MonthReturns::open(self.source.source(), &returns).map_err(error)?;
        self.heard_from = accepted.sorted.heard_from().iter().map(Name::to_string).collect();
        self.returns = returns;
        Ok(())
    }

    /// The names of the players who have yet to send a return for this month.
    pub fn awaited(&self) -> Vec<String> {
        let campaign = &self.opened.campaign;
        let players =
            Player::all(&campaign.state).into_iter().filter(|it| !campaign.has_return_from(&it.name));
        players.map(|it| it.name.to_string()).filter(|name| !self.heard_from.contains(name)).collect()
    }

    fn with_returns(&self) -> Result<(CampaignFile, MonthReturns), Failure> {
        if self.returns.in_memory.is_empty() {
            return Ok((self.opened.clone(), MonthReturns::default()));
        }
        MonthReturns::open(self.source.source(), &self.returns)
    }

    /// What may go wrong in the month ahead, with the returns that have been added. It gives no hidden roll away.
    pub fn check(&self) -> Vec<Problem> {
        let checked = self
            .with_returns()
            .and_then(|(mut opened, returns)| returns.check(&mut opened).map(|_| returns.problems(&opened)));
        checked.unwrap_or_else(|problems| problems)
    }

    /// Resolves the month with the returns that have been added, and gives the campaign at the start of the next.
    ///
    /// # Errors
    /// If the month is held, as when a mail may have orders that can't be read or the new workbook would lack
    /// something of the referee's; if the Dice sheet holds a result that its dice can't show; or if the new month
    /// is past a limit.
    pub fn resolve(&self) -> Result<Self, Error> {
        let (mut opened, returns) = self.with_returns().map_err(error)?;
        opened.foresee_holds();
        let is_anyone_silent = !self.awaited().is_empty();
        let holds =
            returns.problems(&opened).into_iter().filter(|it| gate::holds_the_referee(it, is_anyone_silent));
        let holds: Failure =
            holds.chain(opened.layout.hold_for_live_formulas()).map(gate::into_error).collect();
        if !holds.is_empty() {
            return Err(error(holds));
        }
        let next = self.play(opened, &returns)?;
        let losses = next.warnings.iter().filter(|it| it.code == Code::NotCarried && it.awaits.is_some());
        let losses: Failure = losses.cloned().map(Problem::into_error).collect();
        if losses.is_empty() { Ok(next) } else { Err(error(losses)) }
    }

    /// Resolves the month even if it is held, as `hexreeve turn --anyway` does.
    ///
    /// # Errors
    /// For the other reasons that [`resolve`](Self::resolve) gives.
    pub fn resolve_anyway(&self) -> Result<Self, Error> {
        let (opened, returns) = self.with_returns().map_err(error)?;
        self.play(opened, &returns)
    }

    fn play(&self, opened: CampaignFile, returns: &MonthReturns) -> Result<Self, Error> {
        let played =
            PlayedMonth::play(opened, returns, Path::new(""), Recipients::RefereeAlone).map_err(error)?;
        let next = Self::read(MonthWorkbook::Made(Arc::new(played.workbook)))?;
        let mut past = self.past.clone();
        if let MonthWorkbook::Made(month) = &self.source
            && next.opened.campaign.last_month.is_some()
        {
            past.unwritten.push(month.clone());
        }
        Ok(Self { is_as_resolved: true, input: self.input.clone(), past, warnings: played.problems, ..next })
    }

    /// Makes the referee's workbook. Any returns that have been added are in it, as `hexreeve collect` puts them.
    ///
    /// # Errors
    /// If a return clashes with a row that the referee has typed, or the workbook would be past a limit.
    pub fn workbook(&self) -> Result<NamedFile, Error> {
        if !self.returns.in_memory.is_empty() {
            let source = self.source.source();
            let collected = MonthReturns::collect(source, &self.returns).map_err(error)?;
            collected.refuse_if_held().map_err(error)?;
            let name = Months::collected_name(&self.opened, source.path());
            return Ok(NamedFile { name, bytes: collected.workbook });
        }
        let bytes = match &self.source {
            MonthWorkbook::Made(made) if self.is_as_resolved => made.bytes.clone(),
            _ => self.opened.clone().workbook().map_err(error)?,
        };
        Ok(NamedFile { name: self.opened.file_name(), bytes })
    }

    /// Makes each player's report, form and mail for this month, in order of the players' names.
    ///
    /// # Errors
    /// If one player has two addresses, which may be two people's, or a workbook can't be made.
    pub fn packets(&self) -> Result<Vec<PlayerPacket>, Error> {
        let mut opened = self.opened.clone();
        opened.check_players().map_err(error)?;
        opened.past = self.past.clone();
        let packets = opened.packets(Path::new("")).map_err(error)?.into_iter().map(|packet| PlayerPacket {
            player: packet.mail.addressee.to_string(),
            report: packet.mail.text,
            map: packet.mail.picture,
            workbook: NamedFile::new(packet.workbook),
            draft: NamedFile::new(packet.draft),
            page: NamedFile::new(packet.page),
            text: NamedFile::new(packet.text),
            book: packet.book.map(NamedFile::new),
        });
        Ok(packets.collect())
    }

    /// Writes the [`workbook`](Self::workbook) to a file, whole or not at all.
    ///
    /// # Errors
    /// If the workbook can't be made or written, the file already exists and differs, or the workbook has macros
    /// and the name doesn't end in `.xlsm`.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let mut output = Output { path: path.as_ref().into(), bytes: self.workbook()?.bytes };
        if self.opened.layout.is_macro_enabled() != formats::has_extension(&output.path, &["xlsm"]) {
            let mut reopened = WorkbookSource::Made(&output).open(Strictness::Lenient).map_err(error)?;
            output = reopened.workbook_at(&output.path).map_err(error)?;
            if let Some(macros) = reopened.losses_that_hold().pop() {
                return Err(error(macros.with_cure("end the name in .xlsm").into_error()));
            }
        }
        let _lock = Lock::to_write_in(output.path.parent().unwrap_or(Path::new(""))).map_err(error)?;
        let inputs = self.input.iter().cloned().collect();
        Batch { outputs: vec![output], inputs, ..Batch::default() }.write().map(drop).map_err(error)
    }
}

/// Shows only the name and the month, so that a program's own log gets none of the campaign's secrets.
impl fmt::Debug for Campaign {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Campaign({})", self.opened.stem())
    }
}
