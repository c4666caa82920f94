//! A month in two formats, and a LibreOffice that is missing, fails, hangs or is open.

use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Child;
use std::thread::sleep;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process_group};

use super::*;
use crate::support::{FAKETIME, Table, players_file};

/// A LibreOffice that the referee has left open, with their usual profile.
struct OpenLibreOffice(Child);

impl OpenLibreOffice {
    /// Starts LibreOffice, and waits until it has taken the profile in `home`.
    fn start(home: &Path) -> Self {
        let mut command = Command::new("soffice");
        command.arg("--headless").env("HOME", home).env_remove("XDG_CONFIG_HOME").process_group(0);
        let mut open = Self(command.spawn().unwrap());
        let (lock, start) = (home.join(".config/libreoffice/4/.lock"), Instant::now());
        while !lock.exists() {
            assert!(open.is_running() && start.elapsed().as_secs() < 300, "LibreOffice didn't open");
            sleep(Duration::from_millis(50));
        }
        open
    }

    fn is_running(&mut self) -> bool {
        self.0.try_wait().unwrap().is_none()
    }
}

impl Drop for OpenLibreOffice {
    /// Kills all of LibreOffice's processes. If it is only asked to stop, its launcher can deadlock in a signal handler.
    fn drop(&mut self) {
        kill_process_group(Pid::from_child(&self.0), Signal::KILL).ok();
        self.0.wait().ok();
    }
}

fn gold(scratch: &Scratch, workbook: &str) -> i64 {
    Table::read(scratch, workbook, "Realms").rows[0]["Gold"].parse().unwrap()
}

/// Saves February as ods, with an edit that the xlsx doesn't have.
fn save_as_ods(scratch: &Scratch, edit: &str) {
    let copy = format!("copy/{}", month(2));
    scratch.write(&copy, scratch.bytes(&month(2)));
    scratch.edit_workbook(&copy, edit);
    scratch.libreoffice(&[&copy], "ods", ".");
}

#[test]
fn the_month_is_whichever_copy_was_edited_and_two_that_were_hold_it() {
    let scratch = february();
    let written = scratch.bytes(&month(2));
    let read = || scratch.json(&["status"]).1["workbook"].as_str().unwrap().to_owned();
    save_as_ods(&scratch, "pass");
    scratch.edit_workbook(&month(2), "book['Realms']['E2'] = 70000");
    // The ods is the later one, and has only been saved.
    scratch.write(&ods(2), scratch.bytes(&ods(2)));
    assert_eq!(read(), month(2));

    scratch.write(&month(2), &written);
    save_as_ods(&scratch, "book['Realms']['E2'] = 50000");
    assert_eq!(read(), ods(2));
    assert_fails(&mut scratch.command(&["turn", &month(2)]), &["conflicted-copy", "has been edited"]);

    scratch.edit_workbook(&month(2), "book['Realms']['E2'] = 70000");
    assert_fails(&mut scratch.command(&["turn"]), &["conflicted-copy", &month(2)]);
    assert_fails(&mut scratch.command(&["join", "--player", "Di"]), &["conflicted-copy"]);
    scratch.ok(&["turn", "--anyway"]);
    assert!(gold(&scratch, &month(3)) > 65_000 && scratch.path(&format!("replaced/{}", ods(2))).exists());
    scratch.ok(&["turn"]);
}

#[test]
fn without_a_libreoffice_that_works_the_month_is_held_and_nothing_is_written() {
    let scratch = february();
    save_as_ods(&scratch, "book.create_sheet('Mine')['A1'] = '=SUM(Realms!E:E)'");
    stand_in(&scratch, "unused", "");
    let before = scratch.list(".");
    let turn = || isolated(&scratch, &["turn"]);
    assert_fails(
        &mut turn(),
        &["not-carried: LibreOffice can't be found", "formulas", "on Mine", "save it as .xlsx"],
    );
    assert_fails(&mut isolated(&scratch, &["rename", "Cy", "Cyril"]), &["can't be found"]);
    stand_in(&scratch, "soffice", "echo 'Fatal exception: Signal 6' >&2; exit 134");
    assert_fails(&mut turn(), &["LibreOffice failed, saying \"Fatal exception: Signal 6\""]);
    // This is what LibreOffice does when it hands its work to one that is open.
    stand_in(&scratch, "soffice", "exit 0");
    assert_fails(&mut turn(), &["LibreOffice failed"]);
    stand_in(&scratch, "soffice", "sleep 100000 & echo $! >> bin/started; wait");
    assert_fails(
        turn().env("LD_PRELOAD", FAKETIME).env("FAKETIME", "+0 x30"),
        &["didn't finish in 60 seconds"],
    );
    let worker =
        fs::read_to_string(format!("/proc/{}/stat", scratch.text("bin/started").trim())).unwrap_or_default();
    assert!(scratch.text("bin/started").lines().count() == 1 && !worker.contains(") S "), "{worker}");
    assert_eq!(scratch.list("."), before);

    // The referee does as the cure says.
    fs::remove_file(scratch.path("bin/soffice")).unwrap();
    scratch.libreoffice(&[&ods(2)], "xlsx", ".");
    assert_works(&mut turn());
    assert_eq!(look(&scratch, &month(3), "book['Mine']['A1'].value"), "=SUM(Realms!E:E)");
}

#[test]
fn an_ods_of_values_needs_no_libreoffice_and_a_players_is_never_given_to_it() {
    let scratch = february();
    save_as_ods(&scratch, "book['Realms']['E2'] = 50000");
    assert_works(&mut isolated(&scratch, &["turn"]));
    assert!(gold(&scratch, &month(3)) > 45_000);

    stand_in(&scratch, "soffice", "touch bin/started");
    scratch.write("ada.xlsx", scratch.bytes(&players_file(3, "ada.xlsx")));
    scratch.libreoffice(&["ada.xlsx"], "ods", "inbox");
    assert_fails(&mut isolated(&scratch, &["check", "inbox/ada.ods"]), &["Ada's workbook"]);
    assert_works(&mut isolated(&scratch, &["turn"]));
    assert!(!scratch.path("bin/started").exists());
}

#[test]
fn a_libreoffice_that_is_open_is_no_obstacle_and_one_ods_always_gives_the_same_bytes() {
    let scratch = february();
    let own = "own = book.create_sheet('Mine'); own['A1'] = 5
chart = openpyxl.chart.BarChart(); chart.add_data(openpyxl.chart.Reference(own, 1, 1)); own.add_chart(chart, 'D2')
own.conditional_formatting.add('A1', openpyxl.formatting.rule.DataBarRule(start_type='min', end_type='max', color='FF0000'))
cell('Rules', 'Surveyor cost', 'Value').value = '=RANDBETWEEN(1,999999)'";
    save_as_ods(&scratch, own);
    let mut open = OpenLibreOffice::start(&scratch.path("home"));
    for folder in ["one", "two"] {
        assert_works(scratch.command(&["turn", &ods(2), "--out", folder]).env("HOME", scratch.path("home")));
    }
    assert!(open.is_running());
    let [one, two] = ["one", "two"].map(|folder| format!("{folder}/{}", month(3)));
    let cost =
        |file: &str| Table::read(&scratch, file, "Rules").find("Setting", "Surveyor cost")["Value"].clone();
    assert!(scratch.bytes(&one) == scratch.bytes(&two) && cost(&one) == cost(&ods(2)));
}

#[test]
fn an_ods_that_only_repeats_the_edits_in_the_xlsx_is_no_conflict() {
    let scratch = february();
    let edit = "from openpyxl.formatting.rule import DataBarRule
book['Realms']['E2'] = 50000
page = book.create_sheet('Mine'); page['A1'] = '=IF(Realms!E2>0,TRUE,FALSE)'; page['A2'] = 4
page.conditional_formatting.add('A2:A9', DataBarRule(start_type='min', end_type='max', color='638EC6'))";
    scratch.edit_workbook(&month(2), edit);
    scratch.libreoffice(&[&month(2)], "ods", ".");
    scratch.ok(&["turn"]);
    assert!(gold(&scratch, &month(3)) > 45_000);
}

#[test]
fn a_formula_that_libreoffice_would_give_another_meaning_holds_the_month() {
    let scratch = february();
    save_as_ods(&scratch, "book.create_sheet('Mine')['A1'] = '=FLOOR(37,-1)'");
    // Only LibreOffice's own FLOOR is respelt, and an xlsx can't ask for that one.
    let script = "import sys, zipfile
parts = {name: zipfile.ZipFile(sys.argv[1]).read(name) for name in zipfile.ZipFile(sys.argv[1]).namelist()}
with zipfile.ZipFile(sys.argv[1], 'w') as saved:
    for name, part in parts.items(): saved.writestr(name, part.replace(b'COM.MICROSOFT.FLOOR(', b'FLOOR('))";
    let edited = Command::new("python3").args(["-c", script]).arg(scratch.path(&ods(2))).status();
    assert!(edited.unwrap().success());
    assert_fails(
        &mut scratch.command(&["turn"]),
        &["not-carried", "FLOOR or CEILING that gives an error on Mine"],
    );
}

#[test]
fn a_copy_that_has_all_the_edits_is_the_month_and_looks_count_as_edits() {
    let scratch = february();
    let read = || scratch.json(&["status"]).1["workbook"].as_str().unwrap().to_owned();
    save_as_ods(&scratch, "pass");
    scratch.edit_workbook(&month(2), "book['Realms']['E2'].number_format = '0.00'");
    scratch.write(&ods(2), scratch.bytes(&ods(2)));
    assert_eq!(read(), month(2));

    save_as_ods(&scratch, "book['Hexes'].row_dimensions[8].hidden = True; book['Realms']['E3'] = 7777");
    assert_eq!((read(), &scratch.json(&["status"]).1["held"]), (ods(2), &serde_json::json!([])));

    scratch.edit_workbook(&month(2), "book['Realms']['E3'] = 7777; book['Realms']['F3'] = 1");
    for command in ["turn", "collect"] {
        assert_fails(&mut scratch.command(&[command]), &["conflicted-copy", "(see Hexes)"]);
    }
}

#[test]
fn a_width_or_frozen_panes_in_one_copy_alone_is_an_edit() {
    let scratch = february();
    let written = scratch.bytes(&month(2));
    save_as_ods(&scratch, "book['Realms']['E2'] = 50000");
    for edit in ["book['Units'].column_dimensions['A'].width = 60", "book['Units'].freeze_panes = 'C4'"] {
        scratch.write(&month(2), &written);
        scratch.edit_workbook(&month(2), edit);
        assert_fails(&mut scratch.command(&["turn"]), &["conflicted-copy"]);
    }
}
