//! A trigger that opens a door, and a platform on a path of the game's own: `cargo run --example door`.

use std::error::Error;

use surefoot::{Body, Controller, Input, Point, Settings, Solid, World};

const TICK: f64 = 1.0 / 60.0;

/// The platform waits beyond the door, and then swings out on a quarter circle. Returns its place and its yaw.
fn path(time: f64) -> (Point, f64) {
    let degrees = ((time - 3.0) * 45.0).clamp(0.0, 90.0);
    let (sin, cos) = degrees.to_radians().sin_cos();
    (Point::new(8.0 + 6.0 * sin, 0.0, 6.0 * cos - 6.0), degrees)
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut world = World::new([
        Solid::cuboid([-2.0, -1.0, -2.0], [6.0, 0.0, 2.0])?,
        Solid::cuboid([4.0, 0.0, -2.0], [4.2, 3.0, 2.0])?,
        Solid::cuboid([3.0, 0.0, -2.0], [4.0, 2.0, 2.0])?,
        // What the game moves is built around the origin.
        Solid::cuboid([-2.0, -0.3, -2.0], [2.0, 0.0, 2.0])?,
    ]);
    let [door, trigger, platform] = [1, 2, 3].map(|index| world.solid(index).unwrap());
    world.set_enabled(trigger, false);
    world.move_solid(platform, path(0.0).0, 0.0, 0.0..0.0)?;

    let controller = Controller::new(Settings::default())?;
    let mut body = Body::new([0.0, 0.0, 0.0]);
    let mut seconds_at_trigger = 0.0;
    let mut has_met_door = false;
    for tick in 0..360 {
        let time = f64::from(tick) * TICK;
        let (place, yaw) = path(time + TICK);
        world.move_solid(platform, place, yaw, time..time + TICK)?;

        let speed = if body.feet().x < 8.0 { 4.0 } else { 0.0 };
        let mut input = Input::new(TICK, [speed, 0.0, 0.0], 25.0);
        input.time = time;
        let report = controller.step(&world, &mut body, input)?;
        has_met_door |= report.touched().contains(&door);

        if controller
            .overlaps(&world, body.feet(), time + TICK)
            .contains(&trigger)
        {
            seconds_at_trigger += TICK;
        }
        world.set_enabled(door, seconds_at_trigger < 0.5);
    }
    println!(
        "The body waited at the door, and rode to {:.2}.",
        body.feet()
    );
    assert!(has_met_door && (body.feet() - Point::new(14.0, 0.0, -6.0)).norm() < 0.1);
    Ok(())
}

#[test]
fn the_door_opens_and_the_platform_carries() -> Result<(), Box<dyn Error>> {
    main()
}
