//! What is written over the picture during play.

use macroquad::prelude::*;

use super::gfx::Lens;
use super::keys::{Action, Bindings};
use super::lab::Aid;
use super::session::Session;
use super::ui::{ACCENT, ALARM, FAINT, INK, MARGIN, Type, Ui, clock, tint};
use super::view;
use crate::collision::{Query, up};
use crate::controller::Kind;
use crate::level::{Diagnostics, Sign};

/// The width of the panels down each side.
pub const COLUMN: f32 = 300.0;
/// A sign is read from within this many metres.
const READING_DISTANCE: f64 = 3.2;
/// Its title shows from within this many.
const TITLE_DISTANCE: f64 = 30.0;

/// Where the next panel goes on each side.
pub struct Layout {
    left: f32,
    right: f32,
    /// The top of what has been stacked up from the bottom.
    pub bottom: f32,
}

impl Layout {
    pub fn left(&mut self, height: f32) -> Rect {
        self.left += height + MARGIN / 2.0;
        Rect::new(MARGIN, self.left - height - MARGIN / 2.0, COLUMN, height)
    }

    pub fn right(&mut self, ui: &Ui, width: f32, height: f32) -> Rect {
        self.right += height + MARGIN / 2.0;
        Rect::new(
            ui.size.x - MARGIN - width,
            self.right - height - MARGIN / 2.0,
            width,
            height,
        )
    }

    /// Stacks a line of text on what is at the bottom.
    pub fn pill(&mut self, ui: &mut Ui, text: &str, kind: Type, color: Color) {
        self.bottom -= kind.line() + 7.0 + MARGIN / 2.0;
        ui.pill(text, vec2(ui.size.x / 2.0, self.bottom), kind, color);
    }
}

pub fn draw(ui: &mut Ui, session: &Session, lens: &Lens, keys: &Bindings) {
    if session.view.veil > 0.0 {
        let [red, green, blue] = session.run.level.look.horizon.0;
        ui.veil(Color::from_rgba(
            red,
            green,
            blue,
            (session.view.veil * 255.0) as u8,
        ));
    }
    session.lab.draw_in_world(ui, session, lens);
    let mut layout = Layout {
        left: MARGIN,
        right: MARGIN,
        bottom: ui.size.y - MARGIN / 2.0,
    };
    controller(ui, &mut layout, session);
    score(ui, &mut layout, session);
    if let Some(why) = session
        .run
        .unranked
        .filter(|_| session.run.level.goal.is_some())
    {
        let text = format!("No record: {}", why.reason());
        let rect = layout.right(ui, ui.width(&text, Type::Small) + 24.0, 27.0);
        ui.pill(&text, vec2(rect.center().x, rect.y), Type::Small, ALARM);
    }
    // In a course, the keys make way for the view once the run is under way.
    if session.run.level.sandbox
        || session.lab.has_any()
        || session.run.game().progress.checkpoint.is_none()
    {
        layout.pill(ui, &hints(session, keys), Type::Small, INK);
    }
    if let Some(errors) = &session.errors {
        return show_errors(ui, errors, layout.left.max(layout.right), layout.bottom);
    }
    status(ui, session, keys);
    session
        .lab
        .draw_panels(ui, &mut layout, session, lens, keys);
    signs(ui, &layout, session, lens);
}

fn controller(ui: &mut Ui, layout: &mut Layout, session: &Session) {
    let kind = session.run.game().kind();
    let (name, about) = match kind {
        Kind::Naive => ("Naive", "sets a velocity and hopes"),
        Kind::Raycast => ("Raycast", "a slope ray and a step ray"),
        Kind::Corrected => ("Corrected", "follows, steps and snaps"),
    };
    // In an ordinary run of a course, the name is enough.
    if kind == Kind::Corrected && !session.run.level.sandbox && !session.lab.has_any() {
        let at = ui.panel(Rect {
            w: ui.width(name, Type::Strong) + 48.0,
            ..layout.left(34.0)
        });
        ui.badge(kind, at + vec2(8.0, 9.0), 8.0);
        ui.text(name, at + vec2(24.0, -1.0), Type::Strong, tint(kind));
        return;
    }
    let at = ui.panel(Rect {
        w: 266.0,
        ..layout.left(64.0)
    });
    ui.badge(kind, at + vec2(15.0, 24.0), 12.0);
    ui.text(name, at + vec2(42.0, -2.0), Type::Heading, tint(kind));
    ui.text(about, at + vec2(42.0, 28.0), Type::Small, FAINT);
}

fn score(ui: &mut Ui, layout: &mut Layout, session: &Session) {
    let level = &session.run.level;
    let game = session.run.game();
    let is_timed = level.goal.is_some();
    let name = ui.fit(&level.name, Type::Small, COLUMN - 24.0);
    let width = (ui.width(&name, Type::Small) + 24.0).max(if is_timed || !level.coins.is_empty() {
        250.0
    } else {
        0.0
    });
    let rect = layout.right(
        ui,
        width,
        if is_timed || !level.coins.is_empty() {
            64.0
        } else {
            34.0
        },
    );
    let at = ui.panel(rect);
    let used = ui.text(&name, vec2(at.x, rect.bottom() - 28.0), Type::Small, FAINT);
    if is_timed {
        ui.text(
            &clock(game.run_time()),
            at - Vec2::Y * 2.0,
            Type::Heading,
            INK,
        );
    }
    let par = level
        .par
        .map(|par| format!("par {}", clock(par).trim_end_matches(".00")));
    if let Some(par) = par.filter(|par| used + ui.width(par, Type::Small) + 36.0 < width) {
        ui.text_right(
            &par,
            vec2(rect.right() - 12.0, at.y + 28.0),
            Type::Small,
            FAINT,
        );
    }
    if !level.coins.is_empty() {
        let count = format!("{}/{}", game.progress.coins(), level.coins.len());
        let end = vec2(rect.right() - 12.0, at.y + 4.0);
        let swell = (1.0 - session.view.since_coin * 4.0).max(0.0);
        ui.text_right(&count, end, Type::Strong, ACCENT);
        ui.polygon(
            end + vec2(-ui.width(&count, Type::Strong) - 14.0, 10.0),
            16,
            8.0 + 4.0 * swell,
            0.0,
            ACCENT,
        );
    }
}

fn hints(session: &Session, keys: &Bindings) -> String {
    use Action::*;
    let hints: &[(&[Action], &str)] = if session.lab.has(Aid::FreeCamera) {
        &[
            (&[Forward, Left, Back, Right], "fly"),
            (&[ZoomIn, ZoomOut], "down, up"),
            (&[OrbitLeft, OrbitRight, TiltUp, TiltDown], "look"),
            (&[Drop], "drop the body here"),
            (&[FreeCamera], "back"),
        ]
    } else if session.run.level.sandbox {
        &[
            (&[Forward, Left, Back, Right], "move"),
            (&[Jump], "jump"),
            (&[OrbitLeft, OrbitRight], "look"),
            (&[Toggle], "controller"),
            (&[Ghosts], "ghosts"),
            (&[Probes], "probes"),
            (&[Help], "all keys"),
        ]
    } else {
        &[
            (&[Forward, Left, Back, Right], "move"),
            (&[Jump], "jump"),
            (&[OrbitLeft, OrbitRight], "look"),
            (&[Toggle], "controller"),
            (&[Help], "all keys"),
        ]
    };
    let hint = |&(actions, what): &(&[Action], &str)| {
        let labels: Vec<String> = actions.iter().map(|&action| keys.label(action)).collect();
        format!(
            "{} {what}",
            labels.join(if labels.iter().all(|label| label.len() == 1) {
                ""
            } else {
                "/"
            })
        )
    };
    hints.iter().map(hint).collect::<Vec<_>>().join("  ·  ")
}

/// The state of the clock, between the two columns.
fn status(ui: &mut Ui, session: &Session, keys: &Bindings) {
    let run = &session.run;
    let lab = &session.lab;
    let frozen = || {
        format!(
            "Frozen at tick {}  ·  {} one tick",
            run.game().tick,
            keys.label(Action::OneTick)
        )
    };
    let lines = [
        lab.has(Aid::Freeze).then(|| (frozen(), ACCENT)),
        lab.has(Aid::Slow)
            .then(|| ("Slow motion".to_owned(), ACCENT)),
    ];
    for (index, (text, color)) in lines.into_iter().flatten().enumerate() {
        ui.pill(
            &text,
            vec2(ui.size.x / 2.0, MARGIN + 33.0 * index as f32),
            Type::Small,
            color,
        );
    }
}

fn signs(ui: &mut Ui, layout: &Layout, session: &Session, lens: &Lens) {
    let level = &session.run.level;
    let feet = session.run.game().body.feet();
    let distance = |sign: &Sign| (sign.spot.at - feet).norm();
    let mut near: Vec<&Sign> = level
        .signs
        .iter()
        .filter(|sign| distance(sign) < TITLE_DISTANCE)
        .collect();
    near.sort_by(|a, b| distance(a).total_cmp(&distance(b)));

    if let Some(sign) = near
        .first()
        .filter(|sign| distance(sign) < READING_DISTANCE)
    {
        // Between the two columns if it would run into them.
        for width in [840.0, ui.size.x - 2.0 * (COLUMN + 2.0 * MARGIN)] {
            let mut lines = ui.wrap(&sign.text, Type::Body, width - 24.0);
            lines.truncate(20);
            let title = ui.fit(&sign.title, Type::Strong, width - 24.0);
            let head = if title.is_empty() {
                0.0
            } else {
                Type::Strong.line() + 2.0
            };
            let widest = lines
                .iter()
                .map(|line| ui.width(line, Type::Body))
                .fold(ui.width(&title, Type::Strong), f32::max)
                + 24.0;
            let height = head + lines.len() as f32 * Type::Body.line() + 16.0;
            let rect = Rect::new(
                (ui.size.x - widest) / 2.0,
                layout.bottom - MARGIN / 2.0 - height,
                widest,
                height,
            );
            if ui.is_free(rect) {
                let at = ui.panel(rect);
                ui.text(&title, at, Type::Strong, ACCENT);
                ui.lines(&lines, at + Vec2::Y * head, Type::Body, INK);
                break;
            }
        }
    }

    let mut query = Query::new(&level.world, view::time(&session.run));
    let figure = [feet, feet + up(session.run.game().player().height)]
        .map(|point| lens.project(point).unwrap_or_default());
    let figure = Rect::new(
        figure[1].x - 30.0,
        figure[1].y,
        60.0,
        figure[0].y - figure[1].y,
    );
    let is_studying = session.lab.has(Aid::Probes) || session.lab.has(Aid::Side);
    for sign in near
        .iter()
        .take(16)
        .filter(|sign| !sign.title.is_empty() && !is_studying)
    {
        let top = sign.spot.at + up(1.35);
        let Some(at) = lens.project(top).map(|at| at - Vec2::Y * 28.0) else {
            continue;
        };
        let rect = ui.pill_rect(&sign.title, at, Type::Small);
        if ui.is_free(rect)
            && !rect.overlaps(&figure)
            && query.ray(lens.eye, top - lens.eye).is_none()
        {
            ui.pill(&sign.title, at, Type::Small, INK);
        }
    }
}

/// As many whole messages as fit between `top` and `bottom`.
pub fn show_errors(ui: &mut Ui, errors: &Diagnostics, top: f32, bottom: f32) {
    let width = (ui.size.x - 2.0 * MARGIN).min(1000.0);
    let room = ((bottom - top - 80.0) / Type::Code.line()) as usize;
    let mut lines = Vec::new();
    let mut shown = 0;
    for message in &errors.messages {
        let wrapped = ui.wrap(message, Type::Code, width - 24.0);
        if shown > 0 && lines.len() + wrapped.len() > room {
            lines.push(format!(
                "and {} more; `surefoot check` lists them all",
                errors.messages.len() - shown
            ));
            break;
        }
        lines.extend(wrapped.into_iter().chain([String::new()]));
        shown += 1;
    }
    lines.pop_if(|line| line.is_empty());
    let rect = Rect::new(
        (ui.size.x - width) / 2.0,
        top,
        width,
        lines.len() as f32 * Type::Code.line() + 46.0,
    );
    let at = ui.panel(rect);
    ui.rounded(rect, Color::new(0.25, 0.03, 0.03, 0.6));
    ui.text(
        "The level did not load. The last good one is still running.",
        at,
        Type::Strong,
        ALARM,
    );
    ui.lines(&lines, at + Vec2::Y * 30.0, Type::Code, INK);
}
