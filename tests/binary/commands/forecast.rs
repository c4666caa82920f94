use super::saltmarch;

const FORECAST: &str = "saltmarch-1247-03-forecast.xlsx";

#[test]
fn a_changed_rule_meets_the_same_dice() {
    let scratch = saltmarch();
    // Bandits would take a share of the rise.
    scratch.write("saltmarch/Rules.csv", "Setting,Value\nLost to bandits,0%\n");
    let (status, document) = scratch.json(&[
        "forecast",
        "saltmarch",
        "--runs",
        "40",
        "--months",
        "1",
        "--set",
        "tax per family=3",
    ]);
    assert_eq!((status, &document["set"]["Tax per family"]), (0, &"3".into()));
    let avalon = &document["realms"][0];
    let [own, changed] = [&avalon["stocks"], &avalon["changed"]["stocks"]];
    // One gold more from each of its 838 families, and three more again from the 115 who give a boon.
    assert_eq!(
        changed["gold"]["p50"].as_i64().unwrap() - own["gold"]["p50"].as_i64().unwrap(),
        838 + 3 * 115
    );
    assert_eq!(own["families"], changed["families"]);
    assert!(own["families"]["p10"].as_i64() < own["families"]["p90"].as_i64());
}

#[test]
fn the_table_and_the_workbook_are_the_same_on_any_number_of_threads() {
    let results = ["1", "3"].map(|threads| {
        let scratch = saltmarch();
        let mut command = scratch.command(&["forecast", "saltmarch", "--runs", "30", "--months", "6"]);
        let output = command.env("RAYON_NUM_THREADS", threads).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stderr), "");
        (String::from_utf8(output.stdout).unwrap(), scratch.bytes(FORECAST))
    });
    assert!(results[0] == results[1]);
    assert!(results[0].0.contains("30 futures of 6 months from March 1247"), "{}", results[0].0);
}

#[test]
fn a_slip_in_a_setting_is_wrong_usage_with_its_cure() {
    let scratch = saltmarch();
    for (change, cure) in
        [("Spoilag=20%", "did you mean \"Spoilage\"?"), ("Spoilage=200%", "use 100% or less")]
    {
        let run = scratch.run(&["forecast", "saltmarch", "--set", change]);
        assert!(run.status == Some(2) && run.errors.contains(cure), "{}", run.errors);
    }
    assert_eq!(scratch.list(""), ["saltmarch"]);
}
