//! Turns the engine's remarks into problems, each with a code and a cell.

use super::layout::Layout;
use super::schema::column;
use crate::base::{Awaits, Code, Problem};
use crate::game::turn::{Concern, Remark};

impl Layout {
    pub fn problem(&self, remark: &Remark) -> Problem {
        let (code, columns): (_, &[&str]) = match remark.concern {
            Concern::OrderRefused => (Code::OrderRefused, &[column::ORDER]),
            Concern::OrderMayBeRefused => (Code::OrderMayBeRefused, &[column::ORDER]),
            Concern::DealFails => (Code::DealFails, &[column::ORDER, column::GIVES]),
            Concern::PurchaseWaits => (Code::PurchaseWaits, &[column::VOYAGE]),
            Concern::PurchaseNotAttempted => (Code::PurchaseNotAttempted, &[column::TYPE]),
            Concern::PurchaseCut => (Code::PurchaseCut, &[column::QUANTITY]),
            Concern::PurchaseRollUnused | Concern::RollUnused => (Code::RollUnused, &[column::ROLL]),
            Concern::RollMissed => (Code::RollUnused, &[column::SUBJECT]),
            Concern::ValueRolled => (Code::ValueRolled, &[column::HEX]),
            Concern::NeedsUnit => (Code::UnknownName, &[column::UNIT]),
            Concern::NeedsHex => (Code::NeedsHex, &[column::HEX, column::CAPITAL]),
            Concern::Hunger => (Code::Hunger, &[column::FAMILIES]),
            Concern::UnpaidTroops => (Code::UnpaidTroops, &[column::MEN, column::GOLD]),
            Concern::UnpaidBuilding => (Code::UnpaidBuilding, &[column::HEX]),
            Concern::ThinDefence => (Code::ThinDefence, &[column::REALM]),
            Concern::LevyGrievance => (Code::LevyGrievance, &[column::MONTHS_RAISED, column::UNIT]),
            Concern::MarchFallsShort | Concern::MarchUnfinished => (Code::MarchFallsShort, &[column::ORDER]),
            Concern::OutOfSupply => (Code::OutOfSupply, &[column::UNIT, column::REALM]),
            Concern::RollImpossible => (Code::RollImpossible, &[column::RESULT]),
        };
        let stops_the_month = matches!(remark.concern, Concern::RollMissed | Concern::RollImpossible);
        let make = if stops_the_month { Problem::error } else { Problem::warning };
        let problem =
            make(code, self.place(remark.row, columns), remark.message.clone(), remark.cure.clone());
        if remark.needs_correction { problem.holding(Awaits::Correction) } else { problem }
    }
}
