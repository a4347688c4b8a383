//! A program that names everything that release 2 added to the public API. It must go on compiling and passing as it is.

use std::error::Error;
use std::fmt::Debug;

use surefoot::{
    Body, CastHit, Controller, Direction, Input, InvalidValue, Point, Settings, Solid, SolidId,
    Vector, World,
};

fn is_plain<T: Copy + Debug + PartialEq + Send + Sync + Unpin + 'static>() {}

#[test]
fn it_casts_fits_launches_and_moves() -> Result<(), Box<dyn Error>> {
    is_plain::<(CastHit, Point, Vector, Direction)>();
    let world = World::new([Solid::cuboid([-9.0, -1.0, -9.0], [9.0, 0.0, 9.0])?]);
    let down = Vector::new(0.0, -5.0, 0.0);
    let ray: Option<CastHit> = world.cast_ray([0.0, 2.0, 0.0], down, 0.0);
    let CastHit {
        solid,
        distance,
        point,
        normal,
        ..
    } = ray.ok_or("no hit")?;
    let _types: (SolidId, f64, Point, Direction) = (solid, distance, point, normal);
    assert!((distance - 2.0).abs() < 1e-6 && normal.y == 1.0);
    let ball = world.cast_ball(Point::new(0.0, 2.0, 0.0), 0.5, [0.0, -5.0, 0.0], 0.0);
    assert!((ball.ok_or("no hit")?.distance - 1.5).abs() < 1e-4);

    let controller = Controller::new(Settings::default())?;
    assert!(controller.fits(&world, [0.0, 0.0, 0.0], 0.0));
    assert!(!controller.fits(&world, Point::new(0.0, -0.1, 0.0), 0.0));
    let mut body = Body::new([0.0, 0.0, 0.0]);
    let launched: Result<(), InvalidValue> = body.launch([3.0, 5.0, 0.0]);
    launched?;
    body.move_to([1.0, 1.0, 0.0]);
    body.forget_world();
    controller.step(&world, &mut body, Input::new(0.1, [0.0, 0.0, 2.0], 0.0))?;
    let walk: Vector = body.walk_velocity();
    assert_eq!(walk, Vector::new(0.0, 0.0, 2.0));
    assert!((body.feet() - Point::new(1.3, 1.5, 0.2)).norm() < 1e-9);
    Ok(())
}
