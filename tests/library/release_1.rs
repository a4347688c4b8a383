//! A program that names everything in the public API of release 1. It must go on compiling and passing as it is.

use std::collections::HashSet;
use std::error::Error;
use std::fmt::Debug;

use surefoot::nalgebra::{Isometry3, Point3, UnitVector3, Vector3};
use surefoot::{
    Body, Contact, Controller, Footing, Input, InvalidValue, Motion, Report, Settings, ShapeError,
    Solid, SolidId, Support, World,
};

fn is_plain<
    T: Copy + Debug + PartialEq + Send + Sync + Unpin + std::panic::UnwindSafe + 'static,
>() {
}
fn is_shared<T: Clone + Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + 'static>() {}
fn is_error<T: Error>() {}

/// A floor, a ramp, a sheet of two triangles, a ferry and a turntable.
fn world() -> Result<World, ShapeError> {
    let floor = Solid::cuboid([-20.0, -1.0, -20.0], Point3::new(20.0, 0.0, 20.0))?;
    let wedge = [
        [2.0, 0.0, -1.0],
        [2.0, 0.0, 1.0],
        [3.0, 0.0, -1.0],
        [3.0, 0.0, 1.0],
        [3.0, 3.0, -1.0],
        [3.0, 3.0, 1.0],
    ];
    let ramp = Solid::hull(&wedge.map(Point3::from))?;
    let corners = [
        [-4.0, 0.2, -1.0],
        [-4.0, 0.2, 1.0],
        [-2.0, 0.2, 1.0],
        [-2.0, 0.2, -1.0],
    ];
    let sheet = Solid::mesh(&corners.map(Point3::from), &[[0, 1, 2], [0, 2, 3]])?;
    let mut shuttle = Motion::shuttle(Vector3::new(4.0, 0.0, 0.0), 2.0);
    shuttle.pause = 0.5;
    shuttle.phase = 0.0;
    let ferry = Solid::cuboid([-1.0, 0.0, 5.0], [1.0, 1.0, 7.0])?.moving(shuttle)?;
    let spin = Motion::turntable(Point3::new(0.0, 0.0, -6.0), 90.0);
    let turntable = Solid::cuboid([-2.0, 0.0, -8.0], [2.0, 1.0, -4.0])?.moving(spin)?;
    Ok(World::new([floor, ramp, sheet, ferry, turntable]))
}

/// The reports of one second.
fn run(world: &World, body: &mut Body, walk: [f64; 3]) -> Result<Vec<Report>, InvalidValue> {
    let controller: Controller = Controller::new(Settings::default())?;
    let tick = |count: u32| {
        let mut input = Input::new(1.0 / 60.0, walk, 25.0);
        input.time = f64::from(count) * input.seconds;
        controller.step(world, body, input)
    };
    (0..60).map(tick).collect()
}

#[test]
fn its_types_have_the_traits_that_they_had() {
    is_plain::<(
        Contact,
        Footing,
        Input,
        InvalidValue,
        Motion,
        Settings,
        ShapeError,
        SolidId,
        Support,
    )>();
    is_shared::<(Body, Controller, Report, Solid, World)>();
    is_error::<InvalidValue>();
    is_error::<ShapeError>();
    let controller = Controller::new(Settings::default()).unwrap();
    let _copies = [controller, controller];
    assert!(Report::default().ground.is_none());
}

#[test]
fn it_walks_bumps_slides_and_jumps() -> Result<(), Box<dyn Error>> {
    let world = world()?;
    let mut body = Body::new([0.0, 0.0, 0.0]);
    let reports = run(&world, &mut body, [-3.0, 0.0, 0.0])?;
    let support: Support = reports[59].ground.ok_or("no ground")?;
    let Contact {
        solid,
        point,
        normal,
        ..
    } = support.contact;
    let (_, face): (Point3<f64>, UnitVector3<f64>) = (point, support.face);
    assert_eq!(
        (solid.index(), normal, face),
        (2, Vector3::y_axis(), Vector3::y_axis())
    );
    assert_eq!(body.footing(), Footing::Grounded(support));
    assert_eq!(HashSet::from([solid, solid]).len(), 1);
    assert!((reports.iter().map(|report| report.stepped).sum::<f64>() - 0.2).abs() < 1e-6);
    assert!((body.velocity() - Vector3::new(-3.0, 0.0, 0.0)).norm() < 1e-6);

    let reports = run(&world, &mut body, [7.0, 0.0, 0.0])?;
    let hits: &[Contact] = reports[59].hits();
    assert_eq!(hits[0].solid.index(), 1);

    let controller = Controller::new(Settings::default())?;
    let mut input = Input::new(0.01, Vector3::zeros(), 0.0);
    (input.walk, input.gravity, input.jump) = (Vector3::zeros(), 25.0, Some(8.0));
    controller.step(&world, &mut body, input)?;
    assert!(body.is_jumping() && !body.is_grounded() && body.footing() == Footing::Airborne);
    body.forget_world();
    let landed: Option<f64> = run(&world, &mut body, [0.0; 3])?
        .iter()
        .find_map(|report| report.landed);
    assert!(landed.is_some_and(|speed| (speed - 8.0).abs() < 0.5));

    let mut slider = Body::new(Point3::new(2.4, 2.0, 0.0));
    controller.step(&world, &mut slider, Input::new(0.1, [0.0; 3], 25.0))?;
    assert!(matches!(slider.footing(), Footing::Sliding(normal) if normal.x < -0.9));
    Ok(())
}

#[test]
fn it_rides() -> Result<(), Box<dyn Error>> {
    let world = world()?;
    let reports = run(&world, &mut Body::new([0.0, 1.0, 6.0]), [0.0; 3])?;
    let carried: Vector3<f64> = reports.iter().map(|report| report.carried).sum();
    assert!((carried.x - 2.0).abs() < 1e-6 && !reports[59].crushed);

    let ferry: SolidId = reports[0].ground.ok_or("no ground")?.contact.solid;
    let motion: &Motion = world.motion(ferry).ok_or("no motion")?;
    let pose: Isometry3<f64> = motion.pose(1.0);
    assert_eq!(pose.translation.vector, motion.by / motion.seconds);
    assert_eq!((motion.spin, motion.pivot), (0.0, Point3::origin()));

    let reports = run(&world, &mut Body::new([1.0, 1.0, -6.0]), [0.0; 3])?;
    assert!((reports.iter().map(|report| report.turned).sum::<f64>() - 90.0).abs() < 1e-6);
    Ok(())
}

#[test]
fn it_gets_its_errors() {
    let mut settings = Settings::default();
    let Settings {
        radius,
        height,
        max_slope,
        max_step,
        min_move,
        ..
    } = settings;
    assert_eq!(
        [radius, height, max_slope, max_step, min_move],
        [0.35, 1.8, 45.0, 0.4, 0.0]
    );
    settings.max_step = -1.0;
    let InvalidValue {
        name,
        value,
        min,
        max,
        ..
    } = Controller::new(settings).unwrap_err();
    assert_eq!((name, value, min, max), ("max_step", -1.0, 0.0, 10.0));

    let block = || Solid::cuboid([0.0; 3], [1.0; 3]).unwrap();
    let errors = [
        Solid::cuboid([f64::NAN; 3], [1.0; 3]),
        Solid::hull(&[]),
        Solid::mesh(&[], &[[7, 8, 9]]),
        block().moving(Motion::shuttle(Vector3::x(), 0.0)),
    ];
    let expected = [
        ShapeError::OutOfRange,
        ShapeError::Flat,
        ShapeError::NoSuchVertex(7),
        ShapeError::BadMotion,
    ];
    assert_eq!(errors.map(Result::unwrap_err), expected);
}
