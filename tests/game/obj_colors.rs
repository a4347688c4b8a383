//! An OBJ's colours, from its `.mtl` file.

use surefoot::level::{Color, Level, LevelOrigin};

use crate::support::files::Folder;

const OBJ: &str = "mtllib my yard.mtl
v 0 0 0\nv 0 0 9\nv 9 0 0\nv 9 0 9
f 1 2 3
usemtl Material #1
f 2 4 3
usemtl Material #2
f 1 2 4 3";
const MTL: &str = "newmtl Material #1\nKd 1 0.5 0\nnewmtl Material #2\n\tKd 0.2 # grey\n";

fn load(mtl: Option<&str>, keys: &str) -> Level {
    let folder = Folder::new();
    folder.write("art/yard.obj", OBJ);
    if let Some(mtl) = mtl {
        folder.write("art/my yard.mtl", mtl);
    }
    let text = format!("[spawn]\nat = [1, 0, 1]\n[[mesh]]\nfile = 'art/yard.obj'\n{keys}");
    LevelOrigin::File(folder.write("a.toml", text))
        .load()
        .unwrap()
}

fn colors(level: &Level) -> Option<&[Color]> {
    level.solids[0].appearance.colors()
}

#[test]
fn each_face_has_its_materials_colour_unless_the_level_gives_one() {
    let level = load(Some(MTL), "");
    let grey = Color::hex(0x333333);
    let expected = [Color::STONE, Color::hex(0xff8000), grey, grey];
    assert_eq!(colors(&level), Some(&expected[..]));
    assert_eq!(level.play_warnings().to_string(), "");
    assert_eq!(colors(&load(Some(MTL), "color = 'red'")), None);
}

#[test]
fn blenders_colours_are_linear() {
    let level = load(Some(&format!("# Blender 4.0 MTL File\n{MTL}")), "");
    assert_eq!(colors(&level).unwrap()[1], Color::hex(0xffbc00));
}

#[test]
fn new_colours_are_an_edit_but_keep_the_records() {
    let colored = load(Some(MTL), "");
    let recolored = load(Some(&MTL.replace("0.5", "1")), "");
    assert!(!recolored.is_same_as(&colored) && load(Some(MTL), "").is_same_as(&colored));
    assert_eq!(recolored.fingerprint, colored.fingerprint);
    assert_eq!(load(None, "").fingerprint, colored.fingerprint);
}

#[test]
fn what_is_left_out_is_a_warning_unless_the_level_gives_a_colour() {
    for (mtl, cause) in [
        (None, "cannot read"),
        (Some(MTL.replace("0.5", "0,5")), "line 2 of"),
        (
            Some(format!("{MTL}map_Kd wall.png")),
            "textures are left out",
        ),
        (
            Some("newmtl Other".to_owned()),
            "no .mtl file has \"Material #1\"",
        ),
    ] {
        let warning = load(mtl.as_deref(), "").play_warnings().to_string();
        assert!(
            warning.contains(cause) && warning.contains("yard.obj:"),
            "{warning}"
        );
        assert_eq!(
            load(mtl.as_deref(), "color = 'red'")
                .play_warnings()
                .to_string(),
            ""
        );
    }
}
