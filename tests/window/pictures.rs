//! What is drawn, checked by comparing two screenshots.

use crate::screen::{Display, GL_2_1, GL_3_0, Window, is_gold, picture};
use crate::support::files::Folder;

/// A floor under a sun that is ahead and to the right. The mast behind the camera is the top of every level here, so
/// that all their shadow maps have the same texels.
const FLOOR: &str = "
    spawn = { at = [0, 0, 0] }
    look = { sun_yaw = -60, sun_pitch = 45 }
    [[box]]
    from = [-40, -1, 40]
    to = [40, 0, -40]
    [[box]]
    at = [-30, 0, 30]
    size = [1, 25, 1]\n";
/// A slab out of sight, whose shadow lies ahead and to the left of the figure.
const SLAB: &str = "[[box]]\nat = [10, 15, -10]\nsize = [3, 0.2, 3]\n";

/// How many pixels are clearly darker in `first` than in `second`.
fn darker(first: &[i32], second: &[i32]) -> usize {
    first
        .iter()
        .zip(second)
        .filter(|&(first, second)| first + 12 < *second)
        .count()
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_shadow_falls_where_something_casts_one_and_no_light_leaks_between_two() {
    let unshadowed = picture(FLOOR, "low", GL_3_0);
    // The second slab is higher on the same ray from the sun, and its shadow lies within the first one's.
    let one = format!("{FLOOR}{SLAB}");
    let two = format!("{FLOOR}{SLAB}[[box]]\nat = [14.33, 20, -12.5]\nsize = [1, 0.2, 1]");
    for quality in ["normal", "high"] {
        let [none, one, two] = [FLOOR, &one, &two].map(|level| picture(level, quality, GL_3_0));
        assert_eq!(darker(&none, &unshadowed), 0, "{quality}");
        assert!(
            (1000..6000).contains(&darker(&one, &none)),
            "{quality}: {}",
            darker(&one, &none)
        );
        assert_eq!(darker(&one, &two) + darker(&two, &one), 0, "{quality}");
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_figure_has_a_shadow_under_it_at_every_quality() {
    for quality in ["lowest", "low", "normal", "high"] {
        // The rows around the feet, where the shadow halves the brightness of the floor.
        let rows = picture(FLOOR, quality, GL_3_0)[400 * 195..400 * 240].to_vec();
        let floor = rows[10..90].iter().max().unwrap();
        let shaded = rows
            .iter()
            .filter(|&&pixel| (pixel - floor / 2).abs() < 4)
            .count();
        assert!((150..1500).contains(&shaded), "{quality}: {shaded}");
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_driver_with_only_the_older_shader_language_draws_the_same() {
    for quality in ["lowest", "normal"] {
        let [newer, older] =
            [GL_3_0, GL_2_1].map(|driver| picture(&format!("{FLOOR}{SLAB}"), quality, driver));
        assert_eq!(
            darker(&newer, &older) + darker(&older, &newer),
            0,
            "{quality}"
        );
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn depths_colours_the_emptiness_under_a_level_and_not_its_sky() {
    let perch = "spawn = { at = [0, 0, 0] }\nbox = [{ at = [0, -1, 0], size = [1, 1, 1] }]\n";
    let [usual, dark] = ["", "look = { depths = '#202020' }"]
        .map(|look| picture(&format!("{perch}{look}"), "low", GL_3_0));
    let sky = 400 * 30;
    let below = 400 * 250;
    assert!(dark[below] == 0x20 && usual[below] > 0x80 && dark[sky] == usual[sky]);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_help_shows_the_key_for_the_next_level() {
    let gold_in_help = |key: &str| {
        let folder = Folder::new();
        folder.write("level.toml", FLOOR);
        let settings = format!("format = 1\n[keys]\nnext_level = '{key}'");
        folder.write("config/surefoot/settings.toml", settings);
        let arguments = ["level.toml", "--size", "960x540"];
        let mut game = folder.command();
        game.args(arguments);
        let window = Window::start(game, folder, Display::new([960, 540]));
        window.press("key F1");
        window.until("the help", |it| it.share_of_pixels(is_gold) > 0.001);
        window.share_of_pixels(is_gold) * 960.0 * 540.0
    };
    // The longer name takes more pixels. A few come and go with what is behind the panel.
    let more = gold_in_help("PageDown") - gold_in_help("N");
    assert!(more > 30.0, "{more}");
}
