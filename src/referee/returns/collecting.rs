//! Writes the same month again with the players' orders in it, for the referee to read and rule on.

use super::{MonthReturns, ReturnFiles};
use crate::base::{Address, Awaits, Code, Failure, Place, Problem, RowId, Text};
use crate::formats::grid::{OUR_MARK, Style, Value};
use crate::formats::name_of;
use crate::game::campaign::{CampaignData, Player};
use crate::game::state::{Realm, Return};
use crate::game::turn::orders::resolve::Resolve;
use crate::game::turn::{Action, Order};
use crate::player::form::{UNCALCULATED, both_notes};
use crate::referee::campaign_file::{CampaignFile, WorkbookSource};
use crate::tables::{OutputBook, Strictness};

/// The Digest on the Returns sheet for a player who sent lines and no form.
const ONLY_LINES: &str = "lines";

pub struct Collected {
    pub opened: CampaignFile,
    pub returns: MonthReturns,
    pub workbook: Vec<u8>,
    /// The problems, which are all warnings: a bad return is passed over, and a bad row is copied in and marked.
    pub problems: Vec<Problem>,
    /// The problems that the referee must see to or pass now, since the new copy would hide them from the gate.
    holds: Vec<Problem>,
}

impl Collected {
    pub fn refuse_if_held(&self) -> Result<(), Failure> {
        let errors: Failure = self.holds.iter().cloned().map(Problem::into_error).collect();
        if errors.is_empty() { Ok(()) } else { Err(errors) }
    }
}

impl MonthReturns {
    pub fn collect(campaign: WorkbookSource, files: &ReturnFiles) -> Result<Collected, Failure> {
        let files = &ReturnFiles { is_collecting: true, ..files.clone() };
        let mut upgraded = campaign.grid()?;
        let mut returns = Self { inputs: vec![campaign.path().into()], ..Self::default() };
        returns.take_in(&mut upgraded, campaign, files)?;
        let strict = CampaignFile::read(upgraded.clone(), Strictness::Strict);
        let mut opened =
            CampaignFile::read(upgraded, Strictness::Lenient).map_err(|problems| returns.trace(problems))?;
        let is_mistyped = |problem: &&Problem| problem.code == Code::CannotRead && problem.is_error();
        if let Some(missing) = returns.sorted.problems.iter().find(is_mistyped) {
            return Err(vec![missing.clone()]);
        }
        // What a strict reading finds stands in for what the lenient one excused.
        opened.warnings = strict.map_or_else(|problems| problems, |opened| opened.warnings);
        returns.complete(&mut opened, campaign, files)?;
        let heard = returns.sorted.heard_from();
        for player in Player::all(&opened.campaign.state).iter().filter(|player| heard.contains(&player.name))
        {
            let returned = returns.returns().iter().find(|it| it.player.name == player.name);
            let file = returned.map(|it| it.file.as_str()).or(returns.sorted.file_of(&player.name));
            let file = name_of(file.unwrap_or_default()).into();
            let digest = returned.map_or(ONLY_LINES, |it| it.form.digest()).into();
            let CampaignData { state, submission, returns: rows, .. } = opened.campaign_mut();
            if rows.iter().all(|row| row.player != player.name) {
                rows.push(Return { row: RowId::NEW, player: player.name.clone(), file, digest });
            }
            for &realm in &player.realms {
                copy_answers(submission.orders_of(realm.into()), &mut state.realms[realm]);
            }
        }

        let mut book = opened.book()?;
        let mut problems = Vec::new();
        for problem in opened.problems() {
            let mut place = (*problem.place).clone();
            let area = place.sheet.as_deref().and_then(|sheet| book.area_on(book.grid.sheet(sheet)?));
            if let Some((cell, area)) = place.cell.as_mut().zip(area) {
                cell.row = area.row_now(cell.row);
            }
            let mut traced = returns.merged.trace(problem);
            if traced.is_error() {
                let place = Place { cell: mark(&mut book, &place, &traced).or(place.cell), ..place };
                book.errors.push(Problem { place: Box::new(place.clone()), ..traced.clone() });
                traced.append(&format!(", so {} is marked in the new workbook", place.reference()));
            }
            problems.push(traced);
        }
        for problem in returns.sorted.problems.iter_mut().filter(|problem| problem.is_error()) {
            problem.append(", so the whole return is passed over");
        }
        let problems = returns.in_order(problems);
        let is_hold = |it: &&Problem| !it.is_error() && it.awaits == Some(Awaits::Referee);
        let holds = problems.iter().filter(is_hold).cloned().collect();
        let problems = problems.into_iter().map(Problem::into_warning).collect();
        let workbook = opened.styled(&book)?;
        Ok(Collected { opened, returns, workbook, problems, holds })
    }
}

/// Copies the note of each Resolve order to its event's Answer, below anything that the referee has typed there.
fn copy_answers(orders: &[Order], realm: &mut Realm) {
    let mut answers: Vec<(RowId, Text)> = Vec::new();
    for order in orders.iter().filter(|order| order.is_in_force() && !order.form.note.is_empty()) {
        if let Action::Resolve(Resolve { event, .. }) = &order.action {
            let (events, _) = realm.answered_by(event.as_ref());
            answers.extend(events.into_iter().map(|event| (event.row, order.form.note.clone())));
        }
    }
    for event in &mut realm.events {
        let notes: Vec<&str> =
            answers.iter().filter(|(row, _)| *row == event.row).map(|(_, note)| &**note).collect();
        if !notes.is_empty() {
            event.answer = both_notes(&event.answer, &notes.join("\n")).into();
        }
    }
}

/// Marks a faulty cell with red and a note, and returns the marked cell. The reader knows a mark by its note, so a cell
/// that has a note of the referee's passes its mark to the next cell that has none.
fn mark(book: &mut OutputBook, place: &Place, problem: &Problem) -> Option<Address> {
    const RED: u32 = 0xFF_C7_CE;
    let sheet = book.grid.position(place.sheet.as_deref()?)?;
    let faulty = place.cell?;
    let style = Style { fill: Some(RED), is_bold: true, ..Style::default() };
    let styles = &mut book.grid.styles;
    if styles.last() != Some(&style) {
        styles.push(style);
    }
    let sheet = &mut book.grid.sheets[sheet];
    // If the cell were left blank, it might be read as a sound cell that means something else, such as "all".
    if sheet.cell_mut(faulty).value == Value::Uncalculated {
        sheet.cell_mut(faulty).value = Value::text(UNCALCULATED);
    }
    let mut onwards = (faulty.column..=Address::LAST.column).map(|column| Address { column, ..faulty });
    let address = onwards.find(|cell| !sheet.notes.contains_key(cell))?;
    sheet.cell_mut(address).style = u16::try_from(styles.len() - 1).ok();
    sheet.notes.insert(address, format!("{OUR_MARK}: {}.\n{}", problem.message, problem.help));
    Some(address)
}
