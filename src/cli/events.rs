//! Puts the events of `turn`, `run` and the mail commands into words and JSON.

use super::outcome::Outcome;
use super::terminal::{BOLD, bullets, heading, printable};
use super::{mail, packets, summary};
use crate::base::{Problem, count};
use crate::formats::WrittenFiles;
use crate::referee::commands::{CommandEvent, Findings, Observer};

impl Observer for Outcome {
    fn findings(&mut self) -> &mut Findings {
        &mut self.found
    }

    fn tell(&mut self, event: CommandEvent) {
        match event {
            CommandEvent::FinishedInterruptedTurn => self
                .say("The last turn had not been finished. Now it has, and its orders are in the archive."),
            CommandEvent::RunBegan(header) => self.name_month(&header.campaign),
            CommandEvent::WorkbookUnreadable => {
                self.say("No mail is fetched or sent while the workbook can't be read.")
            }
            CommandEvent::GameIsOver => self.say("The game is over, so there is nothing to run."),
            CommandEvent::Fetched(fetched) => mail::tell_fetched(fetched, self),
            CommandEvent::Sent(sent) => mail::tell_sent(sent, self),
            CommandEvent::Waiting(month, reasons) => {
                self.say(heading(&format!("{month} is not ready")) + &bullets(reasons));
                self.list_reasons("waiting", reasons);
            }
            CommandEvent::ReturnsAccepted(returns) => packets::tell_returns(returns, self),
            CommandEvent::MonthPlayed(played) => summary::tell_month(played, self),
            CommandEvent::TurnEnded { campaign, format, is_dry, drafts } => {
                if is_dry {
                    self.say("This was a dry run, so nothing was written.");
                } else {
                    self.tell_of_upgrade(format);
                    self.files_in_words = turn_files(&self.found.written);
                }
                packets::tell_drafts(drafts, self);
                self.field("campaign", campaign);
            }
            CommandEvent::RunResolvedTheMonth => self.field("resolved", true),
        }
    }

    fn absorb(&mut self, part: Self) {
        self.found.report(part.found.problems);
        self.found.written.extend(part.found.written);
        self.paragraphs.extend(part.paragraphs);
        self.fields.extend(part.fields);
        self.files_in_words = part.files_in_words.or(self.files_in_words.take());
    }

    fn as_mail(&self) -> String {
        let text = self.paragraphs.iter().map(|text| anstream::adapter::strip_str(text).to_string());
        let parts =
            text.chain(self.found.problems.iter().map(Problem::to_string)).filter(|it| !it.is_empty());
        parts.collect::<Vec<_>>().join("\n\n") + "\n"
    }
}

/// Says in one line what a turn has written. Its last file is the new workbook, which comes after the players' files.
fn turn_files(WrittenFiles { paths, replaced, .. }: &WrittenFiles) -> Option<String> {
    let workbook = paths.last()?;
    let months = paths.iter().filter(|path| path.parent() == workbook.parent()).count() as i64;
    let earlier = if months > 1 {
        format!(" after {}", count(months - 1, "earlier month", "earlier months"))
    } else {
        String::new()
    };
    let folder = workbook.with_extension("");
    let has_reports = paths.iter().any(|path| path.parent() == Some(&folder));
    let reports = if has_reports {
        format!(", with the players' reports in {}", printable(&folder.to_string_lossy()))
    } else {
        String::new()
    };
    let kept = if replaced.is_empty() { "" } else { " The old files are in replaced/." };
    Some(format!("Wrote {BOLD}{}{BOLD:#}{earlier}{reports}.{kept}", printable(&workbook.to_string_lossy())))
}
