//! Files give the same result in every encoding, and with every kind of line end.

use encoding_rs::{SHIFT_JIS, WINDOWS_1250, WINDOWS_1251};
use surefoot::level::LevelOrigin;

use crate::support::files::{Folder, column, read};

pub type Form = (&'static str, fn(&str) -> Vec<u8>);

pub const FORMS: [Form; 12] = [
    ("a byte-order mark", |text| format!("\u{feff}{text}").into()),
    ("UTF-16 LE", |text| {
        format!("\u{feff}{text}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect()
    }),
    ("UTF-16 BE", |text| {
        format!("\u{feff}{text}")
            .encode_utf16()
            .flat_map(u16::to_be_bytes)
            .collect()
    }),
    ("Windows-1252", |text| {
        format!("{text}\n")
            .chars()
            .map(|c| u8::try_from(c).unwrap())
            .collect()
    }),
    ("CRLF", |text| text.replace('\n', "\r\n").into()),
    ("CR", |text| text.replace('\n', "\r").into()),
    ("tabs", |text| {
        text.replace(" -", "\t-")
            .replace(" = ", "\t=\t")
            .replace('\n', "\n\t")
            .into()
    }),
    ("trailing spaces", |text| {
        text.replace('\n', "  \t\n").into()
    }),
    ("empty rows", |text| {
        format!("\n\n{}", text.replace('\n', "\n \n\n")).into()
    }),
    ("no final newline", |text| text.trim_end().into()),
    ("Ctrl-Z", |text| format!("{text}\u{1a}").into()),
    ("upper case", |text| {
        text.to_ascii_uppercase()
            .replace("TRUE", "true")
            .replace("PORCH.OBJ", "porch.obj")
            .into()
    }),
];

#[test]
fn a_level_a_script_an_obj_and_a_map_read_the_same_in_every_form() {
    for (file, level) in [
        ("yard.toml", "yard.toml"),
        ("walk.script", "yard.toml"),
        ("porch.obj", "porch.obj"),
        ("hall.map", "hall.map"),
    ] {
        let folder = Folder::with_samples();
        let expected = folder.simulate(level, "walk.script");
        assert_eq!(
            column::<u8>(&expected, "finished").last(),
            Some(&u8::from(level == "yard.toml"))
        );
        for (form, save) in FORMS {
            folder.write(file, save(&read(&format!("tests/samples/{file}"))));
            assert!(
                folder.simulate(level, "walk.script") == expected,
                "{file} with {form}"
            );
        }
    }
}

#[test]
fn accents_survive_every_encoding_and_a_record_survives_every_line_end() {
    let folder = Folder::with_samples();
    let plain = LevelOrigin::File(folder.path("yard.toml")).load().unwrap();
    for (form, save) in &FORMS[..6] {
        let level =
            LevelOrigin::File(folder.write("yard.toml", save(&read("tests/samples/yard.toml"))))
                .load()
                .unwrap();
        assert_eq!(
            (level.name.as_str(), level.signs[0].text.as_str()),
            ("Café courtyard", "Über die Brücke."),
            "{form}"
        );
        assert_eq!(level.course, plain.course, "{form}");
    }
}

#[test]
fn a_level_in_another_code_page_keeps_its_words() {
    let cases = [
        (WINDOWS_1251, "Лестница на старую башню"),
        (WINDOWS_1250, "Příliš žluťoučký kůň úpěl"),
        (SHIFT_JIS, "古い塔への階段をのぼる"),
    ];
    let folder = Folder::new();
    for (encoding, name) in cases {
        let text = format!("name = '{name}'\n[spawn]\nat = [0, 0, 0]");
        let path = folder.write("level.toml", encoding.encode(&text).0);
        assert_eq!(LevelOrigin::File(path).load().unwrap().name, name);
    }
}

#[test]
fn a_script_may_use_commas_semicolons_and_short_numbers() {
    let folder = Folder::new();
    let trace = |text: &str| {
        folder.write("s", text);
        folder.simulate("lab", "s")
    };
    let expected = trace("20 0.5 -1 jump\n10 1 0");
    for text in [
        "20,0.5,-1,jump\n10,1,0,",
        "20; .5; -1; Jump\n;;;\n+10; +1; 0",
        "20\t5e-1\t-1.\tJUMP\n10.0 7 0 # far",
        "\"20\", \"0.5\", −1, \"jump\"\n10\u{a0}1 0",
    ] {
        assert!(trace(text) == expected, "{text}");
    }
}

#[test]
fn tables_in_two_letter_cases_are_one_list() {
    let boxes =
        ["box", "Box", "box"].map(|name| format!("[[{name}]]\nAt = [0, 0, 0]\nSIZE = [1, 1, 1]\n"));
    let level =
        crate::support::scene::level(&format!("[Spawn]\nat = [0, 0, 0]\n{}", boxes.concat()));
    assert_eq!(
        level
            .solids
            .iter()
            .map(|solid| level.source.line_number(solid.site.span.start))
            .collect::<Vec<_>>(),
        [3, 6, 9]
    );
}

#[test]
fn paths_may_have_spaces_and_accents() {
    let folder = Folder::with_samples();
    folder.write(
        "mes niveaux/été/la cour.toml",
        read("tests/samples/yard.toml").replace("porch.obj", "maillés/le porche.OBJ"),
    );
    folder.write(
        "mes niveaux/été/maillés/le porche.OBJ",
        read("tests/samples/porch.obj"),
    );
    folder.write("à pied.script", read("tests/samples/walk.script"));
    assert!(
        folder.simulate("mes niveaux/été/la cour.toml", "à pied.script")
            == folder.simulate("yard.toml", "walk.script")
    );
}

#[test]
fn utf_16_without_a_byte_order_mark_is_refused_with_the_way_to_save_it() {
    let folder = Folder::new();
    let text = read("tests/samples/yard.toml");
    let bytes: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    folder.write("yard.toml", bytes);
    let output = folder.run(&["check", "yard.toml"]);
    assert_eq!(output.status, 1);
    assert!(output.err.contains("save it as UTF-8"), "{}", output.err);
}
