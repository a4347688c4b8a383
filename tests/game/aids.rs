//! Ghosts, probes, rewinding and recordings never change what the player does.

use std::fs::File;

use surefoot::controller::{Decision, Kind, Probe, Purpose};
use surefoot::game::{
    Command, Fix, GameState, PlayerInput, Recording, TRACE_COLUMNS, Timeline, Trace, write_row,
};
use surefoot::level::{Level, LevelOrigin, TUNABLES};

use crate::support::dice::Dice;
use crate::support::files::Folder;

const FORWARD: PlayerInput = PlayerInput {
    x: 0.0,
    z: -1.0,
    jump: false,
};

fn lab() -> Level {
    LevelOrigin::BuiltIn(0).load().unwrap()
}

fn row(game: &GameState) -> String {
    let mut row = Vec::new();
    write_row(&mut row, game, None).unwrap();
    String::from_utf8(row).unwrap()
}

fn wandering(seed: u64, ticks: usize) -> Vec<PlayerInput> {
    let mut dice = Dice::new(seed);
    let hold = |_| {
        let way = dice.heading();
        vec![
            PlayerInput {
                x: way.x,
                z: way.z,
                jump: dice.chance(0.3)
            };
            dice.pick(&[1, 7, 45])
        ]
    };
    (0..).flat_map(hold).take(ticks).collect()
}

#[test]
fn a_ghosts_trace_is_that_controllers_own() {
    let level = lab();
    let folder = Folder::new();
    folder.write("s", "60 0 -1\n50 0 0\n40 0.3 1 jump");
    let commands = [
        vec![FORWARD; 60],
        vec![PlayerInput::default(); 50],
        vec![
            PlayerInput {
                x: 0.3,
                z: 1.0,
                jump: true
            };
            40
        ],
    ]
    .concat();
    for kind in [Kind::Naive, Kind::Raycast] {
        let mut timeline = Timeline::new(GameState::new(&level, Kind::Corrected, 60));
        timeline.set_ghosts(&level, true);
        let mut trace = format!("{TRACE_COLUMNS}\n{}", row(timeline.now().of(kind).unwrap()));
        for &command in &commands {
            timeline.step(&level, command, None);
            trace += &row(timeline.now().of(kind).unwrap());
        }
        assert_eq!(
            trace,
            folder
                .run(&[
                    "simulate",
                    "lab",
                    "--script",
                    "s",
                    "--controller",
                    kind.name()
                ])
                .out
        );
    }
}

#[test]
fn the_players_trace_is_the_same_with_ghosts_and_probes_on() {
    for (level, kind) in [
        (0, Kind::Naive),
        (0, Kind::Raycast),
        (0, Kind::Corrected),
        (1, Kind::Corrected),
    ] {
        let level = LevelOrigin::BuiltIn(level).load().unwrap();
        let mut plain = GameState::new(&level, kind, 60);
        let mut aided = Timeline::new(plain.clone());
        aided.set_ghosts(&level, true);
        for command in wandering(1, 3000) {
            plain.step(&level, command, None);
            aided.step(&level, command, Some(&mut Vec::new()));
            assert_eq!(row(&aided.now().player), row(&plain));
            assert!(
                aided
                    .now()
                    .ghosts
                    .iter()
                    .all(|ghost| (ghost.body.feet() - plain.body.feet()).norm() <= 14.0)
            );
        }
    }
}

#[test]
fn rewinding_ten_seconds_and_repeating_the_commands_gives_the_same_trace() {
    let level = lab();
    let commands = wandering(2, 1500);
    for kind in Kind::COMPARED {
        let mut timeline = Timeline::new(GameState::new(&level, kind, 60));
        let play = |timeline: &mut Timeline, commands: &[PlayerInput]| -> Vec<String> {
            commands
                .iter()
                .map(|&command| {
                    (
                        timeline.step(&level, command, None),
                        row(&timeline.now().player),
                    )
                        .1
                })
                .collect()
        };
        let first = play(&mut timeline, &commands);
        timeline.rewind(&level, 600);
        assert_eq!(play(&mut timeline, &commands[900..]), first[900..]);
    }
}

#[test]
fn a_recording_replays_to_its_trace_across_rewinds_switches_and_tuning() {
    let level = lab();
    let folder = Folder::new();
    let speed = TUNABLES.iter().find(|it| it.name == "speed").unwrap();
    let orders = [
        Command::Switch(Kind::Corrected),
        Command::Switch(Kind::Raycast),
        Command::Respawn,
        Command::Restart,
        Command::Set(speed, 6.1),
    ];
    let orders = [
        &orders[..],
        &[
            Command::Fix(Fix::StepUp, false),
            Command::Place([0.1, 5.0, -9.3].into()),
        ],
    ]
    .concat();
    for seed in 0..10 {
        let mut dice = Dice::new(seed);
        let mut timeline = Timeline::new(GameState::new(&level, Kind::Naive, 120));
        let mut recording = Recording::new(
            File::create(folder.path("recording")).unwrap(),
            &timeline.now().player,
        )
        .unwrap();
        let mut trace = Trace::new(
            File::create(folder.path("trace")).unwrap(),
            &timeline.now().player,
        )
        .unwrap();
        for command in wandering(seed, 6000) {
            if dice.chance(0.02) {
                let order = dice.pick(&orders);
                timeline.apply(&level, order);
                recording.command(order).unwrap();
            }
            if dice.chance(0.004) {
                timeline.rewind(&level, dice.pick(&[0, 1, 1, 20, 20, 20, 300, 9999]));
                recording.truncate(timeline.now().player.tick).unwrap();
                trace.truncate(timeline.now().player.tick).unwrap();
            }
            timeline.step(&level, command, None);
            recording.tick(command).unwrap();
            trace.add(&timeline.now().player).unwrap();
        }
        let unflushed = folder.simulate("lab", "recording");
        assert!(
            folder.read("trace").lines().count() - unflushed.lines().count() <= 60,
            "a killed game loses half a second at most"
        );
        recording.flush().unwrap();
        assert!(
            folder.simulate("lab", "recording") == folder.read("trace"),
            "seed {seed}"
        );
    }
}

/// The probes of a run from `x` toward the lab's stairs.
fn probes(kind: Kind, x: f64) -> Vec<Probe> {
    let level = lab();
    let mut probes = Vec::new();
    let mut game = GameState::new(&level, kind, 60);
    game.apply(&level, Command::Place([x, 0.0, -4.0].into()));
    (0..20).for_each(|_| _ = game.step(&level, FORWARD, Some(&mut probes)));
    probes
}

#[test]
fn each_controller_reports_what_it_asked_and_decided() {
    let says = |kind, x, text: &str| {
        probes(kind, x)
            .iter()
            .any(|probe| matches!(probe, Probe::Decision(it) if Decision::to_string(it) == text))
    };
    assert!(says(
        Kind::Corrected,
        24.0,
        "step refused: 0.46 m is over the 0.40 m limit"
    ));
    assert!(says(Kind::Corrected, 7.0, "stepping up 0.25 m"));
    assert!(
        says(Kind::Corrected, 7.0, "stepping over an edge")
            && !says(Kind::Corrected, 7.0, "stepping up 0.00 m")
    );
    assert!(says(Kind::Corrected, 0.0, "following a 30° slope"));
    assert!(says(
        Kind::Naive,
        7.0,
        "stopped: the contact and its friction took all the speed"
    ));
    for wanted in [Purpose::Up, Purpose::Forward, Purpose::Down] {
        assert!(
            probes(Kind::Corrected, 7.0)
                .iter()
                .any(|probe| matches!(probe, Probe::Sweep { purpose, .. } if *purpose == wanted))
        );
    }
    let is_step_ray = |probe: &Probe| matches!(probe, Probe::Ray { purpose: Purpose::StepRay, hit: Some(hit), .. } if (hit.point.y - 0.25).abs() < 1e-6);
    assert!(probes(Kind::Raycast, 7.0).iter().any(is_step_ray));
}
