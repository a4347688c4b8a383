//! The public API, as another game would use it.

use std::fmt::Debug;
use std::panic::{RefUnwindSafe, UnwindSafe};

use surefoot::nalgebra::{Point3, Vector3};
use surefoot::{
    Body, CastHit, Contact, Controller, Footing, Input, InvalidValue, Motion, Observer, Probe,
    Report, Settings, ShapeError, Solid, SolidId, Support, World,
};

use crate::dice::Dice;
use crate::random_worlds;

/// A floor, a step of 0.3 m from x = 1, and a wall from x = 3.
fn yard() -> World {
    let boxes = [
        ([-9.0, -1.0, -9.0], 0.0),
        ([1.0, 0.0, -9.0], 0.3),
        ([3.0, 0.0, -9.0], 5.0),
    ];
    World::new(boxes.map(|(corner, top)| Solid::cuboid(corner, [9.0, top, 9.0]).unwrap()))
}

fn step(world: &World, body: &mut Body, walk: [f64; 3]) -> Report {
    Controller::new(Settings::default())
        .unwrap()
        .step(world, body, Input::new(1.0 / 60.0, walk, 25.0))
        .unwrap()
}

#[test]
fn a_report_says_what_was_stood_on_what_was_hit_and_how_far_the_body_stepped() {
    let world = yard();
    let mut body = Body::new([0.0, 0.0, 0.0]);
    let reports: Vec<Report> = (0..60)
        .map(|_| step(&world, &mut body, [5.0, 0.0, 0.0]))
        .collect();
    let first = &reports[0];
    let last = &reports[59];
    assert_eq!(
        [first, last].map(|report| report.ground.unwrap().contact.solid.index()),
        [0, 1]
    );
    assert!(first.hits().is_empty());
    assert_eq!(
        last.hits()
            .iter()
            .map(|hit| (hit.solid.index(), *hit.normal))
            .collect::<Vec<_>>(),
        [(2, -Vector3::x())]
    );
    assert!((reports.iter().map(|report| report.stepped).sum::<f64>() - 0.3).abs() < 1e-6);
}

/// Each point of a path, with the number of solids that had been touched by then.
#[derive(Default)]
struct Path(Vec<(Point3<f64>, usize)>);

impl Observer for Path {
    fn moved_to(&mut self, feet: Point3<f64>, touched: &[SolidId]) {
        self.0.push((feet, touched.len()));
    }
}

#[test]
fn an_observer_is_told_the_path_of_a_tick_and_changes_nothing() {
    let world = yard();
    let controller = Controller::new(Settings::default()).unwrap();
    let input = Input::new(1.0, [5.0, 0.0, 0.0], 25.0);
    let mut body = Body::new([0.0; 3]);
    let mut unobserved = body.clone();
    let mut path = Path::default();
    controller
        .step_observed(&world, &mut body, input, &mut path)
        .unwrap();
    controller.step(&world, &mut unobserved, input).unwrap();
    assert_eq!(body.feet(), unobserved.feet());

    assert_eq!(path.0.last(), Some(&(body.feet(), 3)));
    for (feet, touched) in path.0 {
        // The step is first touched at x = 0.64, and the wall at x = 2.64.
        let expected = 1 + usize::from(feet.x > 0.64) + usize::from(feet.x > 2.63);
        assert_eq!(touched, expected, "at {feet}");
    }
}

#[test]
fn the_probes_say_why_the_ground_was_lost() {
    let ledge = World::new([Solid::cuboid([-1.0; 3], [1.0, 0.0, 1.0]).unwrap()]);
    let controller = Controller::new(Settings::default()).unwrap();
    let input = Input::new(0.5, [5.0, 0.0, 0.0], 25.0);
    let mut body = Body::new([0.0; 3]);
    let mut probes = Vec::new();
    controller
        .step_observed(&ledge, &mut body, input, &mut probes)
        .unwrap();
    let last_caption = probes.iter().rev().find_map(|probe| match probe {
        Probe::Decision(decision) => Some(decision.to_string()),
        _ => None,
    });
    assert_eq!(last_caption.unwrap(), "falling: ran off a ledge");
}

#[test]
fn a_landing_is_reported_once_with_its_speed() {
    let world = yard();
    let mut body = Body::new([0.0, 2.01, 0.0]);
    let landings: Vec<f64> = (0..60)
        .filter_map(|_| step(&world, &mut body, [0.0; 3]).landed)
        .collect();
    assert!(
        matches!(landings[..], [speed] if (speed - 10.0).abs() < 0.5),
        "{landings:?}"
    );
}

#[test]
fn a_body_can_be_taken_from_one_world_to_another() {
    let mut body = Body::new([2.0, 0.3, 0.0]);
    step(&yard(), &mut body, [0.0; 3]);
    assert!(
        step(&World::new([]), &mut body, [1.0, 0.0, 0.0])
            .ground
            .is_none()
    );
    assert!(step(&yard(), &mut body, [0.0; 3]).ground.is_some());
}

#[test]
fn bad_settings_are_errors_that_name_the_setting() {
    let error = |change: fn(&mut Settings)| {
        let mut settings = Settings::default();
        change(&mut settings);
        Controller::new(settings).unwrap_err().to_string()
    };
    assert_eq!(
        error(|it| it.radius = 0.0),
        "radius must be from 0.05 to 10, not 0"
    );
    assert_eq!(
        error(|it| it.height = 0.5),
        "height must be from 0.7 to 50, not 0.5"
    );
    assert_eq!(
        error(|it| it.max_slope = 90.0),
        "max_slope must be from 0 to 89, not 90"
    );
    assert_eq!(
        error(|it| it.max_step = f64::NAN),
        "max_step must be from 0 to 10, not NaN"
    );
}

#[test]
fn bad_input_is_an_error_and_leaves_the_body_alone() {
    let controller = Controller::new(Settings::default()).unwrap();
    let mut body = Body::new([0.0, 1.0, 0.0]);
    for input in [
        Input::new(-1.0, [0.0; 3], 9.0),
        Input::new(0.1, [f64::NAN; 3], 9.0),
        Input::new(0.1, [0.0; 3], f64::INFINITY),
    ] {
        assert!(controller.step(&yard(), &mut body, input).is_err());
        assert_eq!(body.feet(), Point3::new(0.0, 1.0, 0.0));
    }
    assert!(
        controller
            .step(
                &yard(),
                &mut Body::new([f64::NAN; 3]),
                Input::new(0.1, [0.0; 3], 9.0)
            )
            .is_err()
    );
}

#[test]
fn bad_shapes_are_errors() {
    let square = [
        [0.0, 0.0, 0.0],
        [1.0, 0.0, 0.0],
        [1.0, 0.0, 1.0],
        [0.0, 0.0, 1.0],
    ]
    .map(Point3::from);
    assert_eq!(Solid::hull(&square).unwrap_err(), ShapeError::Flat);
    assert_eq!(Solid::hull(&[]).unwrap_err(), ShapeError::Flat);
    assert_eq!(
        Solid::cuboid([0.0; 3], [1.0, 0.0, 1.0]).unwrap_err(),
        ShapeError::Flat
    );
    assert_eq!(
        Solid::cuboid([0.0; 3], [f64::NAN; 3]).unwrap_err(),
        ShapeError::OutOfRange
    );
    assert_eq!(
        Solid::mesh(&square, &[[0, 1, 4]]).unwrap_err(),
        ShapeError::NoSuchVertex(4)
    );
    let lift = Solid::cuboid([0.0; 3], [1.0; 3])
        .unwrap()
        .moving(Motion::shuttle(Vector3::y(), 0.0));
    assert_eq!(lift.unwrap_err(), ShapeError::BadMotion);
}

#[test]
fn a_tick_allocates_nothing() {
    for seed in 0..10 {
        let mut dice = Dice::new(seed);
        let world = random_worlds::world(&random_worlds::yard(&mut dice, Point3::origin(), true));
        let mut body = Body::new([0.0; 3]);
        let controller = Controller::new(Settings::default()).unwrap();
        let walks: Vec<_> = (0..40).map(|_| dice.heading() * 7.0).collect();
        let counted = allocation_counter::measure(|| {
            for tick in 0..2000 {
                let mut input = Input::new(1.0 / 60.0, walks[tick / 50], 25.0);
                input.time = tick as f64 / 60.0;
                input.jump = (tick % 130 == 0).then_some(8.0);
                controller.step(&world, &mut body, input).unwrap();
            }
        });
        assert_eq!(counted.count_total, 0, "seed {seed}");
    }
    assert_eq!(
        allocation_counter::measure(|| drop(std::hint::black_box(vec![1]))).count_total,
        1
    );
}

#[test]
fn the_public_types_can_be_copied_compared_and_shared_between_threads() {
    fn is_plain<T: Copy + Debug + PartialEq + Send + Sync + UnwindSafe + 'static>() {}
    fn is_shared<T: Clone + Debug + Send + Sync + RefUnwindSafe + 'static>() {}
    fn is_error<T: std::error::Error>() {}
    is_plain::<(
        CastHit,
        Contact,
        Footing,
        Input,
        Motion,
        Settings,
        SolidId,
        Support,
    )>();
    is_plain::<(InvalidValue, ShapeError)>();
    is_shared::<(Body, Controller, Report, Solid, World)>();
    is_error::<InvalidValue>();
    is_error::<ShapeError>();
}

#[test]
fn the_default_settings_are_those_of_the_manual() {
    let settings = Settings::default();
    assert_eq!([settings.radius, settings.height], [0.35, 1.8]);
    assert_eq!([settings.max_slope, settings.max_step], [45.0, 0.4]);
    assert_eq!(settings.min_move, 0.0);
}

#[test]
fn a_report_says_how_far_the_ground_carried_and_turned_the_body() {
    let ride = |motion: Motion| {
        let deck = Solid::cuboid([-3.0, -1.0, -3.0], [3.0, 0.0, 3.0]).unwrap();
        let world = World::new([deck.moving(motion).unwrap()]);
        let controller = Controller::new(Settings::default()).unwrap();
        let mut body = Body::new([1.0, 0.0, 0.0]);
        let mut carried = Vector3::zeros();
        let mut turned = 0.0;
        for tick in 0..60 {
            let mut input = Input::new(1.0 / 60.0, [0.0; 3], 25.0);
            input.time = f64::from(tick) / 60.0;
            let report = controller.step(&world, &mut body, input).unwrap();
            carried += report.carried;
            turned += report.turned;
        }
        (carried, turned)
    };
    let (carried, turned) = ride(Motion::shuttle(Vector3::new(4.0, 0.0, 0.0), 2.0));
    assert!((carried.x - 2.0).abs() < 1e-6 && turned == 0.0);
    let (_, turned) = ride(Motion::turntable(Point3::origin(), 90.0));
    assert!((turned - 90.0).abs() < 1e-6);
}
