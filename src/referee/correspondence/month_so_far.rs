//! The open month as it stands: its campaign, its returns, who has been heard from, and its record of mail.

use super::mail_record::MailRecord;
use crate::base::{Awaits, Code, Failure, Problem};
use crate::game::campaign::Player;
use crate::referee::campaign_file::CampaignFile;
use crate::referee::folder::{Folder, Heard, RollCall};
use crate::referee::returns::{MonthReturns, MonthWithReturns, ReturnFiles, Returned};

/// The open month as it stands: its workbook, its returns, who has been heard from, and its mail.
pub struct MonthSoFar {
    pub folder: Folder,
    /// The campaign. It has the returns merged into it only for `check` and `turn`.
    pub opened: CampaignFile,
    pub returns: MonthReturns,
    /// The problems that `check` would list.
    pub problems: Vec<Problem>,
    pub roll_call: RollCall,
    pub record: MailRecord,
    /// Whether any returns were looked for. It is false for a workbook that was named with no `--orders`.
    pub is_given_returns: bool,
}

impl MonthSoFar {
    /// Opens the month with its inbox. A faulty return is only listed among the problems, and is no failure.
    pub fn open(folder: Folder) -> Result<Self, Failure> {
        let inbox = folder.inbox();
        Self::with_returns(folder, &inbox)
    }

    pub fn with_returns(folder: Folder, files: &ReturnFiles) -> Result<Self, Failure> {
        let month = MonthReturns::inspect(&folder.workbook, files)?;
        Self::new(folder, files, month)
    }

    pub fn new(folder: Folder, files: &ReturnFiles, month: MonthWithReturns) -> Result<Self, Failure> {
        let (mut opened, mut returns, problems) = month;
        opened.past = folder.past_months();
        // A return that counted last month, and has been left in the inbox, is no slip of its player's.
        let spent = folder.spent()?;
        returns.sorted.rejected.retain(|_, (path, _)| !spent.contains(path));
        returns.sorted.lapses.retain(|_, lapsed| !spent.contains(&lapsed.path));
        folder.check_name(&opened)?;
        let roll_call = RollCall::new(&folder, &opened.campaign, &returns);
        let record = MailRecord::open(&folder, &opened.campaign.name)?;
        let is_given_returns = files.in_folder || !files.paths.is_empty();
        Ok(Self { folder, opened, returns, problems, roll_call, record, is_given_returns })
    }

    /// Finds the player's return that counts among the files that were read, whether or not it has been collected.
    pub fn return_of(&self, player: &Player) -> Option<&Returned> {
        self.returns.sorted.counting().find(|it| it.player.name == player.name)
    }

    pub fn errors(&self) -> impl Iterator<Item = &Problem> {
        self.problems.iter().filter(|problem| problem.is_error())
    }

    /// Lists the errors, and then the warnings about mail that only the referee can deal with.
    pub fn matters(&self) -> impl Iterator<Item = &Problem> {
        const OF_MAIL: [Code; 11] = [
            Code::Bounce,
            Code::DoubledReturn,
            Code::EarlierReturn,
            Code::ForeignReturn,
            Code::NoEmail,
            Code::NotAReturn,
            Code::NotUnderstood,
            Code::SharedAddress,
            Code::Unconfirmed,
            Code::Unread,
            Code::UntouchedForm,
        ];
        let is_of_mail = |it: &&Problem| OF_MAIL.contains(&it.code);
        self.errors().chain(self.problems.iter().filter(|problem| !problem.is_error()).filter(is_of_mail))
    }

    /// Lists the errors that the referee must mend: those in their workbook, and those that `--lenient` can't pass.
    pub fn referees_errors(&self) -> impl Iterator<Item = &Problem> {
        let is_in_a_return =
            |error: &Problem| error.file().is_some_and(|it| self.returns.sorted.files.contains(it));
        self.errors().filter(move |error| {
            !is_in_a_return(error) || error.code == Code::CannotRead || error.awaits == Some(Awaits::Referee)
        })
    }

    /// Whether the player's return has a faulty row, or the last one that they sent doesn't count.
    pub fn has_slipped(&self, player: &Player) -> bool {
        let is_faulty =
            |returned: &Returned| self.errors().any(|error| error.file() == Some(&returned.form.file));
        self.returns.sorted.rejected.contains_key(&player.name)
            || self.return_of(player).is_some_and(is_faulty)
    }

    /// Whether a line of the player's is not understood, and they have not written since their receipt said so.
    pub fn has_an_open_slip(&self, player: &Player) -> bool {
        let awaits = Some(Awaits::Player(player.name.clone()));
        self.problems.iter().any(|problem| problem.code == Code::NotUnderstood && problem.awaits == awaits)
    }

    /// Lists the players who have yet to send a sound return, except those whose realms a Caretaker plays.
    pub fn awaited(&self) -> impl Iterator<Item = &Player> {
        let slipped = self.roll_call.heard_as(&[Heard::Returned]).filter(|player| self.has_slipped(player));
        self.roll_call.missed().chain(slipped)
    }
}
