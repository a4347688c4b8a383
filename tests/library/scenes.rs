//! Small worlds and controllers that the tests share.

use surefoot::{Body, Controller, Input, Motion, Report, Settings, Solid, Vector, World};

pub const TICK: f64 = 1.0 / 60.0;

pub fn block(from: [f64; 3], to: [f64; 3]) -> Solid {
    Solid::cuboid(from, to).unwrap()
}

/// A floor, which is solid 0, and `others`.
pub fn floor_and(others: impl IntoIterator<Item = Solid>) -> World {
    World::new(
        [block([-90.0, -1.0, -90.0], [90.0, 0.0, 90.0])]
            .into_iter()
            .chain(others),
    )
}

/// A slab of 5 cm over the origin, with its underside at `height`.
pub fn roof(height: f64) -> Solid {
    block([-9.0, height, -9.0], [9.0, height + 0.05, 9.0])
}

/// A deck 1 m high that goes along X at 3 m/s.
pub fn ferry() -> Solid {
    let motion = Motion::shuttle(Vector::x() * 60.0, 20.0);
    block([-9.0, 0.0, -9.0], [9.0, 1.0, 9.0])
        .moving(motion)
        .unwrap()
}

pub fn sized(radius: f64, height: f64) -> Controller {
    let mut settings = Settings::default();
    settings.radius = radius;
    settings.height = height;
    Controller::new(settings).unwrap()
}

pub fn usual() -> Controller {
    sized(0.35, 1.8)
}

pub fn rest(controller: &Controller, world: &World, body: &mut Body) -> Report {
    controller
        .step(world, body, Input::new(TICK, [0.0; 3], 25.0))
        .unwrap()
}

pub fn standing(world: &World) -> Body {
    let mut body = Body::new([0.0, 0.0, 0.0]);
    assert!(rest(&usual(), world, &mut body).ground.is_some());
    body
}
