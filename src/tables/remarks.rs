//! Gives the engine's remarks their codes and cells.

use super::layout::Layout;
use crate::base::{Code, Problem};
use crate::game::turn::{Concern, Remark};

impl Layout {
    pub fn problem(&self, remark: &Remark) -> Problem {
        let (code, columns): (_, &[&str]) = match remark.concern {
            Concern::OrderRefused => (Code::OrderRefused, &["Order"]),
            Concern::OrderMayBeRefused => (Code::OrderMayBeRefused, &["Order"]),
            Concern::DealFails => (Code::DealFails, &["Order", "Gives"]),
            Concern::PurchaseWaits => (Code::PurchaseWaits, &["Voyage"]),
            Concern::PurchaseNotAttempted => (Code::PurchaseNotAttempted, &["Type"]),
            Concern::PurchaseCut => (Code::PurchaseCut, &["Quantity"]),
            Concern::PurchaseRollUnused | Concern::RollUnused => (Code::RollUnused, &["Roll"]),
            Concern::RollMissed => (Code::RollUnused, &["Subject"]),
            Concern::ValueRolled => (Code::ValueRolled, &["Hex"]),
            Concern::NeedsUnit => (Code::UnknownName, &["Unit"]),
            Concern::NeedsHex => (Code::NeedsHex, &["Hex", "Capital"]),
            Concern::Hunger => (Code::Hunger, &["Families"]),
            Concern::UnpaidTroops => (Code::UnpaidTroops, &["Men", "Gold"]),
            Concern::UnpaidBuilding => (Code::UnpaidBuilding, &["Hex"]),
            Concern::ThinDefence => (Code::ThinDefence, &["Realm"]),
            Concern::LevyGrievance => (Code::LevyGrievance, &["Months raised", "Unit"]),
            Concern::MarchFallsShort | Concern::MarchUnfinished => (Code::MarchFallsShort, &["Order"]),
            Concern::OutOfSupply => (Code::OutOfSupply, &["Unit", "Realm"]),
            Concern::RollImpossible => (Code::RollImpossible, &["Result"]),
        };
        let stops_the_month = matches!(remark.concern, Concern::RollMissed | Concern::RollImpossible);
        let make = if stops_the_month { Problem::error } else { Problem::warning };
        make(code, self.place(remark.row, columns), remark.message.clone(), remark.cure.clone())
    }
}
