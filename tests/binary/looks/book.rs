//! The book of a campaign, as Chromium shows it.

use crate::support::{Scratch, Table};

const BOOK: &str = "wendmark-book.html";
const ODD: &str = "<img src=//x.test/a></script><b>&amp;";

/// Plays three months of the border war, after `change` has had its CSV files.
fn played(change: impl FnOnce(&Scratch)) -> Scratch {
    let scratch = Scratch::new();
    scratch.copy("examples/wendmark", "csv");
    change(&scratch);
    scratch.ok(&["convert", "csv", "wendmark-1250-05.xlsx"]);
    scratch.ok(&["turn", "--anyway", "--months", "3"]);
    scratch
}

fn add(scratch: &Scratch, sheet: &str, cells: &[(&str, &str)]) {
    Table::edit(scratch, "csv", sheet, |table| table.add(cells));
}

#[test]
fn the_slider_the_play_button_and_a_tap_work_on_a_phone_and_on_a_desktop() {
    let scratch = played(|_| ());
    scratch.ok(&["book"]);
    scratch.browse(&format!(
        r#"
def seen(kind): return js(f"[...document.querySelectorAll('#map .{{kind}}')].filter(it => it.getBoundingClientRect().width).length")
def text(name): return js(f"document.getElementById('{{name}}').innerText")
for width in (360, 1280):
    visit('{BOOK}', width)
    assert js('document.documentElement.scrollWidth') == width and text('when') == 'July 1250'
    tap('#month', 0.01)
    assert (text('when'), seen('battle'), seen('march')) == ('As May 1250 begins', 0, 0)
    tap('#month', 0.35)
    assert (text('when'), seen('battle')) == ('May 1250', 3) and seen('march') and seen('border') == 3
    assert js("document.querySelector('article.now h3').innerText") == 'May 1250'
    tap('#map [display=inline] [data-hex="0504"]')
    assert text('place').startswith('Wendford (0504)') and 'May 1250: Harrow takes Wendford' in text('place'), text('place')
    tap('#play')
    assert text('play') == 'Pause'
    for _ in range(600):
        if text('play') == 'Play': break
        time.sleep(0.1)
    assert text('when') == 'July 1250'
    assert js("[...document.querySelectorAll('figcaption')].map(it => it.innerText)") == ['Renown', 'Families', 'Land, in hexes']
    [map, story] = [js(f"document.getElementById('{{it}}').getBoundingClientRect().toJSON()") for it in ('map', 'story')]
    assert story['left'] > map['right'] if width == 1280 else story['top'] > map['bottom']
    assert not requests + complaints, requests + complaints

    visit('{BOOK}', width, scripts=False)
    assert js('document.documentElement.scrollWidth') == width and text('when') == 'July 1250' and seen('border') == 3
    assert js("document.getElementById('play').offsetWidth") == 0 and 'Harrow takes Wendford' in text('pages')
    assert js("(it => it.scrollHeight == it.clientHeight)(document.getElementById('pages'))") and not requests + complaints
"#
    ));
}

#[test]
fn names_and_public_letters_stay_text() {
    let scratch = played(|scratch| {
        Table::edit(scratch, "csv", "Hexes", |hexes| hexes.set(("Hex", "0504"), "Name", ODD));
        add(
            scratch,
            "Letters",
            &[("From", "Harrow"), ("To", "everyone"), ("Text", &format!("Hear ye {ODD}"))],
        );
    });
    scratch.ok(&["rename", "Lorne", "<i>Lorne & Co"]);
    scratch.ok(&["rename", "Bo", "<u>Bo"]);
    scratch.ok(&["book"]);
    scratch.ok(&["book", "--for", "<u>Bo"]);
    scratch.browse(&format!(
        "for file in ('{BOOK}', 'wendmark-book-u-bo.html'):
    visit(file)
    text = js('document.body.textContent')
    assert all(it in text for it in ['{ODD}', '<i>Lorne & Co', '<u>Bo']), file
    assert js('document.querySelectorAll(\"img, u, script\").length') == 1 and not requests + complaints"
    ));
}

#[test]
fn it_has_no_private_letter_remark_ruling_detail_seed_or_unfound_feature() {
    let scratch = played(|scratch| {
        add(scratch, "Letters", &[("From", "Harrow"), ("To", "Lorne"), ("Text", "xyzzy one")]);
        add(
            scratch,
            "Letters",
            &[("From", "Ada"), ("To", "referee"), ("Text", "xyzzy two"), ("Reply", "xyzzy three")],
        );
        add(scratch, "Orders", &[("Realm", "Harrow"), ("Order", "Invest"), ("Note", "xyzzy four")]);
        add(scratch, "Orders", &[("Realm", "Tarn"), ("Order", "Ruling"), ("Detail", "gain 86753 gold")]);
        add(scratch, "Features", &[("Feature", "Xyzzy Den"), ("Hex", "0101"), ("Visibility", "Obscure")]);
        Table::edit(scratch, "csv", "Campaign", |it| {
            it.set(("Setting", "Seed"), "Value", "xyzzy and five more words")
        });
    });
    assert!(scratch.sheet("wendmark-1250-08.xlsx", "Chronicle").concat().concat().contains("xyzzy one"));
    scratch.ok(&["book"]);
    scratch.ok(&["book", "--for", "Ada"]);
    for file in [BOOK, "wendmark-book-ada.html"] {
        let book = scratch.text(file);
        let words = book.split("</style>").nth(1).unwrap().to_lowercase();
        assert!(
            words.contains("wendford")
                && !["xyzzy", "86753", "86,753", "@"].iter().any(|it| words
                    .split("<script>")
                    .next()
                    .unwrap()
                    .contains(it)),
            "{file}"
        );
    }
}

#[test]
fn a_players_own_book_changes_by_no_byte_when_what_they_never_saw_does() {
    let books = |changed: bool| {
        let scratch = played(|scratch| {
            let [name, gold, terrain] =
                if changed { ["Ultima", "900", "Desert"] } else { ["Thule", "70000", "Plains"] };
            for hex in ["2020", "2021"] {
                add(
                    scratch,
                    "Hexes",
                    &[
                        ("Hex", hex),
                        ("Name", name),
                        ("Terrain", terrain),
                        ("Realm", "Far"),
                        ("Families", "100"),
                    ],
                );
            }
            add(scratch, "Realms", &[("Realm", "Far"), ("Capital", "2020"), ("Gold", gold)]);
            if changed {
                add(
                    scratch,
                    "Features",
                    &[("Feature", "Old Mine"), ("Hex", "0504"), ("Visibility", "Obscure")],
                );
                add(scratch, "Letters", &[("From", "The Abbot"), ("To", "Harrow"), ("Text", "Beware")]);
                add(
                    scratch,
                    "Orders",
                    &[("Realm", "Far"), ("Order", "Ruling"), ("Detail", "gain 5 gold"), ("Note", "A gift")],
                );
            }
        });
        scratch.ok(&["book"]);
        scratch.ok(&["book", "--for", "bo"]);
        [scratch.bytes(BOOK), scratch.bytes("wendmark-book-bo.html")]
    };
    let [[whole, own], [whole_changed, own_changed]] = [false, true].map(books);
    assert!(own == own_changed && whole != whole_changed);
    assert!(String::from_utf8(own).unwrap().contains("Harrow takes Wendford"));
}

#[test]
fn a_folder_of_an_earlier_release_has_its_whole_past_and_a_damaged_month_is_only_left_out() {
    let scratch = Scratch::new();
    scratch.unpack("tests/fixtures/format-2/folder.zip");
    let months: Vec<String> = scratch
        .list(".")
        .into_iter()
        .filter(|name| name.ends_with(".xlsx") && !name.contains("orders"))
        .collect();
    let (status, document) = scratch.json(&["book"]);
    assert!(status == 0 && months.len() > 1 && document["maps"] == months.len(), "{months:?} {document:#}");
    scratch.write(&months[0], "damaged");
    let (status, document) = scratch.json(&["book"]);
    assert!(
        status == 0
            && document["maps"] == months.len() - 1
            && document["problems"][0]["code"] == "cannot-read"
    );
    assert_eq!(scratch.codes(&["book", "--for", "Nobody"]), (1, vec!["unknown-name".into()]));
}

#[test]
fn a_game_of_ships_alone_has_its_purchases_for_a_story() {
    let scratch = Scratch::at_a_table(&["--game", "ships"]);
    scratch.write("inbox/ada.txt", "Buy 40 settlers");
    scratch.ok(&["turn", "--months", "2", "--last"]);
    scratch.ok(&["book"]);
    let tells_it = |file: &str| scratch.text(file).contains("40 Average settlers");
    let books = [
        "westmark-book.html",
        "westmark-1247-03/westmark-book-ada.html",
        "westmark-1247-03/westmark-book-bo.html",
    ];
    assert_eq!(books.map(tells_it), [true, true, false]);
}
