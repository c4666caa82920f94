//! The time that a mail of 10,000 lines takes, from its bytes to the month's orders: `cargo bench -- lines`.

use std::path::Path;
use std::time::Instant;

use hexreeve::Campaign;

use crate::Outcome;
use crate::measure::median;

const LINES: usize = 10_000;

pub fn print() -> Outcome<()> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/lines");
    let campaign = Campaign::open(folder.join("campaign"))?;
    let mut samples = Vec::new();
    for line in std::fs::read_to_string(folder.join("lines.jsonl"))?.lines() {
        samples.extend(serde_json::from_str::<serde_json::Value>(line)?["text"].as_str().map(String::from));
    }
    let mixed: Vec<String> = samples.into_iter().cycle().take(LINES).collect();
    let letters = (0..LINES).map(|number| format!("Tell Bo: this is letter {number}")).collect();
    let slips = (0..LINES).map(|number| format!("Bulid {number} mills at Eastwotch if Bo agrees")).collect();
    println!("\n| 10,000 lines | Take | Aim |\n|---|--:|--:|");
    for (kind, lines) in
        [("The sample lines, over and over", mixed), ("Different letters", letters), ("Slips", slips)]
    {
        let mut seconds = Vec::new();
        for _ in 0..7 {
            let mut campaign = campaign.clone();
            let start = Instant::now();
            campaign.add_return("ada.txt", lines.join("\n\n"))?;
            seconds.push(start.elapsed().as_secs_f64());
        }
        println!("| {kind} | {:.0} ms | 1000 ms |", median(seconds) * 1e3);
    }
    Ok(())
}
