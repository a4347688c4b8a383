//! The HUD: the controller's name, the clock, the coin count and the key hints.

use macroquad::prelude::*;

use super::layout::{COLUMN, Layout};
use super::ui::{ACCENT, ALARM, FAINT, INK, MARGIN, Style, Ui, tint};
use crate::controller::Kind;
use crate::level::Level;
use crate::play::{Action, Aid, App, LevelSession, Run, clock, hundredths, short_clock};
use crate::window::scene::Scene;

/// Covers the scene with the level's haze, from not at all to wholly as `share` goes from 0 to 1.
pub fn fade(ui: &Ui, level: &Level, share: f32) {
    if share > 0.0 {
        let [red, green, blue] = level.look.horizon.0;
        let haze = Color::from_rgba(red, green, blue, (share * 255.0) as u8);
        ui.fill(Rect::new(0.0, 0.0, ui.size.x, ui.size.y), haze);
    }
}

pub fn draw(ui: &mut Ui, layout: &mut Layout, app: &App, scene: &Scene) {
    let session = &app.session;
    let run = &session.run;
    controller(ui, layout, app);
    score(ui, layout, run, scene.since_coin);
    race(ui, layout, session);
    if let Some(why) = run.unranked.filter(|_| run.level.goal.is_some()) {
        layout.right_pill(ui, &format!("No record: {}", why.reason()), ALARM);
        if app.needs_restart() {
            let key = app.preferences.keys.label(Action::Restart);
            layout.right_pill(ui, &format!("{key} starts a clean run"), INK);
        }
    }
    // In a course, the keys make way for the view once the run is under way.
    if is_studying(session) || run.game().progress.checkpoint.is_none() {
        layout.pill(ui, &hints(app), Style::Small, INK);
    }
}

fn is_studying(session: &LevelSession) -> bool {
    session.run.level.sandbox || session.aids.has_any()
}

pub fn controller_name(kind: Kind) -> &'static str {
    match kind {
        Kind::Naive => "Naive",
        Kind::Raycast => "Raycast",
        Kind::Minimal => "Minimal",
        Kind::Corrected => "Corrected",
    }
}

/// How a controller works, in a few words.
pub fn controller_summary(kind: Kind) -> &'static str {
    match kind {
        Kind::Naive => "sets a velocity and hopes",
        Kind::Raycast => "a slope ray and a step ray",
        Kind::Minimal => "the short one, to copy",
        Kind::Corrected => "follows, steps and snaps",
    }
}

/// The controller's name, and a few words on it: what it is good for in a switching level, and
/// elsewhere how it works.
pub fn controller_caption(run: &Run) -> (&'static str, &'static str) {
    let kind = run.game().kind();
    let about = match kind {
        Kind::Corrected if run.game().is_tuned(&run.level) => {
            return ("Corrected*", "altered in the panel");
        }
        Kind::Naive if run.level.switching => "flies off ramps",
        Kind::Corrected if run.level.switching => "climbs stairs, stays down",
        _ => controller_summary(kind),
    };
    (controller_name(kind), about)
}

fn controller(ui: &mut Ui, layout: &mut Layout, app: &App) {
    let session = &app.session;
    let kind = session.run.game().kind();
    let is_switching = session.run.level.switching;
    let (name, about) = controller_caption(&session.run);
    // In an ordinary run of a course, the name is enough.
    if name == "Corrected" && !is_studying(session) && !is_switching {
        let at = ui.panel(Rect {
            w: ui.width(name, Style::Strong) + 48.0,
            ..layout.left(34.0)
        });
        ui.badge(kind, at + vec2(8.0, 9.0), 8.0);
        ui.text(name, at + vec2(24.0, -1.0), Style::Strong, tint(kind));
        return;
    }
    let at = ui.panel(Rect {
        w: 266.0,
        ..layout.left(if is_switching { 92.0 } else { 64.0 })
    });
    ui.badge(kind, at + vec2(15.0, 24.0), 12.0);
    ui.text(name, at + vec2(42.0, -2.0), Style::Heading, tint(kind));
    ui.text(about, at + vec2(42.0, 28.0), Style::Small, FAINT);
    if is_switching {
        let other = app.toggle_target();
        let key = app.preferences.keys.label(Action::Toggle);
        let offer = format!("{key} for {}", other.name());
        let offer = ui.fit(&offer, Style::Strong, 206.0);
        ui.badge(other, at + vec2(15.0, 65.0), 7.0);
        ui.text(&offer, at + vec2(42.0, 54.0), Style::Strong, tint(other));
    }
}

/// The level's name, while its opening is shown.
pub fn level_title(ui: &mut Ui, app: &App) {
    let name = &app.session.run.level.name;
    let name = ui.fit(name, Style::Title, ui.size.x - 6.0 * MARGIN);
    let size = vec2(ui.width(&name, Style::Title) + 40.0, 84.0);
    let corner = vec2(2.0 * MARGIN, ui.size.y - size.y - 2.0 * MARGIN);
    let at = ui.panel(Rect::new(corner.x, corner.y, size.x, size.y));
    ui.text(&name, at + vec2(8.0, -1.0), Style::Title, INK);
}

fn score(ui: &mut Ui, layout: &mut Layout, run: &Run, since_coin: f32) {
    let level = &run.level;
    let game = run.game();
    let name = ui.fit(&level.name, Style::Small, COLUMN - 24.0);
    let name_width = ui.width(&name, Style::Small);
    let rect = if level.goal.is_some() || !level.coins.is_empty() {
        layout.right(ui, (name_width + 24.0).max(250.0), 64.0)
    } else {
        layout.right(ui, name_width + 24.0, 34.0)
    };
    let at = ui.panel(rect);
    let right = rect.right() - 12.0;
    ui.text(&name, vec2(at.x, rect.bottom() - 28.0), Style::Small, FAINT);
    if level.goal.is_some() {
        let time = clock(run.run_time());
        ui.text(&time, at - Vec2::Y * 2.0, Style::Heading, INK);
    }
    if let Some(par) = level.par {
        let par = format!("par {}", short_clock(par));
        if name_width + ui.width(&par, Style::Small) + 36.0 < rect.w {
            ui.text_right(&par, vec2(right, at.y + 28.0), Style::Small, FAINT);
        }
    }
    if !level.coins.is_empty() {
        let count = format!("{}/{}", game.progress.coins(), level.coins.len());
        let end = vec2(right, at.y + 4.0);
        let swell = (1.0 - since_coin * 4.0).max(0.0);
        ui.text_right(&count, end, Style::Strong, ACCENT);
        let coin = end + vec2(-ui.width(&count, Style::Strong) - 14.0, 10.0);
        ui.polygon(coin, 16, 8.0 + 4.0 * swell, 0.0, ACCENT);
    }
}

/// The best time, and for a moment the gain or loss against it at a checkpoint.
fn race(ui: &mut Ui, layout: &mut Layout, session: &LevelSession) {
    let is_ranked = session.run.unranked.is_none();
    let Some(best) = session.best.as_ref().filter(|_| is_ranked) else {
        return;
    };
    layout.right_pill(ui, &format!("best {}", clock(best.seconds)), INK);
    if let Some(behind) = session.split() {
        let (text, color) = if hundredths(behind.abs()) == 0 {
            ("level with the best".to_owned(), INK)
        } else if behind > 0.0 {
            (format!("{behind:.2} s behind"), ALARM)
        } else {
            (format!("{:.2} s ahead", -behind), ACCENT)
        };
        ui.pill(&text, ui.size * vec2(0.5, 0.14), Style::Strong, color);
    }
}

fn hints(app: &App) -> String {
    use Action::*;
    let keys = &app.preferences.keys;
    let hint = |actions: &[Action], what: &str| format!("{} {what}", keys.labels(actions));
    let mut hints = Vec::new();
    if app.session.aids.has(Aid::FreeCamera) {
        hints.push(hint(&[Forward, Left, Back, Right], "fly"));
        hints.push(hint(&[ZoomIn, ZoomOut], "down, up"));
        hints.push(hint(&[OrbitLeft, OrbitRight, TiltUp, TiltDown], "look"));
        hints.push(hint(&[Drop], "drop the body here"));
        hints.push(hint(&[FreeCamera], "back"));
    } else {
        hints.push(hint(&[Forward, Left, Back, Right], "move"));
        if app.session.run.game().player().jump_height > 0.0 {
            hints.push(hint(&[Jump], "jump"));
        }
        hints.push(hint(&[OrbitLeft, OrbitRight], "look"));
        hints.push(hint(&[Toggle], "controller"));
        if app.session.run.level.sandbox {
            hints.push(hint(&[Ghosts], "ghosts"));
            hints.push(hint(&[SideView], "side view"));
            hints.push(hint(&[Probes], "probes"));
        }
        hints.push(hint(&[Help], "all keys"));
    }
    hints.join("  ·  ")
}

/// Says, between the two columns, that the game is frozen, waiting or slowed.
pub fn clock_status(ui: &mut Ui, app: &App) {
    let session = &app.session;
    let mut at = vec2(ui.size.x / 2.0, MARGIN);
    if session.aids.has(Aid::Freeze) {
        let key = app.preferences.keys.label(Action::OneTick);
        let tick = session.run.game().tick;
        let text = format!("Frozen at tick {tick}  ·  {key} one tick");
        ui.pill(&text, at, Style::Small, ACCENT);
        at.y += 33.0;
    }
    if session.is_waiting {
        ui.pill("Paused until the next key", at, Style::Small, ACCENT);
        at.y += 33.0;
    }
    if session.aids.has(Aid::Slow) {
        ui.pill("Slow motion", at, Style::Small, ACCENT);
    }
}
