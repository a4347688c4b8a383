//! Indoor places, for the camera and the cutaway.

use super::dice::Dice;
use super::scene::Scene;

/// Four rooms by four under one roof, with a door in every wall and the body in one of the middle rooms.
pub fn rooms(dice: &mut Dice) -> Scene {
    let size = dice.between(4.0, 10.0);
    let height = dice.between(2.4, 5.0);
    let jamb = (size - dice.between(1.2, 2.5)) / 2.0;
    let first = -1.5 * size;
    let last = 2.5 * size;
    let mut scene = Scene::floor().block([first, height, first], [last, height + 0.3, last]);
    for line in (0..=4).map(|line| first + f64::from(line) * size) {
        for corner in (0..=4).map(|corner| first + f64::from(corner) * size) {
            scene = scene
                .block(
                    [line, 0.0, corner - jamb],
                    [line + 0.3, height, corner + jamb],
                )
                .block(
                    [corner - jamb, 0.0, line],
                    [corner + jamb, height, line + 0.3],
                );
        }
    }
    scene
}

/// Spiral stairs about a post, in a closed tower of this `radius`, with the body on the first tread.
pub fn stair_tower(radius: f64) -> Scene {
    let wall = format!(
        "at = [0, 0, {}]; size = [{radius}, 20, 0.4]; repeat = {{ count = 8, turn = 45, about = [0, 0, 0] }}",
        radius + 0.1
    );
    let stairs = format!("at = [0, 0, 0]; radius = {radius}; steps = 80; rise = 0.2; turn = 18");
    Scene::floor()
        .with("spiral", &stairs)
        .with("cylinder", "at = [0, 0, 0]; radius = 0.8; height = 20")
        .with("box", &wall)
        .spawn([radius * 0.6, 0.2, 0.0])
}

/// Runs so many `degrees` up a [`stair_tower`].
pub fn climb(mut tower: Scene, radius: f64, degrees: u16) -> Scene {
    for yaw in (5..degrees).step_by(10) {
        tower = tower.walk(f64::from(yaw), radius * 0.6 * 10.0_f64.to_radians());
    }
    tower
}
