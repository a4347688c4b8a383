//! The aids for seeing why a controller fails, and for placing things in a level.

mod charts;
mod panel;
mod probes;
mod readout;
mod sketch;

use macroquad::prelude::*;
pub use panel::Panel;
use sketch::Sketch;

use super::gfx::Lens;
use super::hud::Layout;
use super::keys::{Action, Bindings};
use super::run::Run;
use super::session::Session;
use super::ui::{FAINT, INK, Type, Ui, tint};
use super::view;
use crate::collision::up;
use crate::controller::{Decision, Kind, Probe};
use crate::game::Game;

/// How much of the past the trails and the charts show, in seconds.
const HISTORY: u32 = 4;
/// A remarkable decision stays on the screen this long, in seconds of the game, so that it can be read.
const LINGER: f64 = 0.5;

/// Something that can be switched on to look closer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Aid {
    /// The other two controllers, on the same keys
    Ghosts,
    /// The camera at the figure's side
    Side,
    /// What the controller asked and decided, and charts
    Probes,
    /// Positions, and the solid underfoot or in view
    Readout,
    /// Corrections and tuning
    Panel,
    /// A camera that flies
    FreeCamera,
    /// Slow motion
    Slow,
    /// No ticks but those asked for
    #[value(skip)]
    Freeze,
}

impl Aid {
    /// The aid that `action` toggles.
    pub(super) fn of(action: Action) -> Option<Self> {
        Some(match action {
            Action::Ghosts => Self::Ghosts,
            Action::SideView => Self::Side,
            Action::Probes => Self::Probes,
            Action::Readout => Self::Readout,
            Action::Panel => Self::Panel,
            Action::FreeCamera => Self::FreeCamera,
            Action::SlowMotion => Self::Slow,
            Action::Freeze => Self::Freeze,
            _ => return None,
        })
    }
}

/// Which aids are on, and what they remember.
#[derive(Default)]
pub struct Lab {
    pub panel: Panel,
    on: u8,
    /// The decision shown, and the tick that made it.
    decision: Option<(Decision, u64)>,
}

impl Lab {
    pub fn has(&self, aid: Aid) -> bool {
        self.on >> aid as u8 & 1 == 1
    }

    pub fn has_any(&self) -> bool {
        self.on != 0
    }

    pub fn toggle(&mut self, aid: Aid) {
        self.on ^= 1 << aid as u8;
    }

    /// Picks the decision to show from the last tick's.
    pub fn observe(&mut self, run: &Run) {
        let game = run.game();
        let is_routine =
            |decision: &Decision| matches!(decision, Decision::Followed(_) | Decision::Ignored(_));
        let decisions = run.probes.iter().filter_map(|probe| {
            if let Probe::Decision(decision) = probe {
                Some(*decision)
            } else {
                None
            }
        });
        let latest = decisions.max_by_key(|decision| !is_routine(decision));
        let linger = if self.has(Aid::Freeze) {
            0
        } else {
            (LINGER * f64::from(game.rate)) as u64
        };
        let kept = self
            .decision
            .filter(|(old, tick)| !is_routine(old) && (*tick..=tick + linger).contains(&game.tick));
        self.decision = if latest.is_none_or(|it| is_routine(&it)) && kept.is_some() {
            kept
        } else {
            latest.map(|it| (it, game.tick))
        };
    }

    /// Draws what belongs in the scene, under every panel.
    pub fn draw_in_world(&self, ui: &Ui, session: &Session, lens: &Lens) {
        let sketch = Sketch { ui, lens };
        if self.has(Aid::Ghosts) {
            Kind::ALL
                .into_iter()
                .for_each(|kind| trail(&sketch, &session.run, kind));
        }
        if self.has(Aid::Probes) {
            probes::draw(&sketch, &session.run);
        }
    }

    pub fn draw_panels(
        &self,
        ui: &mut Ui,
        layout: &mut Layout,
        session: &Session,
        lens: &Lens,
        keys: &Bindings,
    ) {
        let run = &session.run;
        if self.has(Aid::Ghosts) {
            ghost_legend(ui, layout, keys);
        }
        if self.has(Aid::Readout) || self.has(Aid::FreeCamera) {
            readout::draw(ui, layout, session, lens);
        }
        if self.has(Aid::Panel) {
            self.panel.draw(ui, layout, run);
        }
        if self.has(Aid::Probes) {
            charts::draw(ui, layout, run);
            probes::legend(ui, layout, run.game().kind());
            let idle = if run.game().body.is_grounded() {
                "on the ground"
            } else {
                "in the air: only gravity acts"
            };
            layout.pill(
                ui,
                &self
                    .decision
                    .map_or(idle.to_owned(), |(decision, _)| decision.to_string()),
                Type::Strong,
                INK,
            );
        }
    }
}

/// One controller's last few seconds, from the present backward.
fn history(run: &Run, kind: Kind) -> impl Iterator<Item = &Game> {
    run.timeline
        .recent()
        .take((HISTORY * run.game().rate) as usize)
        .map_while(move |moment| moment.of(kind))
}

/// The path of one controller's feet: a line on the ground, and beads in the air.
fn trail(sketch: &Sketch, run: &Run, kind: Kind) {
    let Some(now) = run.timeline.now().of(kind) else {
        return;
    };
    let games: Vec<&Game> = history(run, kind)
        .take_while(|game| game.placements == now.placements)
        .collect();
    // Each is drawn thinner than the one before, so that all three show where they agree.
    let width = 7.0 - 2.5 * f32::from(kind as u8);
    for pair in games.windows(2) {
        let [newer, older] = [pair[0], pair[1]].map(|game| game.body.feet());
        if pair[0].body.is_grounded() {
            sketch.line(newer, older, width, tint(kind));
        } else if pair[0].tick % 3 == kind as u64 {
            sketch.badge(kind, newer, 4.0);
        }
    }
    if let Some(stance) = view::stance(run, kind) {
        sketch.badge(
            kind,
            stance.feet + up(stance.height + 0.25 + 0.22 * f64::from(kind as u8)),
            7.0,
        );
    }
}

fn ghost_legend(ui: &mut Ui, layout: &mut Layout, keys: &Bindings) {
    let at = ui.panel(layout.left(74.0));
    let mut x = at.x;
    for kind in Kind::ALL {
        ui.badge(kind, vec2(x + 6.0, at.y + 10.0), 6.0);
        x += ui.text(kind.name(), vec2(x + 17.0, at.y), Type::Small, tint(kind)) + 29.0;
    }
    ui.text(
        "line: grounded  ·  beads: airborne",
        at + Vec2::Y * 20.0,
        Type::Small,
        FAINT,
    );
    let hint = format!(
        "{} regroup  ·  {} side view",
        keys.label(Action::Regroup),
        keys.label(Action::SideView)
    );
    ui.text(&hint, at + Vec2::Y * 40.0, Type::Small, FAINT);
}
