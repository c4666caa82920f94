//! Every kind of problem. Scripts rely on these codes, so none is ever renamed.

use crate::base::words;

words! {
    Code {
        // Files
        CannotRead = "cannot-read",
        NotAWorkbook = "not-a-workbook",
        Damaged = "damaged-file",
        Password = "password",
        TooLarge = "too-large",
        CannotWrite = "cannot-write",
        OutputExists = "output-exists",
        OutputIsInput = "output-is-input",
        NotCarried = "not-carried",
        StrayFile = "stray-file",
        // Tables
        NewerFormat = "newer-format",
        MissingSheet = "missing-sheet",
        MisspeltSheet = "misspelt-sheet",
        MissingColumn = "missing-column",
        MisspeltColumn = "misspelt-column",
        MissingRow = "missing-row",
        TotalRow = "total-row",
        UnknownSetting = "unknown-setting",
        // Cells
        BlankCell = "blank-cell",
        ErrorValue = "error-value",
        Uncalculated = "uncalculated-formula",
        Date = "date",
        Merged = "merged-cells",
        NotANumber = "not-a-number",
        Ambiguous = "ambiguous-number",
        OutOfRange = "out-of-range",
        NotAHex = "not-a-hex",
        NotDice = "not-dice",
        NotAConsequence = "not-a-consequence",
        UnknownWord = "unknown-word",
        UnknownName = "unknown-name",
        UnknownHex = "unknown-hex",
        IgnoredCell = "ignored-cell",
        // Across rows
        Duplicate = "duplicate",
        Contradiction = "contradiction",
        NoCapital = "no-capital",
        // Returns
        NotAReturn = "not-a-return",
        StaleReturn = "stale-return",
        ForeignReturn = "foreign-return",
        BadToken = "bad-token",
        DoubledReturn = "doubled-return",
        NoReturn = "no-return",
        NotTheirs = "not-theirs",
        RefereesCell = "referees-cell",
        RowReplaced = "row-replaced",
        NoEmail = "no-email",
        // The month
        OrderRefused = "order-refused",
        OrderMayBeRefused = "order-may-be-refused",
        PurchaseWaits = "purchase-waits",
        PurchaseNotAttempted = "purchase-not-attempted",
        PurchaseCut = "purchase-cut",
        ValueRolled = "value-rolled",
        NeedsHex = "needs-hex",
        Hunger = "hunger",
        UnpaidTroops = "unpaid-troops",
        UnpaidBuilding = "unpaid-building",
        ThinDefence = "thin-defence",
        LevyGrievance = "levy-grievance",
        RollUnused = "roll-unused",
        RollImpossible = "roll-impossible",
    }
}
