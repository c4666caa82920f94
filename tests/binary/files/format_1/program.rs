//! A program written against the first release's Rust API. It must go on compiling as it is.

use std::path::Path;

use hexreeve::{Campaign, Error, Problem, Severity};

/// Plays so many months, saves the last as `out`, and tells all that the API gave on the way.
pub fn transcript(campaign: &Path, months: usize, out: &Path) -> Result<String, Error> {
    let listed = |problems: &[Problem]| -> String {
        let line = |problem: &Problem| {
            let is_error = problem.severity() == Severity::Error;
            let has_words = !problem.message().is_empty() && problem.help().is_some();
            let (has_file, sheet, cell) = (problem.file().is_some(), problem.sheet(), problem.cell());
            format!("  {} {is_error} {has_words} {has_file} {sheet:?} {cell:?}\n", problem.code())
        };
        problems.iter().map(line).collect()
    };
    let (mut campaign, mut told) = (Campaign::open(campaign)?, String::new());
    for _ in 0..months {
        let (year, month): (i64, u8) = (campaign.year(), campaign.month());
        told += &format!("{} {year} {month}\n{}", campaign.name(), listed(campaign.warnings()));
        told += &format!("check\n{}", listed(&campaign.check()));
        campaign = campaign.resolve()?;
    }
    campaign.save(out)?;
    let missing = Campaign::open(out.with_extension("ods")).err();
    Ok(told + "missing\n" + &listed(missing.as_ref().map_or(&[], Error::problems)))
}
