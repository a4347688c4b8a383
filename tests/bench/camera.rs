//! A tick of the camera against one of the body: `cargo bench --bench camera [-- LEVEL...]`.
//!
//! Each level is played by the script of its name if there is one, and otherwise by a run in circles.

mod timing;

use std::convert::Infallible;
use std::path::Path;

use surefoot::collision::heading;
use surefoot::game::{Camera, GameState, Pose, Script, Steering};
use surefoot::level::{BUILT_IN, LevelOrigin};
use surefoot::text::Source;

fn circles() -> String {
    let way = |step: u16| heading(f64::from(step) * 25.0);
    let line = |step| format!("20 {} {}\n", way(step).x, way(step).z);
    (0..60).map(line).collect()
}

fn main() {
    let mut names: Vec<String> = std::env::args().skip(1).collect();
    names.retain(|name| name != "--bench");
    if names.is_empty() {
        names.extend(BUILT_IN.map(|level| format!("levels/{}.toml", level.name)));
    }
    println!("{:32} body, µs  camera  ratio", "level");
    for name in names {
        let path = Path::new(&name);
        let level = LevelOrigin::find(path).unwrap().load().unwrap();
        let text = std::fs::read_to_string(path.with_extension("script"));
        let source = Source::decode("script", text.unwrap_or(circles()).as_bytes()).unwrap();
        let script = Script::parse(&source).unwrap();
        let play = |each: &mut dyn FnMut(&GameState)| {
            let mut game = script.start(&level, None, None);
            let Ok(()) = script.play(&level, &mut game, |game| {
                each(game);
                Ok::<_, Infallible>(())
            });
            game
        };
        let mut poses = Vec::new();
        play(&mut |game| poses.push(Pose::of(game)));
        let follow = || {
            let mut camera = Camera::new(&level, &poses[0]);
            for pose in &poses {
                camera.update(&level, pose, Steering::default(), 1.0 / 60.0);
            }
            camera
        };
        let times = timing::race(21, || play(&mut |_| ()), follow);
        let [body, camera] = times.map(|seconds| seconds * 1e6 / poses.len() as f64);
        println!("{name:32} {body:8.2} {camera:7.2} {:6.2}", camera / body);
    }
}
