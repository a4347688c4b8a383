//! Extreme speeds, distances from the origin and starting places.

use surefoot::Point;
use surefoot::controller::Kind;
use surefoot::nalgebra::Vector3;

use crate::support::scene::Scene;

#[test]
fn a_thin_wall_and_a_thin_floor_stop_a_body_at_a_hundred_metres_a_second() {
    Scene::every_rate(|scene| {
        let wall = scene
            .clone()
            .speed(100.0)
            .kerb(20.0, 20.002, 5.0)
            .walk(20.0, 50.0);
        let fall = scene
            .without_floor()
            .block([-5.0, -0.002, -5.0], [5.0, 0.0, 5.0])
            .spawn([0.0, 220.0, 0.0])
            .rest(5.0);
        for kind in Kind::ALL {
            wall.run_with(kind).expect("stopped at the wall", |run| {
                (run.end().z + 19.64).abs() < 0.001
            });
            fall.run_with(kind)
                .expect("on the floor", |run| (run.end().y - 0.01).abs() < 0.001);
        }
    });
}

#[test]
fn five_kilometres_out_a_walk_is_the_same_as_at_the_origin() {
    Scene::every_way(|scene| {
        let run = |[x, y, z]: [f64; 3]| {
            let stairs = format!(
                "at = [{x}, {y}, {}]; yaw = 20; width = 9; steps = 6; rise = 0.3; run = 0.3; landing = 5",
                z - 1.0
            );
            let floor = scene.clone().without_floor().block(
                [x - 1000.0, y - 1.0, z - 1000.0],
                [x + 1000.0, y, z + 1000.0],
            );
            floor
                .with("stairs", &stairs)
                .spawn([x, y, z])
                .walk(0.0, 4.0)
                .walk(180.0, 4.0)
                .run()
        };
        let near = run([0.0; 3]);
        let far = run([5000.0, 300.0, -5000.0]);
        far.stays_grounded().keeps_pace_and_heading();
        let offset = Vector3::new(5000.0, 300.0, -5000.0);
        far.expect("the same path", |far| {
            far.feet()
                .zip(near.feet())
                .all(|(far, near)| (far - near - offset).norm() < 1e-4)
        });
    });
}

#[test]
fn a_buried_body_leaves_by_the_shortest_way() {
    Scene::every_rate(|scene| {
        let ends_at = |scene: Scene, at: [f64; 3]| {
            scene
                .rest(0.2)
                .run()
                .expect(&format!("at {at:?}"), |run| {
                    (run.end() - Point::from(at)).norm() < 0.002
                })
                .rests_for(0.2);
        };
        ends_at(scene.clone().spawn([0.0, -0.2, 0.0]), [0.0, 0.01, 0.0]);
        ends_at(scene.clone().kerb(0.1, 4.0, 5.0), [0.0, 0.01, 0.26]);
        if !scene.mesh {
            ends_at(scene.clone().spawn([0.0, -0.9, 0.0]), [0.0, 0.01, 0.0]);
            ends_at(scene.clone().kerb(-1.0, 4.0, 5.0), [0.0, 0.01, 1.36]);
            ends_at(
                scene
                    .clone()
                    .kerb(-3.0, 3.0, 1.0)
                    .block([-3.0, 1.0, -3.0], [3.0, 2.0, 3.0]),
                [0.0, 2.01, 0.0],
            );
            // Down is the shortest way out of the box alone, but the floor is there.
            ends_at(
                scene.block([-9.0, 0.0, -9.0], [9.0, 2.5, 9.0]),
                [0.0, 2.51, 0.0],
            );
        }
    });
}

#[test]
fn a_body_in_a_slot_as_wide_as_itself_stays_there_and_can_walk_out() {
    Scene::every_rate(|scene| {
        let slot = scene
            .block([-2.0, 0.0, -2.0], [-0.352, 3.0, 2.0])
            .block([0.352, 0.0, -2.0], [2.0, 3.0, 2.0]);
        slot.walk(0.0, 1.5)
            .run()
            .stays_grounded()
            .keeps_pace_and_heading()
            .expect("between the walls", |run| run.end().x.abs() < 0.002);
    });
}
