//! The latest month as it stands.

use super::mail_record::MailRecord;
use crate::campaign::Player;
use crate::campaign_file::returns::{Intake, Returned, Survey};
use crate::campaign_file::{CampaignFile, Failure};
use crate::fault::Code;
use crate::folder::{Folder, Heard, RollCall};
use crate::problem::Problem;

pub struct MonthSoFar {
    pub folder: Folder,
    /// Without the returns.
    pub opened: CampaignFile,
    pub intake: Intake,
    /// What `check` would list.
    pub problems: Vec<Problem>,
    pub roll_call: RollCall,
    pub record: MailRecord,
}

impl MonthSoFar {
    /// It fails only for errors that leave no campaign to speak of.
    pub fn of(folder: Folder) -> Result<Self, Failure> {
        let Survey { opened, mut intake, problems } = Intake::survey(&folder.workbook, &folder.inbox())?;
        // A return that counted last month, and has been left in the inbox, is no slip of its player's.
        let spent = folder.spent()?;
        intake.sorted.rejected.retain(|_, (path, _)| !spent.contains(path));
        intake.sorted.lapses.retain(|_, lapsed| !spent.contains(&lapsed.path));
        folder.check_name(&opened)?;
        let roll_call = RollCall::of(&folder, &opened.campaign, &intake);
        let record = MailRecord::open(&folder.archive(), &opened.campaign.name)?;
        Ok(Self { folder, opened, intake, problems, roll_call, record })
    }

    /// The one that counts, in the inbox.
    pub fn return_of(&self, player: &Player) -> Option<&Returned> {
        self.intake
            .returns()
            .iter()
            .chain(&self.intake.sorted.collected)
            .find(|it| it.player.name == player.name)
    }

    pub fn errors(&self) -> impl Iterator<Item = &Problem> {
        self.problems.iter().filter(|problem| problem.is_error())
    }

    /// The errors, and then the warnings of mail that only the referee can make anything of.
    pub fn matters(&self) -> impl Iterator<Item = &Problem> {
        const OF_MAIL: [Code; 8] = [
            Code::Bounce,
            Code::DoubledReturn,
            Code::EarlierReturn,
            Code::ForeignReturn,
            Code::NoEmail,
            Code::NotAReturn,
            Code::Unread,
            Code::UntouchedForm,
        ];
        let is_of_mail = |it: &&Problem| OF_MAIL.contains(&it.code);
        self.errors().chain(self.problems.iter().filter(|problem| !problem.is_error()).filter(is_of_mail))
    }

    /// Those that no leniency would pass over, and any in the referee's own workbook.
    pub fn referees_errors(&self) -> impl Iterator<Item = &Problem> {
        let is_in_a_return =
            |error: &Problem| error.file().is_some_and(|it| self.intake.sorted.files.contains(it));
        self.errors().filter(move |error| {
            !is_in_a_return(error) || [Code::DoubledReturn, Code::CannotRead].contains(&error.code)
        })
    }

    /// Whether their return has a faulty row, or the last that they sent doesn't count.
    pub fn has_slipped(&self, player: &Player) -> bool {
        let is_faulty =
            |returned: &Returned| self.errors().any(|error| error.file() == Some(&returned.form.file));
        self.intake.sorted.rejected.contains_key(&player.name)
            || self.return_of(player).is_some_and(is_faulty)
    }

    /// Those whose return isn't both in and sound.
    pub fn awaited(&self) -> impl Iterator<Item = &Player> {
        self.roll_call
            .silent()
            .chain(self.roll_call.those(&[Heard::Returned]).filter(|player| self.has_slipped(player)))
    }
}
