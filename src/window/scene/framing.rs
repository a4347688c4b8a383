//! Which camera the scene is drawn through.

use macroquad::math::Vec2;

use crate::collision::{bounds, heading, up, yaw_of};
use crate::level::Level;
use crate::play::App;
use crate::window::render::View;

/// The title's view, the free camera's or the follow camera's, onto a `screen` of any unit.
pub fn view(app: &App, screen: Vec2) -> View {
    let viewpoint = &app.session.viewpoint;
    match viewpoint.free {
        _ if app.is_on_title() => portrait(&app.session.run.level, screen),
        Some(free) => View::new(free.eye, free.eye + free.forward(), screen),
        None => {
            let shot = viewpoint.shot(&app.session.run);
            View::new(shot.eye, shot.eye + shot.look, screen)
        }
    }
}

/// A view of a whole level from behind its start, in the part of the window that the title's list leaves free.
fn portrait(level: &Level, screen: Vec2) -> View {
    let signs = level.signs.iter().map(|sign| &sign.spot);
    let goal = level.goal.iter().map(|goal| &goal.spot);
    let spots = level.coins.iter().chain(signs).chain(goal);
    let [low, high] = bounds(spots.chain([&level.spawn]).map(|spot| spot.at));
    let centre = nalgebra::center(&low, &high);
    let radius = ((high - low).norm() / 2.0).max(10.0);
    let yaw = yaw_of(centre - level.spawn.at) + 35.0;
    let eye = centre - heading(yaw) * radius * 1.7 + up(radius * 0.7);
    View::new(eye, centre + heading(yaw + 90.0) * radius * 0.62, screen)
}
