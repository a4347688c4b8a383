//! A hot reload keeps the player where they were.

use surefoot::collision::{Point, ROUNDING, SKIN, flat};
use surefoot::controller::Kind;
use surefoot::game::{GameState, PlayerInput, Timeline};
use surefoot::level::Level;

use crate::support::scene::level;

struct Author {
    level: Level,
    timeline: Timeline,
}

impl Author {
    fn new(text: &str) -> Self {
        let level = level(text);
        let timeline = Timeline::new(GameState::new(&level, Kind::Corrected, 60));
        let mut author = Self { level, timeline };
        author.play(90, PlayerInput::default());
        author
    }

    fn play(&mut self, ticks: u32, command: PlayerInput) {
        for _ in 0..ticks {
            self.timeline.step(&self.level, command, None);
        }
    }

    /// Saves `text`, and waits for two seconds.
    fn edit(&mut self, text: &str) {
        let new = level(text);
        self.timeline.reload(&self.level, &new);
        self.level = new;
        self.play(120, PlayerInput::default());
    }

    fn game(&self) -> &GameState {
        &self.timeline.now().player
    }

    fn feet(&self) -> Point {
        self.game().body.feet()
    }
}

fn flight(spawn: &str, rise: f64) -> String {
    format!(
        "spawn = {{ at = [{spawn}] }}
        box = [{{ from = [-9, -1, 9], to = [9, 0, -9] }}]
        stairs = [{{ at = [0, 0, 0], width = 2, steps = 12, rise = {rise}, run = 0.4, landing = 2 }}]"
    )
}

#[test]
fn a_flight_is_raised_and_lowered_under_a_body_on_every_tread_and_at_both_sides() {
    for x in [-0.95, -0.7, 0.0, 0.7, 0.95] {
        for quarter in 0..56 {
            let spawn = format!("{x}, 4, {}", -0.05 - 0.1 * f64::from(quarter));
            let mut author = Author::new(&flight(&spawn, 0.25));
            let start = author.feet();
            for rise in [0.3, 0.38, 0.1, 0.2, 0.25] {
                author.edit(&flight(&spawn, rise));
                let feet = author.feet();
                let case = format!("from {spawn} with {rise}: {start} to {feet}");
                assert!(flat(feet - start).norm() < SKIN + ROUNDING, "{case}");
                assert!((feet.y - start.y * rise / 0.25).abs() < 0.1, "{case}");
                assert!(author.game().body.is_grounded(), "{case}");
            }
            assert!((author.feet() - start).norm() < 1e-4);
        }
    }
}

fn floor(half_width: f64) -> String {
    format!(
        "spawn = {{ at = [0, 0, 0] }}\nbox = [{{ from = [-9, -1, 9], to = [{half_width}, 0, -9] }}]"
    )
}

const RIGHT: PlayerInput = PlayerInput {
    x: 1.0,
    z: 0.0,
    jump: false,
};

#[test]
fn a_number_that_was_wrong_for_a_moment_costs_nothing() {
    let mut author = Author::new(&floor(12.0));
    author.play(50, RIGHT);
    author.play(30, PlayerInput::default());
    let start = author.feet();
    author.edit(&floor(1.0));
    assert_eq!(author.game().progress.falls, 1);
    author.edit(&floor(15.0));
    assert!((author.feet() - start).norm() < 1e-6);
    assert_eq!(author.game().progress.falls, 0);
}

#[test]
fn once_the_player_moves_an_edit_starts_from_the_new_place() {
    let mut author = Author::new(&floor(12.0));
    author.edit(&floor(13.0));
    author.play(50, RIGHT);
    author.play(30, PlayerInput::default());
    let moved_to = author.feet();
    author.edit(&floor(14.0));
    assert!(moved_to.x > 5.0 && (author.feet() - moved_to).norm() < 1e-6);
}

#[test]
fn under_a_lowered_ceiling_the_body_goes_aside() {
    let mut author = Author::new(&floor(12.0));
    let beam = "}, { at = [0.2, 1.5, 0], size = [0.6, 0.3, 6] }]";
    author.edit(&floor(12.0).replace("}]", beam));
    assert!(author.feet().x < -0.3 && author.feet().y < 0.02);
}
