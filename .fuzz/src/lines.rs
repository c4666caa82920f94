//! Reads any text as a mail from Ada, in the campaign of `tests/lines`.

use std::path::Path;
use std::sync::LazyLock;

use crate::game::campaign::{CampaignData, Player};
use crate::game::lines::{Instruction, LineReader, LineReading};
use crate::mail::unpack::SentTexts;
use crate::tables::{self, Strictness};

const SENT: &str = "Your orders as they now stand:\nBuild Mill at Eastwatch (0504)\n  (Costs 200 gold.)\nInvest 3 every month";

static THORNMERE: LazyLock<CampaignData> = LazyLock::new(|| {
    let grid = tables::open(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/lines/campaign")).unwrap();
    tables::read(tables::upgrade(grid), Strictness::Strict).unwrap().0
});

/// Nothing may panic, every order must be Ada's own, and its spelling must never read back as another order.
pub fn lines(text: &str) {
    let ada = Player::all(&THORNMERE.state).remove(0);
    let mut reader = LineReader::for_player(&THORNMERE, &ada);
    let is_order = |line: &str| matches!(reader.read(line), LineReading::Understood(_));
    let kept = SentTexts::new([SENT]).strip_from(text, &is_order);
    let own: Vec<_> = kept.iter().filter(|line| line.is_own).map(|line| (line.number, line.text.as_str())).collect();
    for line in reader.read_passage(&own) {
        let LineReading::Understood(found) = line.reading else { continue };
        for instruction in found {
            let Instruction::Give(order) = &instruction else { continue };
            assert!(ada.holds(order.form.giver) && !order.form.kind.is_referees());
            let spelt = reader.spell(&instruction);
            if let LineReading::Understood(again) = reader.read(&spelt) {
                let is_same = |read: &Instruction| matches!(read, Instruction::Give(it) if it.action.kind() == order.action.kind());
                assert!(matches!(&again[..], [only] if is_same(only)), "{spelt}");
            }
        }
    }
}
