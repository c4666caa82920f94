//! Many months take the memory of one, and are still written all together or not at all.

use super::found;
use crate::support::{Scratch, killer, month};

/// In bytes.
fn peak(scratch: &Scratch, words: &str) -> usize {
    let command: Vec<&str> = [env!("CARGO_BIN_EXE_hexreeve")].into_iter().chain(words.split(' ')).collect();
    scratch.python("safety/peak.py", &command).trim().parse().unwrap()
}

#[test]
fn memory_stays_level_from_month_to_month() {
    let scratch = Scratch::westmark();
    // Four megabytes that can't be packed make each month's files outweigh the chance ups and downs of memory.
    let ballast = "import random\nsheet = book.create_sheet('Ballast')\n\
                   for row in range(256): sheet.append([random.Random(row).randbytes(16_000).hex()])";
    scratch.edit_workbook(&month(1), ballast);
    let redo = |from: &str| {
        scratch
            .edit_workbook(&format!("westmark-{from}.xlsx"), "cell('Realms', 'Avalon', 'Gold').value += 500");
        peak(&scratch, &format!("redo --from {from}"))
    };
    let few = peak(&scratch, "turn westmark-1247-01.xlsx --months 3 --out few");
    // About what eight more months would take, if they were held.
    let held = scratch.files("few").values().map(Vec::len).sum::<usize>() * 8 / 3;
    for (few, many) in [
        (few, peak(&scratch, "turn westmark-1247-01.xlsx --months 11 --dry-run")),
        (few, peak(&scratch, "turn --months 11 --anyway")),
        (redo("1247-09"), redo("1247-01")),
    ] {
        assert!(many < few + held / 2, "{few} and then {many}, for {held}");
    }
}

#[test]
fn months_written_together_are_those_written_one_by_one() {
    let [together, apart] = [(); 2].map(|()| Scratch::westmark());
    together.ok(&["turn", "--anyway", "--months", "3"]);
    (0..3).for_each(|_| drop(apart.ok(&["turn", "--anyway"])));
    let [together, apart] = [together, apart].map(|scratch| {
        let mut files = scratch.files(".");
        // These say how each month was asked for.
        files.retain(|name, _| !name.ends_with(".json"));
        files
    });
    assert!(together == apart && together.contains_key(&month(4)));
}

#[test]
fn an_obstacle_in_any_month_leaves_all_as_it_was() {
    let scratch = Scratch::westmark();
    for number in [2, 4] {
        scratch.write(&format!("out/{}", month(number)), "the referee's");
    }
    let (status, errors) =
        found(&scratch, &["turn", &month(1), "--months", "3", "--out", "out"], "output-exists");
    assert_eq!((status, errors.len()), (1, 2));
    assert_eq!(scratch.list("out"), [month(2), month(4)]);
}

#[test]
fn a_long_turn_that_is_killed_is_finished_from_its_journal() {
    let [whole, killed] = [(); 2].map(|()| Scratch::westmark());
    let arguments = ["turn", "--anyway", "--months", "3"];
    whole.ok(&arguments);
    let end = killed.command(&arguments).env("LD_PRELOAD", killer()).env("KILL_AT", "12").output().unwrap();
    assert_eq!(end.status.code(), None);

    // Each entry is marked as made on Unix, whatever made it.
    let journal = killed.bytes("archive/unfinished-turn.zip");
    let last_entry = journal.windows(4).rposition(|start| start == b"PK\x01\x02").unwrap();
    assert_eq!(journal[last_entry + 5], 3);
    killed.ok(&["turn"]);
    assert!(killed.files(".") == whole.files("."));
}
