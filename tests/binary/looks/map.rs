//! The Map sheet. How it is drawn is tested beside the code.

use super::{MARCH, assert_shows, campaign, example, lines, unzipped};
use crate::support::{Scratch, assert_current};

#[test]
fn the_examples_map_is_the_picture_in_the_docs() {
    assert_current("docs/images/map.png", &unzipped(&example(), MARCH)["xl/media/image1.png"]);
}

#[test]
fn up_to_2500_hexes_are_drawn_and_more_get_a_sentence() {
    let scratch = Scratch::new();
    let [drawn, told] = [2_500, 2_501].map(|hexes| {
        let rows: String =
            (0..hexes).map(|place| format!("{:02}{:02},Plains\n", place / 50, place % 50)).collect();
        campaign(
            &scratch,
            &hexes.to_string(),
            &[("Realms", "Realm\n"), ("Hexes", &format!("Hex,Terrain\n{rows}"))],
        )
    });
    let has_picture = |workbook| unzipped(&scratch, workbook).contains_key("xl/media/image1.png");
    assert!(has_picture(&drawn) && !has_picture(&told));
    assert_shows(
        &lines(&scratch, &told, "Map"),
        "There are 2,501 hexes, and a map is drawn for at most 2,500.",
    );
}
