//! The cutaway, checked by the pixels of the character and its surroundings.

use std::ops::Range;

use crate::screen::{GL_2_1, GL_3_0, Pixel, capture};
use crate::support::buildings::{climb, stair_tower};
use crate::support::scene::Scene;

/// The figure's pack, which is orange. Where the figure is hidden it is drawn all in one dark blue.
fn is_pack(&[red, green, blue]: &Pixel) -> bool {
    red > green + 25 && green > blue + 45
}

/// Its jumper, which is far brighter than that blue.
fn is_jumper(&[red, green, blue]: &Pixel) -> bool {
    blue > 140 && green > 120 && red < 70
}

fn is_silhouette(pixel: &Pixel) -> bool {
    let mut channels = pixel.iter().zip([26, 108, 128]);
    channels.all(|(channel, flat)| (channel - flat).abs() <= 1)
}

fn is_purple(&[red, green, blue]: &Pixel) -> bool {
    red > green + 20 && blue > green + 20
}

/// How many pixels in the middle of the picture pass `test`.
fn count(picture: &[Pixel], test: fn(&Pixel) -> bool) -> usize {
    let rows = picture.chunks(400).skip(70).take(160);
    rows.flat_map(|row| &row[130..270])
        .filter(|pixel| test(pixel))
        .count()
}

fn pictures(scene: &Scene, every: u32, quality: &str) -> Vec<Vec<Pixel>> {
    capture(&scene.text(), &scene.script_text(), every, quality, GL_3_0)
}

#[track_caller]
fn shows_the_figure(picture: &[Pixel]) {
    let [jumper, hidden] = [is_jumper, is_silhouette].map(|test| count(picture, test));
    assert!(
        jumper > 20 && hidden < jumper / 2,
        "{jumper} seen, {hidden} hidden"
    );
}

/// The body stands close to the wall that the camera is behind.
fn closed_room() -> Scene {
    let walls = "from = [-3, 0, 1]; to = [3, 2.6, 1.3]; repeat = { count = 4, turn = 90, about = [0, 0, -2] }";
    Scene::floor()
        .with("box", walls)
        .block([-3.3, 2.6, 1.3], [3.3, 2.9, -5.3])
        .rest(0.5)
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_figure_itself_is_seen_in_a_closed_room_at_every_quality_and_size() {
    for quality in ["lowest", "low", "normal", "high"] {
        let picture = &pictures(&closed_room(), 30, quality)[0];
        shows_the_figure(picture);
        assert!(count(picture, is_pack) > 5, "{quality}");
    }
    let small = closed_room().player("radius = 0.12; height = 0.6");
    shows_the_figure(&pictures(&small, 30, "normal")[0]);
    shows_the_figure(&capture(&closed_room().text(), "30 0 0", 30, "normal", GL_2_1)[0]);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_figure_itself_is_seen_all_the_way_up_a_stair_tower() {
    let film = pictures(&climb(stair_tower(3.5), 3.5, 720), 20, "normal");
    assert!(film.len() > 10);
    for picture in film {
        shows_the_figure(&picture);
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_figure_itself_is_seen_behind_decor_and_a_moving_solid_which_leave_a_stub() {
    for kind in ["decor = true", "motion = { by = [1, 0, 0], seconds = 1 }"] {
        let wall = format!("from = [-9, 0, 1.5]; to = [9, 9, 2]; color = '#c040f0'; {kind}");
        let picture = &pictures(&Scene::floor().with("box", &wall).rest(0.5), 30, "normal")[0];
        shows_the_figure(picture);
        assert!((1500..6000).contains(&count(picture, is_purple)), "{kind}");
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_wall_is_whole_until_it_hides_the_figure_and_then_fades_and_a_row_of_posts_does_not_flicker() {
    let posts = "at = [3, 0, 2.5]; size = [0.5, 6, 0.5]; color = '#c040f0'; repeat = { count = 30, offset = [2, 0, 0] }";
    let scene = Scene::floor()
        .with("box", posts)
        .with("camera", "from = [-9, -1, -9]; to = [90, 9, 9]; yaw = 0")
        .speed(3.0)
        .walk(-90.0, 10.0);
    // Above the figure's head, posts are seen only while they are whole.
    let posts_in = |picture: &[Pixel], columns: Range<usize>| {
        let rows = picture.chunks(400).skip(60).take(60);
        rows.flat_map(|row| &row[columns.clone()])
            .filter(|pixel| is_purple(pixel))
            .count()
    };
    let film = pictures(&scene, 3, "low");
    let counts: Vec<usize> = film.iter().map(|it| posts_in(it, 175..225)).collect();
    let whole = *counts.iter().max().unwrap();
    let fullest = counts.iter().position(|&count| count == whole).unwrap();
    let fading = counts[fullest..].iter().position(|&count| count == 0);
    let gone = fullest + fading.unwrap();
    assert!(whole > 1000 && gone - fullest >= 3, "{counts:?}");
    assert!(counts[gone..].iter().all(|&count| count == 0), "{counts:?}");
    for picture in &film[gone..] {
        shows_the_figure(picture);
        assert!(
            posts_in(picture, 250..400) > 1000,
            "the posts ahead are whole"
        );
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn in_shade_the_floor_and_two_walls_that_meet_all_differ_however_the_room_is_turned() {
    for yaw in [0, 20, 45, 70] {
        let level = format!(
            "spawn = {{ at = [0, 0, 0], yaw = {} }}
            place = [{{ part = 'corner', yaw = {yaw} }}]
            part.corner.box = [
              {{ from = [-90, -1, -90], to = [90, 0, 90] }}, {{ from = [-90, 20, -90], to = [90, 21, 90] }},
              {{ from = [-3, 0, -90], to = [-2, 20, 90] }}, {{ from = [-90, 0, -3], to = [90, 20, -2] }},
            ]",
            yaw + 45
        );
        let picture = &capture(&level, "30 0 0", 30, "normal", GL_3_0)[0];
        // The brightest of a patch is between the lines of the grid.
        let patch = |x: usize, y: usize| {
            (0..8)
                .map(|i| picture[400 * (y + i) + x + i])
                .max()
                .unwrap()
        };
        let [left, right, floor] = [patch(150, 80), patch(250, 80), patch(200, 230)];
        for (a, b) in [(left, right), (left, floor), (right, floor)] {
            let apart = (0..3).map(|channel| (a[channel] - b[channel]).abs()).max();
            assert!(apart >= Some(10), "yaw {yaw}: {left:?} {right:?} {floor:?}");
        }
    }
}
