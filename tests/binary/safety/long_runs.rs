//! Many months take the memory of one, and are still written all together or not at all.

use std::process::Stdio;

use wait4::Wait4;

use super::found;
use crate::support::{Scratch, killer, month};

/// In bytes.
fn peak(scratch: &Scratch, words: &str) -> u64 {
    let mut command = scratch.command(&words.split(' ').collect::<Vec<_>>());
    // Each thread keeps memory of its own, and a single month may not get to use them all.
    command.env("RAYON_NUM_THREADS", "1").stdout(Stdio::null()).stderr(Stdio::null());
    let end = command.spawn().unwrap().wait4().unwrap();
    assert!(end.status.success(), "{words}");
    end.rusage.maxrss
}

#[test]
fn memory_stays_level_from_month_to_month() {
    let scratch = Scratch::westmark();
    let few = peak(&scratch, "turn westmark-1247-01.xlsx --months 3 --out few");
    let many = [
        peak(&scratch, "turn westmark-1247-01.xlsx --months 15 --dry-run"),
        peak(&scratch, "turn --months 15 --anyway"),
        {
            scratch.edit_workbook(&month(1), "cell('Realms', 'Avalon', 'Gold').value += 500");
            peak(&scratch, "redo --from 1247-01")
        },
    ];
    // To hold them all would take as much more memory as twelve more months take on the disk.
    let held = 4 * scratch.files("few").values().map(|bytes| bytes.len() as u64).sum::<u64>();
    assert!(many.iter().all(|&many| many < few + held / 2), "{few} and then {many:?}, for {held}");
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
