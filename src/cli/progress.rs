//! The bar that shows how far long work has come.

use indicatif::{ProgressBar, ProgressStyle};

use crate::referee::progress::Progress;

/// Makes a bar that counts `things`, such as "months". It draws nothing unless standard error is a terminal and there is
/// more than one of them, and it is wiped away when it is dropped.
pub fn bar(things: &str) -> Progress {
    let template = format!("{{wide_bar}} {{human_pos}} of {{human_len}} {things}, {{eta}} left");
    let style = ProgressStyle::with_template(&template).expect("the template is well-formed");
    let bar = ProgressBar::no_length().with_style(style);
    Progress::new(move |steps| {
        if steps > 1 {
            if bar.length().is_none() {
                bar.set_length(steps as u64);
            }
            bar.inc(1);
        }
    })
}
