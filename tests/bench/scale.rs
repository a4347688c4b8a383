//! How ticks, loads, menus and refusals grow with the levels: `cargo bench --bench scale`.

mod timing;

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use surefoot::cli::Disk;
use surefoot::level::{BUILT_IN, Level, LevelOrigin, limits};
use surefoot::play::{App, Key, LaunchOptions, Page, Press};
use surefoot::text::Source;
use surefoot::{Body, Controller, Input, Settings};

const FRAME: f64 = 1.0 / 60.0;
const SPAWN: &str = "[spawn]\nat = [0, 0, 0]\n";

/// A floor and a square of low blocks 2 m apart around the origin, so that the middle is the same at any `count`.
fn field(count: usize) -> String {
    let side = (count as f64).sqrt().ceil() as usize;
    let place = |index: usize| (index as i64 - side as i64 / 2) * 2 + 1;
    let blocks = (1..count).map(|i| {
        format!(
            "[[box]]\nat = [{}, 0, {}]\nsize = [1, 0.25, 1]\n",
            place(i % side),
            place(i / side)
        )
    });
    format!(
        "{SPAWN}[[box]]\nat = [0, -1, 0]\nsize = [999, 1, 999]\n{}",
        blocks.collect::<String>()
    )
}

fn load(text: &str) -> Level {
    Level::from_toml(
        Source::decode("field", text.as_bytes()).unwrap(),
        Path::new("."),
        &mut Vec::new(),
    )
    .unwrap()
}

/// Runs ten seconds in a circle over the blocks, and returns where that ends.
fn lap(level: &Level) -> [f64; 3] {
    let controller = Controller::new(Settings::default()).unwrap();
    let mut body = Body::new([0.0; 3]);
    for tick in 0..600 {
        let (sin, cos) = (f64::from(tick) / 30.0).sin_cos();
        let mut input = Input::new(FRAME, [6.0 * cos, 0.0, 6.0 * sin], 25.0);
        input.time = f64::from(tick) * FRAME;
        controller.step(&level.world, &mut body, input).unwrap();
    }
    body.feet().into()
}

fn ticks() {
    let [few, many] = [100, 100_000].map(|count| load(&field(count)));
    assert!(
        lap(&few)
            .iter()
            .zip(lap(&many))
            .all(|(a, b)| (a - b).abs() < 1e-6),
        "both must run the same course"
    );
    let [few, many] =
        timing::race(301, || lap(&few), || lap(&many)).map(|seconds| seconds / 600.0 * 1e6);
    println!(
        "a tick among 100 and 100,000 solids   {few:8.2} µs {many:8.2} µs {:6.2} times",
        many / few
    );
}

/// Rolling ground of so many `cells` each way, whose middle is the same at any size.
fn hills(cells: i32) -> String {
    let row = |z: i32| {
        let height = |x: i32| 0.4 * ((f64::from(x) * 0.9).sin() + (f64::from(z) * 0.7).sin());
        let heights: Vec<f64> = (-cells / 2..=cells / 2).map(height).collect();
        format!("{heights:.3?},\n")
    };
    let rows: String = (-cells / 2..=cells / 2).map(row).collect();
    format!("{SPAWN}[[terrain]]\ncell = 2\nsmooth = 2\nheights = [\n{rows}]")
}

/// A floor of 40 m with 100 scattered holes. They are too narrow to fall through.
fn sieve(spin: u32) -> String {
    let hole = |index: u32| {
        // The R2 sequence, which scatters points evenly with no two in line.
        let steps = [0.754_877_666, 0.569_840_291];
        let [x, z] = steps.map(|step| (f64::from(index) * step).fract() * 36.0 - 18.0);
        format!("{{ at = [{x:.2}, -2, {z:.2}], size = [0.3, 3, 0.3] }},\n")
    };
    let holes: String = (1..=100).map(hole).collect();
    format!(
        "{SPAWN}[[box]]\nat = [0, -0.5, 0]\nsize = [40, 0.5, 40]\nspin = {spin}\nholes = [\n{holes}]"
    )
}

/// Times a lap in each of two levels.
fn compare_ticks(what: &str, texts: [String; 2]) {
    let [first, second] = texts.map(|text| load(&text));
    for level in [&first, &second] {
        let [_, height, _] = lap(level);
        assert!(height > -1.0, "the lap must end on the ground");
    }
    let seconds = timing::race(101, || lap(&first), || lap(&second));
    let [first, second] = seconds.map(|seconds| seconds / 600.0 * 1e6);
    let ratio = second / first;
    println!("{what:37} {first:8.2} µs {second:8.2} µs {ratio:6.2} times");
}

fn terrains_and_holes() {
    compare_ticks("a tick on 20² and 200² terrain cells", [20, 200].map(hills));
    compare_ticks("a tick on a sieve, still and spinning", [0, 10].map(sieve));
    let world = load(&sieve(0)).world;
    let pieces = world.solids().flat_map(|solid| world.pieces(solid));
    println!("the pieces of that sieve              {:8}", pieces.count());
}

fn loads() {
    let texts = [10_000, 100_000].map(field);
    // Each load gets a new process, as a user's does. In one process, the small load would reuse the large one's pages.
    let folder = tempfile::tempdir().unwrap();
    let [few, many] = [0, 1].map(|index| {
        let path = folder.path().join(format!("{index}.toml"));
        std::fs::write(&path, &texts[index]).unwrap();
        move || {
            assert!(
                Command::new(env!("CARGO_BIN_EXE_surefoot"))
                    .arg("check")
                    .arg(&path)
                    .output()
                    .unwrap()
                    .status
                    .success()
            )
        }
    });
    let [few, many] = timing::race(9, few, many).map(|seconds| seconds * 1e3);
    println!(
        "loading 10,000 and 100,000 solids     {few:8.0} ms {many:8.0} ms {:6.2} times",
        many / few
    );
    let [few, many] =
        texts.map(|text| allocation_counter::measure(|| drop(load(&text))).bytes_max as f64 / 1e6);
    println!(
        "peak memory of those loads            {few:8.0} MB {many:8.0} MB {:6.2} times",
        many / few
    );
}

/// A game that keeps its files under `root`, after its first frame.
fn start(root: &Path, origins: Vec<LevelOrigin>) -> App {
    let launch = LaunchOptions {
        origins,
        ..LaunchOptions::default()
    };
    let mut app = App::new(Box::new(Disk::within(root)), launch).unwrap();
    app.advance(FRAME);
    app
}

/// Runs frames until the list of levels has been read. Returns the seconds of the longest.
fn read_the_list(app: &mut App) -> f64 {
    let mut longest = Duration::ZERO;
    while app.levels.is_reading() {
        std::thread::sleep(Duration::from_secs_f64(FRAME));
        let started = Instant::now();
        app.advance(FRAME);
        longest = longest.max(started.elapsed());
    }
    longest.as_secs_f64()
}

/// Runs from the spawn until the results are up.
fn finish(app: &mut App) {
    let key = Key::Backspace;
    app.press(Press { key, repeat: false });
    app.hold(vec![Key::W]);
    while app.menus.is_empty() {
        app.advance(FRAME);
    }
    assert_eq!(app.menus[0].page, Page::Results);
    app.notices.events.clear();
}

/// With no levels of the player's, and with 300: one of 100,000 boxes, which is listed first, and
/// copies of the bundled ones. No window is opened, so its fixed cost hides nothing.
fn title_and_finish() {
    let [none, many] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let levels = many.path().join("levels");
    std::fs::create_dir(&levels).unwrap();
    std::fs::write(levels.join("0.toml"), field(100_000)).unwrap();
    for index in 1..300 {
        let text = format!("# {index}\n{}", BUILT_IN[index % BUILT_IN.len()].text);
        std::fs::write(levels.join(format!("{index}.toml")), text).unwrap();
    }
    let report = |what: &str, seconds: [f64; 2]| {
        let [none, many] = seconds.map(|seconds| seconds * 1e3);
        let ratio = many / none;
        println!("{what:37} {none:8.2} ms {many:8.2} ms {ratio:6.2} times");
    };

    // Each game finishes its background reading, untimed, before the next one starts.
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..15 {
        for (root, times) in [&none, &many].into_iter().zip(&mut times) {
            let started = Instant::now();
            let mut app = start(root.path(), Vec::new());
            times.push(started.elapsed().as_secs_f64());
            read_the_list(&mut app);
        }
    }
    report("the title with 0 and 300 levels", times.map(timing::median));

    let started = Instant::now();
    let mut app = start(many.path(), Vec::new());
    let longest = read_the_list(&mut app) * 1e3;
    let all = started.elapsed().as_secs_f64() * 1e3;
    assert!(app.levels.listings.iter().all(|it| it.summary.is_some()));
    println!("all 300 listed; the longest frame     {all:8.2} ms {longest:8.2} ms");

    let [mut none, mut many] = [&none, &many].map(|root| {
        let path = root.path().join("short.toml");
        std::fs::write(&path, field(1) + "[goal]\nat = [0, 0, -3]").unwrap();
        let mut app = start(root.path(), vec![LevelOrigin::File(path)]);
        read_the_list(&mut app);
        app
    });
    let seconds = timing::race(101, || finish(&mut none), || finish(&mut many));
    report("a short run and its results, the same", seconds);
}

/// Gives the real binary a file just over each limit, with its address space capped at 1 GB.
fn refusals() {
    let folder = tempfile::tempdir().unwrap();
    let level = |text: String| ("a.toml", format!("{SPAWN}{text}"));
    let repeated = |table: &str, count: usize| {
        level(format!(
            "{table}\nat = [0, 0, 0]\nrepeat = {{ count = {count} }}"
        ))
    };
    let face = "( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) a 0 0 0 1 1\n";
    let triangle = "v 0 0 0\nv 1 0 0\nv 0 0 1\n";
    let cases = [
        (
            "level size",
            level("#".repeat(limits::LEVEL_BYTES as usize)),
        ),
        ("nesting", level(format!("a = {}", "[".repeat(9_000_000)))),
        (
            "tables",
            level(format!("a = [{}]", "{a=1},".repeat(2_000_000))),
        ),
        ("values", level(format!("a = [{}]", "1,".repeat(7_000_000)))),
        ("words and marks", level("\n".repeat(15_000_000))),
        (
            "solids",
            repeated(
                "[[stairs]]\nwidth = 1\nsteps = 250000\nrise = 0.1\nrun = 0.1",
                250_000,
            ),
        ),
        (
            "corners",
            repeated("[[cylinder]]\nradius = 1\nheight = 1\nsides = 64", 250_000),
        ),
        ("coins", repeated("[[coin]]", 250_000)),
        (
            "hull points",
            level(format!(
                "[[hull]]\npoints = [{}]",
                "[0,0,0],".repeat(100_000)
            )),
        ),
        (
            "coordinates",
            level("[[box]]\nat = [1e300, 0, 0]\nsize = [1, 1, 1]".into()),
        ),
        (
            "mesh size",
            ("a.obj", "#".repeat(limits::MESH_BYTES as usize + 1)),
        ),
        (
            "triangles",
            (
                "a.obj",
                triangle.to_owned() + &"f 1 2 3\n".repeat(7_000_000),
            ),
        ),
        (
            "terrain triangles",
            level(format!("[[terrain]]\ncell = 1\nsmooth = 16\nheights = [{}]", "[0,0],".repeat(300_000))),
        ),
        (
            "glTF objects",
            ("a.gltf", format!("{{\"nodes\":[{}]}}", "{},".repeat(9_000_000))),
        ),
        (
            "face corners",
            ("a.obj", format!("{triangle}f {}", "1 ".repeat(20_000_000))),
        ),
        (
            "parts",
            level("[[part.a.place]]\npart = 'b'\nrepeat = { count = 250000 }\n[[part.b.place]]\npart = 'c'\nrepeat = { count = 250000 }\n[part.c]".into()),
        ),
        (
            "map faces",
            (
                "a.map",
                format!(
                    "{{\n{}}}",
                    format!("{{\n{}}}\n", face.repeat(6)).repeat(200_000)
                ),
            ),
        ),
        (
            "script size",
            ("a.script", "#".repeat(limits::SCRIPT_BYTES as usize + 1)),
        ),
        ("script ticks", ("a.script", "99999999999 0 0".into())),
        (
            "script commands",
            ("a.script", "1 0 0\n".repeat(10_000_000)),
        ),
    ];
    for (limit, (name, text)) in cases {
        std::fs::write(folder.path().join(name), text).unwrap();
        let command = if name.ends_with("script") {
            "simulate lab --script"
        } else {
            "check"
        };
        let shell = [
            "-c",
            &format!("ulimit -v 1000000 && exec \"$0\" {command} {name}"),
            env!("CARGO_BIN_EXE_surefoot"),
        ];
        let started = Instant::now();
        let output = Command::new("sh")
            .args(shell)
            .current_dir(folder.path())
            .output()
            .unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(1)
                && ["limit", " from "]
                    .iter()
                    .any(|word| message.contains(word)),
            "{limit}: {message}"
        );
        println!(
            "refusing too much: {limit:18} {:8.0} ms",
            started.elapsed().as_secs_f64() * 1e3
        );
    }
}

fn main() {
    ticks();
    terrains_and_holes();
    title_and_finish();
    loads();
    if cfg!(target_os = "linux") {
        refusals();
    }
}
