//! The scene of a lesson's demonstration: the same side view three times, one for each controller.

use macroquad::math::{Rect, Vec2};

use super::figure::Figure;
use super::outfit::Outfit;
use super::{figure_props, shadow_under};
use crate::collision::{heading, looking, up};
use crate::controller::Kind;
use crate::play::{App, Demonstration, Quality};
use crate::window::render::{Cut, Frame, LevelRenderer, Renderer, View};

/// Degrees below the horizontal.
const PITCH: f64 = 4.0;
/// The camera's distance for each metre of the run's length, and of its height.
const DISTANCE_PER_LENGTH: f64 = 0.85;
const DISTANCE_PER_HEIGHT: f64 = 1.15;
/// All that stands more than this many metres to either side of the run is cut away.
const LANE_HALF_WIDTH: f64 = 2.1;
/// Half the size of those cuts, in metres.
const CLEARING: f64 = 80.0;
/// How far under the run's lowest floor they reach, in metres, so that no sliver stays on that floor.
const UNDER_FLOOR: f64 = 0.05;

/// The three characters' animation.
#[derive(Default)]
pub struct Lanes {
    figures: [Figure; Kind::COMPARED.len()],
}

/// The view of the whole run, in one `area` of the `screen`.
pub fn lane_view(demonstration: &Demonstration, screen: Vec2, area: Rect) -> View {
    let height = demonstration.pose(&demonstration.lanes[0]).height;
    let [low, high] = demonstration.extent();
    let size = high - low;
    let length = size.xz().norm() + height;
    let distance = (length * DISTANCE_PER_LENGTH).max((size.y + height) * DISTANCE_PER_HEIGHT);
    let target = nalgebra::center(&low, &high) + up(height / 2.0);
    let eye = target - looking(demonstration.yaw() + 90.0, PITCH) * distance;
    View::in_area(eye, target, screen, area)
}

impl Lanes {
    pub fn animate(&mut self, demonstration: &Demonstration) {
        for (figure, lane) in self.figures.iter_mut().zip(&demonstration.lanes) {
            figure.animate(&demonstration.pose(lane), demonstration.played);
        }
    }

    pub fn draw(
        &self,
        renderer: &mut Renderer,
        level: &mut LevelRenderer,
        app: &App,
        demonstration: &Demonstration,
        views: &[View],
    ) {
        let run = &app.session.run;
        let side_yaw = demonstration.yaw() + 90.0;
        let foreground = clearing(level, demonstration, side_yaw);
        let background = clearing(level, demonstration, side_yaw + 180.0);
        let mut props = Vec::new();
        for (figure, lane) in self.figures.iter().zip(&demonstration.lanes) {
            let pose = demonstration.pose(lane);
            props.push(figure_props(
                figure,
                &pose,
                Outfit::of(lane.kind),
                &run.level,
            ));
        }
        let mut frames = Vec::new();
        for ((lane, props), &view) in demonstration.lanes.iter().zip(&props).zip(views) {
            let pose = demonstration.pose(lane);
            frames.push(Frame {
                view,
                time: pose.time,
                props,
                blob: shadow_under(&pose, &run.level),
                slot: &foreground,
                storey: &background,
                silhouette: Outfit::of(lane.kind).silhouette(),
                max_slope: run.level.player.max_slope,
            });
        }
        // Solids that are cut away would still cast shadows, so use a quality without a shadow map.
        let quality = app.preferences.quality.min(Quality::Low);
        level.draw(renderer, quality, app.preferences.smooth_edges, &frames);
    }
}

/// A cut through all that stands on one side of the run: the near side, to a camera that looks along `yaw`.
fn clearing(level: &LevelRenderer, demonstration: &Demonstration, yaw: f64) -> Cut {
    let [low, high] = demonstration.extent();
    let mut middle = nalgebra::center(&low, &high);
    middle.y = low.y - UNDER_FLOOR;
    let drawn = level.drawn();
    let solids = drawn.world.solids().filter(|&solid| {
        let [_, top] = drawn.bounds(solid, 0.0);
        top.y > low.y
    });
    Cut {
        centre: middle - heading(yaw) * (LANE_HALF_WIDTH + CLEARING),
        yaw,
        half: [CLEARING; 2],
        openings: solids.map(|solid| (solid, 1.0)).collect(),
    }
}
