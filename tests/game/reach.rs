//! One rule decides whether coins, checkpoints, the goal and splits are reached.

use surefoot::collision::{Point, heading};
use surefoot::game::Progress;
use surefoot::play::Record;

use crate::support::scene::Scene;

/// A coin, a checkpoint and the goal, all `distance` ahead and each in range from 0.8 m before it.
fn things_at(distance: f64) -> Scene {
    let place = format!("at = [0, 0, {}]; radius = 0.9", -distance);
    Scene::floor()
        .with("coin", &format!("at = [0, 0.8, {}]", -distance))
        .with("checkpoint", &place)
        .goal(&place)
}

/// Which of the three a run straight ahead reaches.
fn reached(scene: Scene) -> [bool; 3] {
    let run = scene.walk(0.0, 9.0).run();
    let Progress {
        checkpoint,
        finished,
        ..
    } = run.last().progress;
    let has_coin = run.last().progress.has_coin(0);
    [has_coin, checkpoint.is_some(), finished.is_some()]
}

fn behind_a_wall(scene: Scene) -> Scene {
    scene.block([-9.0, 0.0, -4.0], [9.0, 5.0, -4.05])
}

#[test]
fn nothing_is_reached_through_a_wall_whatever_it_stands_in() {
    let rug = |scene: Scene| scene.block([-1.0, 0.0, -4.1], [1.0, 0.02, -6.0]);
    let plinth = |scene: Scene| scene.block([-0.3, 0.0, -4.05], [0.3, 2.5, -4.6]);
    let shelf = |scene: Scene| scene.block([-1.0, 1.2, -4.1], [1.0, 1.3, -6.0]);
    let surroundings: [&dyn Fn(Scene) -> Scene; 4] = [&|scene| scene, &rug, &plinth, &shelf];
    for (index, surround) in surroundings.into_iter().enumerate() {
        let open = surround(things_at(4.3));
        assert_eq!(reached(open.clone()), [true; 3], "{index}");
        assert_eq!(reached(behind_a_wall(open)), [false; 3], "{index}");
    }
}

#[test]
fn a_plinth_of_several_pieces_does_not_hide_what_is_in_it() {
    let niche = "{ from = [0.2, 0.3, -3.8], to = [0.5, 0.6, -4.1] }";
    let plinth = format!("at = [0, 0, -4.3]; size = [1, 3, 0.7]; holes = [{niche}]");
    assert_eq!(reached(things_at(4.3).with("box", &plinth)), [true; 3]);
}

#[test]
fn a_coin_is_not_taken_through_a_floor_but_one_that_lies_on_it_is() {
    let coins = |height: f64| {
        let deck = Scene::empty().block([-3.0, -0.05, 3.0], [3.0, 0.0, -9.0]);
        let scene = deck.with("coin", &format!("at = [0, {height}, -3]"));
        scene
            .hold(1.0, heading(0.0), false)
            .run()
            .last()
            .progress
            .coins()
    };
    assert_eq!([coins(-0.2), coins(0.0)], [0, 1]);
}

#[test]
fn a_split_is_taken_where_the_record_reached_the_flag_and_not_behind_a_wall() {
    let flag = "at = [0, 0, -5]; radius = 2.5";
    let level = behind_a_wall(Scene::floor().with("checkpoint", flag)).level();
    // One second on the near side of the wall, and then one on the far side.
    let mut path = vec![Record::sample(Point::new(0.0, 0.0, -3.5)); 20];
    path.extend([Record::sample(Point::new(0.0, 0.0, -5.0)); 20]);
    let record = Record {
        path,
        ..Record::default()
    };
    let time = record.time_at(&level, &level.checkpoints[0]).unwrap();
    assert!((0.95..=1.0).contains(&time), "{time}");
}
