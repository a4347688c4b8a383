//! Where two faces share a plane, only that of the later solid is drawn there.

use surefoot::collision::{Convex, Point, Vector};
use surefoot::level::{Color, Level};
use surefoot::window::{Drawn, colored_triangles};

use crate::support::dice::Dice;
use crate::support::scene::level;

const RED: Color = Color([200, 0, 0]);
const BLUE: Color = Color([0, 0, 200]);

fn scene(tables: &[String]) -> Level {
    let head = "palette = { a = '#c80000', b = '#0000c8' }\nspawn = { at = [0, 9, 0] }\n";
    level(&format!("{head}{}", tables.join("\n")))
}

/// The triangles that are drawn facing up.
struct Tops(Vec<(Convex, Color)>);

impl Tops {
    fn of(level: &Level) -> Self {
        let all = colored_triangles(&Drawn::of(level)).into_iter();
        let all = all.filter_map(|(corners, color)| Some((Convex::triangle(corners)?, color)));
        Self(all.filter(|(it, _)| it.faces()[0].normal.y > 0.1).collect())
    }

    /// The height and the colour of each at this x and z, from the top down.
    fn at(&self, place: Vector) -> Vec<(f64, Color)> {
        let mut found = Vec::new();
        for (triangle, color) in &self.0 {
            let face = triangle.faces()[0];
            let height = -face.distance(Point::new(place.x, 0.0, place.z)) / face.normal.y;
            if triangle.holds(Point::new(place.x, height, place.z), 1e-9) {
                found.push((height, *color));
            }
        }
        found.sort_by(|a, b| b.0.total_cmp(&a.0));
        found
    }

    /// Fails unless `color` is on top at `place`, with no other colour within 2 mm of it.
    #[track_caller]
    fn assert_shows(&self, place: Vector, color: Color) {
        let layers = self.at(place);
        let (top, _) = layers[0];
        let mut near = layers.iter().filter(|(height, _)| top - height < 0.002);
        assert!(near.all(|(_, it)| *it == color), "{layers:?} at {place}");
    }
}

#[test]
fn the_later_solid_shows_whatever_the_two_are() {
    let lawn = "[[box]]\nat = [0, -1, 0]\nsize = [12, 1, 12]";
    let road = "[[box]]\nat = [0, -0.3, 0]\nsize = [2, 0.3, 14]";
    let ramp = "[[ramp]]\nat = [0, 0, 6]\nlength = 12\nheight = 3\nwidth";
    let lift = "motion = { by = [0, 2, 0], seconds = 1 }";
    for [wide, narrow] in [
        [lawn.to_owned(), road.to_owned()],
        [lawn.to_owned(), format!("{road}\ndecor = true")],
        [lawn.to_owned(), format!("{road}\nspin = 20")],
        [format!("{lawn}\n{lift}"), format!("{road}\n{lift}")],
        [format!("{ramp} = 12"), format!("{ramp} = 2")],
        [
            "[[terrain]]\ncell = 12\nheights = [[0, 0], [0, 0]]".to_owned(),
            road.to_owned(),
        ],
    ] {
        let wide = format!("{wide}\ncolor = 'a'");
        let narrow = format!("{narrow}\ncolor = 'b'");
        let on_top = Tops::of(&scene(&[wide.clone(), narrow.clone()]));
        let beneath = Tops::of(&scene(&[narrow, wide]));
        let mut dice = Dice::new(1);
        for _ in 0..300 {
            let place = dice.within([5.9, 0.0, 5.9]);
            on_top.assert_shows(place, if place.x.abs() < 1.0 { BLUE } else { RED });
            beneath.assert_shows(place, RED);
        }
    }
}

#[test]
fn the_covered_face_is_still_there_for_when_the_cutaway_fades_its_cover() {
    let tops = Tops::of(&scene(&[
        "[[box]]\nat = [0, -1, 0]\nsize = [12, 1, 12]\ncolor = 'a'".into(),
        "[[cylinder]]\nat = [0, -0.5, 0]\nradius = 2\nheight = 0.5\ncolor = 'b'".into(),
    ]));
    let layers = tops.at(Vector::new(0.3, 0.0, 0.7));
    assert!(
        matches!(layers[..], [(_, BLUE), (under, RED)] if under > -0.02),
        "{layers:?}"
    );
}
