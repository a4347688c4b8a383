//! Warns of a solid that cannot be seen because it is entirely inside other solids.

use std::collections::{BTreeMap, HashSet};

use super::model::{Level, SolidInfo};
use super::subtract::{Budget, subtract};
use super::values::MIN_SIZE;
use crate::collision::{Convex, Point, SolidId, bounds, up};
use crate::text::Problem;

/// A face is hidden where it is inside a solid once moved out by this much, in metres. So one that
/// lies against a solid is hidden, and one that is flush with its surface is not.
const LIFT: f64 = MIN_SIZE / 2.0;

impl Level {
    /// One warning for each table with a still solid that is buried, or with decor of which every
    /// copy is. Scenery is often scattered, and then a few hidden copies are no mistake.
    pub(super) fn buried_solids(&self) -> Vec<Problem> {
        let mut search = Search {
            level: self,
            budget: Budget::default(),
        };
        let mut problems = Vec::new();
        let layers = [
            (&self.world, &self.solids, false),
            (&self.decor_world, &self.decor, true),
        ];
        for (world, infos, is_decor) in layers {
            let mut by_table = BTreeMap::new();
            let mut seen = HashSet::new();
            for (solid, info) in world.solids().zip(infos) {
                let table = info.site.span.start;
                let pieces: Vec<&Convex> = world.pieces(solid).collect();
                let is_exempt = info.intended || world.motion(solid).is_some();
                let cover = if is_exempt {
                    None
                } else {
                    search.cover_of(&pieces)
                };
                if let Some(cover) = cover {
                    let warning = || self.buried_warning(info, &pieces, cover);
                    by_table.entry(table).or_insert_with(warning);
                } else if is_decor {
                    seen.insert(table);
                }
            }
            by_table.retain(|table, _| !seen.contains(table));
            problems.extend(by_table.into_values());
        }
        problems
    }

    fn buried_warning(&self, info: &SolidInfo, pieces: &[&Convex], cover: SolidId) -> Problem {
        let cover = self.info(cover);
        let [low, high] = bounds(pieces.iter().flat_map(|piece| piece.bounds()));
        let middle = nalgebra::center(&low, &high);
        let cause = format!(
            "this {}, at x = {:.1}, z = {:.1}, is wholly buried under the {} on {}",
            info.kind,
            middle.x,
            middle.z,
            cover.kind,
            cover.site.describe(&self.source)
        );
        let help = "raise it or give it on_ground = true; or add intended = true if it is meant so";
        Problem::new(info.site.clone(), cause).help(help)
    }
}

struct Search<'a> {
    level: &'a Level,
    budget: Budget,
}

impl<'a> Search<'a> {
    /// If no face of these `pieces` can be seen, the solid over their highest corner.
    fn cover_of(&mut self, pieces: &[&'a Convex]) -> Option<SolidId> {
        if self.budget.is_spent() {
            return None;
        }
        // This one point rules out nearly every solid.
        let corners = pieces.iter().flat_map(|piece| piece.points());
        let above = corners.max_by(|a, b| a.y.total_cmp(&b.y))? + up(LIFT);
        let over = self.opaque_pieces([above; 2]);
        let (cover, _) = over.iter().find(|(_, piece)| piece.holds(above, 0.0))?;

        let is_hidden = pieces.iter().all(|piece| self.is_hidden(piece));
        is_hidden.then_some(*cover)
    }

    fn is_hidden(&mut self, piece: &Convex) -> bool {
        let [low, high] = piece.bounds();
        let around = self.opaque_pieces([low.map(|it| it - LIFT), high.map(|it| it + LIFT)]);
        let regions: Vec<_> = around.iter().map(|(_, other)| other.planes()).collect();
        piece.faces().iter().all(|face| {
            let outline = face.outline(piece.points());
            let lifted = outline.iter().map(|corner| corner + *face.normal * LIFT);
            outline.len() < 3 || subtract(lifted.collect(), &regions, &mut self.budget).is_empty()
        })
    }

    /// The pieces in `region` that hide what is inside them at all times.
    fn opaque_pieces(&mut self, region: [Point; 2]) -> Vec<(SolidId, &'a Convex)> {
        let world = &self.level.world;
        let mut pieces = world.pieces_within(region);
        self.budget.spend(pieces.len());
        pieces.retain(|&(solid, piece)| {
            let is_drawn = self.level.info(solid).drawn.is_none();
            is_drawn && world.motion(solid).is_none() && !piece.is_triangle()
        });
        pieces
    }
}
