//! Pictures and colours on cards.

use std::io::Cursor;

use base64::prelude::*;
use image::codecs::jpeg::JpegEncoder;
use image::{ImageEncoder, ImageFormat, Rgb, RgbImage, RgbaImage};
use war_sandbox::{CardFace, Game, Variant};

use crate::support::*;

const PLACE: &[u8] = b"12 Acacia Avenue";

/// Wide and red on the left, with metadata that says where it was taken, and to turn it a quarter clockwise.
fn photo() -> Vec<u8> {
    let pixels = RgbImage::from_fn(1600, 800, |x, _| if x < 800 { Rgb([255, 0, 0]) } else { Rgb([0, 0, 255]) });
    let orientation = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let mut bytes = Vec::new();
    let mut encoder = JpegEncoder::new(&mut bytes);
    encoder.set_exif_metadata([orientation, PLACE].concat()).unwrap();
    encoder.encode_image(&pixels).unwrap();
    bytes
}

fn blank(format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    RgbaImage::new(8, 8).write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// The table is in a folder of its own.
fn pets(first_picture: &str, first_colour: &str) -> Folder {
    let folder = Folder::new();
    let table = format!("Photo,Colour,Pet,Age\n{first_picture},{first_colour},Goldie,2\n,#00f,Rex,7\n");
    folder.write("pets/pets.csv", table).write("pets.yaml", "deck: {cards: pets/pets.csv}");
    folder
}

fn pictures_in(page: &str) -> Vec<Vec<u8>> {
    page.split("base64,").skip(1).map(|rest| BASE64_STANDARD.decode(rest.split('"').next().unwrap()).unwrap()).collect()
}

#[test]
fn a_photo_is_printed_once_upright_small_and_without_its_metadata() {
    let folder = pets("goldie.jpg", "light blue");
    assert!(photo().windows(PLACE.len()).any(|bytes| bytes == PLACE));
    folder.write("pets/goldie.jpg", photo());
    let page = folder.ok("explain pets.yaml --cards --sets 3");
    let [printed] = &pictures_in(&page)[..] else { panic!("it has one picture") };
    assert!(!printed.windows(4).any(|bytes| bytes == b"Exif" || bytes == &PLACE[3..7]));
    let pixels = image::load_from_memory(printed).unwrap().into_rgb8();
    assert_eq!(pixels.dimensions(), (360, 720));
    assert!(pixels[(180, 100)][0] > 200 && pixels[(180, 600)][2] > 200);
    assert_has(&page, &["#add8e6", "#0000ff", "aria-label=\"Goldie, Age 2\""]);
    assert!(!page.contains("goldie.jpg") && !page.contains("light blue"));
}

#[test]
fn what_is_transparent_is_white() {
    for (name, format) in [("g.png", ImageFormat::Png), ("g.webp", ImageFormat::WebP)] {
        let page = pets(name, "").write(&format!("pets/{name}"), blank(format)).ok("explain pets.yaml --cards");
        assert_eq!(image::load_from_memory(&pictures_in(&page)[0]).unwrap().into_rgb8()[(4, 4)], Rgb([255; 3]));
    }
}

#[test]
fn a_picture_that_cannot_be_used_is_named_and_the_game_still_plays() {
    let mut huge = blank(ImageFormat::Png);
    // Its header says 20,000 by 20,000, and has the checksum for that.
    huge[16..24].copy_from_slice(&[20_000_u32.to_be_bytes(); 2].concat());
    huge[29..33].copy_from_slice(&0xe3704639_u32.to_be_bytes());
    for (picture, colour, said) in [
        ("goldi.png", "", "did you mean"),
        ("words.png", "", "is not a PNG, JPEG or WebP picture"),
        ("cut.jpg", "", "is damaged"),
        ("huge.png", "", "20000 by 20000 pixels"),
        ("../goldie.png", "", "not beside the table"),
        ("pets.csv", "", "cannot be a picture"),
        ("goldie.png", "goldish", "`goldish` is not a colour"),
    ] {
        let folder = pets(picture, colour);
        folder.write("pets/goldie.png", blank(ImageFormat::Png)).write("pets/words.png", "words");
        folder.write("pets/huge.png", &huge).write("pets/cut.jpg", &photo()[..100]);
        for command in ["check pets.yaml", "explain pets.yaml --cards"] {
            assert_has(folder.error(command), &[said, "`Goldie`"]);
        }
        assert_has(folder.ok("play pets.yaml"), &["wins"]);
    }
}

#[test]
fn a_save_opens_without_its_pictures() {
    let folder = pets("goldie.png", "gold");
    folder.write("pets/goldie.png", blank(ImageFormat::Png));
    let variant = Variant::load(folder.path("pets.yaml").to_str().unwrap()).unwrap();
    assert!(CardFace::all(&variant)[0].svg.contains("<image"));
    let saved = Game::restore(&Game::new(&variant, 1).unwrap().save()).unwrap();
    let face = &CardFace::all(saved.variant())[0];
    assert!(face.problem.is_some() && face.svg.contains("#ffd700") && !face.svg.contains("<image"));
}

#[test]
fn neither_is_a_fact_unless_its_heading_says_so() {
    let facts = |heading: &str| {
        let script = "fn on_start(game) { for name in card(`A`).attributes { game.tally(name); } }";
        let table = format!("name,age,{heading}\\nA,1,red\\nB,2,blue");
        let rules = format!("deck: {{cards_text: \"{table}\"}}\nscript_text: '{script}'");
        finish(&Variant::from_yaml(&rules).unwrap(), 1).unwrap().tallies.into_keys().collect::<Vec<String>>()
    };
    assert_eq!(facts("Colour"), ["age"]);
    assert_eq!(facts("Colour {=}"), ["age", "colour"]);
}
