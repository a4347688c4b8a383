//! Playing an OBJ or a map that has no level file around it.

use super::color::Color;
use super::import::Format;
use super::model::{Level, SolidInfo, Spot};
use super::start::{facing_inward, find_start};
use crate::collision::{Solid, World};
use crate::text::{Diagnostics, Problem, Site, Source};

const OWN_SPAWN: &str =
    "to choose it, name this file in the [[mesh]] of a level that has a [spawn]";

impl Level {
    pub(super) fn from_model(source: Source, format: Format) -> Result<Self, Diagnostics> {
        let refuse = |problem| Diagnostics::errors(&source, [problem]);
        let model = format.read(&source, None, None).map_err(refuse)?;
        let drawn = model.drawn();
        let world = World::new([Solid::from_pieces(model.solid())]);
        let mut oddities = model.warnings;
        let spawn = match model.start {
            Some(start) => {
                if let Some(class) = start.guessed_from {
                    let cause = format!(
                        "there is no info_player_start, so the start is guessed to be this \"{class}\""
                    );
                    oddities.push(Problem::new(start.spot.site.clone(), cause).help(OWN_SPAWN));
                }
                start.spot
            }
            None => {
                let Some(feet) = find_start(&world, format) else {
                    let problem = Problem::new(
                        0..0,
                        "there is no level place in this file with room to stand",
                    );
                    let help = "name it in a level file's [[mesh]], where you can set its scale, its up and a spawn";
                    return Err(refuse(problem.help(help)));
                };
                let cause = format!(
                    "this file has no start, so one is guessed at [{:.1}, {:.1}, {:.1}]",
                    feet.x, feet.y, feet.z
                );
                oddities.push(Problem::new(0..0, cause).help(OWN_SPAWN));
                Spot {
                    at: feet,
                    yaw: facing_inward(&world, feet),
                    ..Spot::default()
                }
            }
        };
        // A map in the open air is sealed by its sky, and a fall should not end on that unseen floor.
        let lowest_seen = drawn
            .iter()
            .flatten()
            .flat_map(|piece| piece.points())
            .map(|point| point.y)
            .reduce(f64::min);
        let fall_limit = lowest_seen.map(|lowest| lowest.min(spawn.at.y) - 1.0);
        let info = SolidInfo {
            kind: "mesh",
            site: Site::default(),
            color: Color::STONE,
            glow: false,
            hazard: false,
            intended: false,
            climb: None,
            drawn,
        };
        let level = Self::new(source, spawn, world, vec![info]);
        Ok(Self {
            fall_limit: fall_limit.unwrap_or(level.fall_limit),
            oddities,
            ..level
        })
    }
}
