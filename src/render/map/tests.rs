use std::collections::HashSet;

use super::brush::Brush;
use super::*;
use crate::base::{Course, Hex, HexGrid, HexLayout, LowColumns, Morale, Side, Way, Ways};
use crate::game::turn::tests::game::Game;
use crate::player::view::atlas::{AtlasTerrain, AtlasTile, FeatureSign, Landmark};

fn tile(column: u16, row: u16, terrain: &str) -> AtlasTile {
    let ground = Some(AtlasTerrain { name: Name::new(terrain), ..AtlasTerrain::default() });
    AtlasTile { hex: Hex { column, row }, ground, ..AtlasTile::default() }
}

fn atlas(tiles: Vec<AtlasTile>) -> Atlas {
    Atlas { tiles, ..Atlas::default() }
}

fn sheet(atlas: &Atlas) -> Vec<u8> {
    let mut workbook = crate::render::new_workbook("").unwrap();
    write(workbook.add_worksheet(), &draw(atlas).unwrap()).unwrap();
    workbook.save_to_buffer().unwrap()
}

#[test]
fn everything_that_a_tile_holds_shows() {
    let plain = AtlasTile { owner: Some(Name::new("Avalon")), ..tile(1, 1, "Plains") };
    let with_sign =
        |sign| AtlasTile { landmarks: vec![Landmark { name: Name::new("Mill"), sign }], ..plain.clone() };
    let mut tiles = vec![
        plain.clone(),
        AtlasTile { ground: None, ..plain.clone() },
        AtlasTile { name: "Camlet".into(), ..plain.clone() },
        AtlasTile { owner: Some(Name::new("Brackwater")), ..plain.clone() },
        AtlasTile { is_capital: true, ..plain.clone() },
        AtlasTile { hex: Hex { column: 1, row: 2 }, ..plain.clone() },
    ];
    tiles.extend(
        [Morale::Loyal, Morale::Unstable, Morale::Rebellious]
            .map(|morale| AtlasTile { morale: Some(morale), ..plain.clone() }),
    );
    tiles.extend(
        [
            FeatureSign::Hostile,
            FeatureSign::Wary,
            FeatureSign::Friendly,
            FeatureSign::Site,
            FeatureSign::Rumoured,
            FeatureSign::Cleared,
        ]
        .map(with_sign),
    );
    let pictures: HashSet<_> = tiles.iter().map(|tile| sheet(&atlas(vec![tile.clone()]))).collect();
    assert_eq!(pictures.len(), tiles.len());
}

#[test]
fn the_order_of_tiles_changes_nothing() {
    let owned = |place: u16| AtlasTile {
        owner: Some(Name::new(&format!("国 {}", place % 11))),
        ..tile(place / 5, place % 5, ["River", "Fungus", "Fumaroles", "Forest"][usize::from(place % 4)])
    };
    assert!(sheet(&atlas((0..30).map(owned).collect())) == sheet(&atlas((0..30).rev().map(owned).collect())));
}

#[test]
fn terrains_can_be_told_apart_without_colour() {
    let names = "Plains,Coast,River,Forest,Hills,Desert,Mountain,Wasteland,Sea,Swamp,Jungle,Tundra,Volcano,\
        Farmland,Ruins,Dark forest,Deep forest,Steppe,Fungus,Fumaroles,Terrain 1,Terrain 2";
    let tiles: Vec<AtlasTile> = names.split(',').map(|name| tile(1, 1, name)).collect();
    let fonts = Fonts::built_in().unwrap();
    let marks = terrain::looks(tiles.iter()).into_values().map(|look| {
        let mut brush = Brush::new((112, 96), fonts);
        look.draw(&mut brush, hexagon::Hexagon(HexLayout::FlatTop), (56, 48), 100);
        let mut reader =
            png::Decoder::new(std::io::Cursor::new(brush.canvas.png().unwrap())).read_info().unwrap();
        let mut pixels = vec![0; 112 * 96];
        reader.next_frame(&mut pixels).unwrap();
        // The paper and the hex's own colour are the first two of the palette.
        pixels.iter().map(|&colour| colour > 1).collect::<Vec<_>>()
    });
    assert_eq!(marks.collect::<HashSet<_>>().len(), tiles.len());
}

#[test]
fn hexes_cover_the_ground_once_and_touch_their_neighbours() {
    for low_columns in [LowColumns::Even, LowColumns::Odd] {
        let grid = HexGrid { low_columns, ..HexGrid::default() };
        let atlas =
            Atlas { grid, ..atlas((0..25).map(|place| tile(place / 5, place % 5, "Plains")).collect()) };
        let frame = MapFrame::new(&atlas).unwrap();
        let mut covered = HashSet::new();
        for (y, start, end) in
            frame.tiles().flat_map(|tile| frame.hexagon().rows(frame.centre(tile.hex), 100))
        {
            assert!((start..end).all(|x| covered.insert((x, y))));
        }
        assert!((100..350).all(|x| (100..400).all(|y| covered.contains(&(x, y)))));
        let middle = Hex { column: 2, row: 2 };
        let (x, y) = frame.centre(middle);
        let steps: Vec<_> = grid
            .neighbours(middle)
            .map(|next| (frame.centre(next).0 - x, frame.centre(next).1 - y))
            .collect();
        assert_eq!(steps, [(0, -96), (84, -48), (84, 48), (0, 96), (-84, 48), (-84, -48)]);
    }
}

#[test]
fn far_flung_hexes_are_brought_onto_one_page() {
    let far = atlas(vec![tile(1, 1, "Plains"), tile(9_000, 9_999, "Coast")]);
    let frame = MapFrame::new(&far).unwrap();
    assert!(frame.is_abridged && frame.size().0 < 600 && frame.size().1 < 600);
    assert!(!MapFrame::new(&atlas(vec![tile(1, 1, "Plains"), tile(20, 15, "Coast")])).unwrap().is_abridged);
    assert!(MapFrame::new(&atlas((0..2_000).map(|place| tile(place, place, "Plains")).collect())).is_none());
}

#[test]
fn neighbouring_realms_differ_in_colour() {
    let owned = |place: u16| AtlasTile {
        owner: Some(Name::new(&format!("Realm {place}"))),
        ..tile(place / 10, place % 10, "Plains")
    };
    let crowded = atlas((0..100).map(owned).collect());
    let frame = MapFrame::new(&crowded).unwrap();
    let quiet = Default::default();
    let colours = realms::colours(&frame, &quiet);
    let colour = |tile: &AtlasTile| colours[tile.owner.as_ref().unwrap()];
    assert!(
        frame.tiles().all(|tile| frame
            .around(tile.hex)
            .into_iter()
            .flatten()
            .all(|next| colour(next) != colour(tile)))
    );
}

#[test]
fn a_name_in_another_script_becomes_a_footnote() {
    let named = |(row, name): (u16, &str)| AtlasTile { name: name.into(), ..tile(1, row, "Plains") };
    let names = ["Ærøskøbing", "東京", "Θήβαι", "Новгород", "Łódź", "Huế", "東京", "دمشق"];
    let (drawn, footnotes) =
        with_footnotes(&atlas((1..).zip(names).map(named).collect()), Fonts::built_in().unwrap());
    let drawn: Vec<&str> = drawn.tiles.iter().map(|tile| &*tile.name).collect();
    assert_eq!(drawn, ["Ærøskøbing", "[1]", "Θήβαι", "Новгород", "Łódź", "Huế", "[1]", "[2]"]);
    assert_eq!(footnotes, ["[1] 東京", "[2] دمشق"]);
}

#[test]
fn a_terrain_is_drawn_as_its_like_unless_its_own_name_says_how() {
    let picture = |name: &str, like: &str| {
        let rows = ["Plains", "Swamp", "Hills", "Slough|Like=Swamp", &format!("{name}|Like={like}")];
        let game = rows.iter().fold(Game::new(), |game, row| game.add("Terrain", &format!("Terrain={row}")));
        let campaign = game.own("0203", &format!("Terrain={name}")).read().0;
        draw(&Atlas::whole(&campaign)).unwrap().unwrap().png
    };
    assert!(picture("Glim", "Slough") == picture("Glim", "Swamp"));
    assert!(picture("Glim", "Swamp") != picture("Glim", "Hills"));
    assert!(picture("Bayou", "Swamp") != picture("Bayou", "Hills"));
    assert!(picture("Pinewood", "Swamp") == picture("Pinewood", "Hills"));
}

#[test]
fn hexes_with_their_points_up_cover_the_ground_once_and_face_their_neighbours() {
    for low_columns in [LowColumns::Even, LowColumns::Odd] {
        let grid = HexGrid { layout: HexLayout::PointsUp, low_columns, ..HexGrid::default() };
        let atlas =
            Atlas { grid, ..atlas((0..20).map(|place| tile(place / 4, place % 4, "Plains")).collect()) };
        let frame = MapFrame::new(&atlas).unwrap();
        // Five and a half hexes of 96 pixels lie side by side, and four rows overlap by 28 of their 112.
        assert_eq!(frame.size(), (528, 364));
        let mut covered = HashSet::new();
        for (y, start, end) in
            frame.tiles().flat_map(|tile| frame.hexagon().rows(frame.centre(tile.hex), 100))
        {
            assert!((start..end).all(|x| covered.insert((x, y))));
        }
        assert!((48..480).all(|x| (28..336).all(|y| covered.contains(&(x, y)))));
        let middle = Hex { column: 2, row: 2 };
        let (x, y) = frame.centre(middle);
        let halfway = |next| ((frame.centre(next).0 - x) / 2, (frame.centre(next).1 - y) / 2);
        let halfway: Vec<_> = grid.neighbours(middle).map(halfway).collect();
        assert_eq!(halfway, [(-48, 0), (-24, 42), (24, 42), (48, 0), (24, -42), (-24, -42)]);
        assert_eq!(frame.hexagon().mouths([true; 6]).collect::<Vec<_>>(), halfway);
    }
}

/// Returns an atlas of plains in column 1, with these courses of a road from row 1 down.
fn with_road(courses: &[Course]) -> Atlas {
    let mut atlas = atlas((1..=courses.len() as u16).map(|row| tile(1, row, "Plains")).collect());
    atlas.tiles.iter_mut().zip(courses).for_each(|(tile, &road)| tile.ways.road = road);
    atlas
}

#[test]
fn a_road_crosses_only_the_sides_where_it_joins_or_is_known_to_go_on() {
    let [north, south_east] = [Side::N, Side::Se].map(|side| Course::NONE.with(side));
    let atlas = with_road(&[Course::ANY, north, south_east, Course::NONE]);
    let frame = MapFrame::new(&atlas).unwrap();
    let crossed = |sides: hexagon::Sides| {
        (0..6).filter(|&side| sides[side]).map(|side| atlas.grid.sides()[side]).collect()
    };
    let crossings = ways::crossings(&frame, &terrain::looks(frame.tiles()), Way::Road);
    assert_eq!(
        crossings.into_values().map(crossed).collect::<Vec<Vec<_>>>(),
        [[Side::S], [Side::N], [Side::Se]]
    );
}

#[test]
fn a_way_shows_in_the_picture_and_in_the_book() {
    let [bare, road] = [Course::NONE, Course::ANY].map(|course| with_road(&[course; 2]));
    let mut river = road.clone();
    river.tiles.iter_mut().for_each(|tile| tile.ways = Ways { river: tile.ways.road, ..Ways::default() });
    assert_eq!([&bare, &road, &river].map(sheet).into_iter().collect::<HashSet<_>>().len(), 3);
    // The centres are (56, 48) and (56, 144), and the two stretches meet between them.
    let svg = svg::draw(&[&road]).unwrap().svg;
    assert!(svg.contains(r#"class="road" d="M56 96Q56 48 56 48M56 96Q56 144 56 144""#), "{svg}");
    assert!(!svg::draw(&[&bare]).unwrap().svg.contains("road"));
}
