//! Builds the solids of a plan: every repeated copy of every table, in every placed part.

use nalgebra::Isometry3;

use super::color::Color;
use super::format::MarkerTable;
use super::ground::Ground;
use super::limits::COORDINATE;
use super::model::{Appearance, Marker, Sign, SolidInfo, Spot};
use super::placement::{Placement, degrees};
use super::plan::{Entry, EntryKind, Plan, SolidPlan};
use super::shape::{Plank, Shape};
use crate::collision::{Convex, Point, Solid, Vector, turn};
use crate::text::{MAX_SHOWN, Problem, Site};

/// How near counts as reaching a checkpoint, unless the level says. In metres.
const CHECKPOINT_RADIUS: f64 = 2.5;

/// All that a level holds, in the order of its file. What is in a part stands where that is placed.
#[derive(Default)]
pub struct Built {
    pub solids: Layer,
    pub decor: Layer,
    pub coins: Vec<Spot>,
    pub signs: Vec<Sign>,
    pub checkpoints: Vec<Marker>,
}

/// Solids, and in the same order what is known about each.
#[derive(Default)]
pub struct Layer {
    pub shapes: Vec<Solid>,
    pub infos: Vec<SolidInfo>,
}

impl Layer {
    /// Those of its solids that do not move and are `wanted`.
    fn still(self, wanted: impl Fn(&SolidInfo) -> bool) -> Vec<Solid> {
        let pairs = self.shapes.into_iter().zip(self.infos);
        let kept = pairs.filter(|(solid, info)| solid.is_still() && wanted(info));
        kept.map(|(solid, _)| solid).collect()
    }
}

/// Builds the ground of `plan`, unless any of that has an error.
pub fn build_ground(plan: &Plan) -> Option<Ground> {
    let mut problems = Vec::new();
    let built = build(plan, None, &mut problems);
    let solids = built.solids.still(|_| true);
    let scenery = built
        .decor
        .still(|info| matches!(info.appearance, Appearance::Terrain(_)));
    problems.is_empty().then(|| Ground::new(solids, scenery))
}

/// Builds what can be built of a `plan` that is within the limits, and adds what is wrong with the
/// rest to `problems`. Without a `ground`, all that is `on_ground` is left out.
pub fn build(plan: &Plan, ground: Option<&Ground>, problems: &mut Vec<Problem>) -> Built {
    let mut builder = Builder {
        plan,
        ground,
        problems,
        built: Built::default(),
    };
    builder.entries(&plan.level, &Placement::default());
    builder.built
}

struct Builder<'a> {
    plan: &'a Plan<'a>,
    ground: Option<&'a Ground>,
    problems: &'a mut Vec<Problem>,
    built: Built,
}

impl Builder<'_> {
    fn entries(&mut self, entries: &[Entry], placement: &Placement) {
        for entry in entries {
            if self.problems.len() > MAX_SHOWN {
                return;
            }
            if let Err(problem) = self.copies(entry, placement) {
                self.problems.push(problem);
            }
        }
    }

    fn copies(&mut self, entry: &Entry, outer: &Placement) -> Result<(), Problem> {
        for copy in 0..entry.copies() {
            let mut placement = outer.of_copy(entry, copy)?;
            let site = placement.site(entry.span.clone());
            let raised = placement.pose.translation.y - outer.pose.translation.y;
            if entry.on_ground {
                let Some(ground) = self.ground else { break };
                let is_decor = self.is_decor(entry, outer);
                let height = ground.height(placement.pose * entry.at, is_decor, &site)?;
                // The ground takes the place of the height of the part that it is written in.
                placement.pose.translation.y = height + raised;
            }
            check_range(&(placement.pose * entry.at), &site)?;
            match &entry.kind {
                EntryKind::Solid(solid) => self.solid(solid, &placement, raised, site)?,
                EntryKind::Coin(coin) => self.built.coins.push(placement.spot(&coin.at, None)),
                EntryKind::Checkpoint(flag) => {
                    let flag = marker(flag, &placement, CHECKPOINT_RADIUS);
                    self.built.checkpoints.push(flag);
                }
                EntryKind::Sign(sign) => self.built.signs.push(Sign {
                    spot: placement.spot(&sign.at, sign.yaw),
                    title: sign
                        .title
                        .as_deref()
                        .cloned()
                        .unwrap_or_default()
                        .on_one_line(),
                    text: sign.text.0.clone(),
                }),
                EntryKind::Place { part, yaw } => {
                    let part = &self.plan.parts[*part];
                    self.entries(&part.entries, &placement.inside(entry, *yaw, part.style));
                }
            }
        }
        Ok(())
    }

    /// Whether `entry`, which is written in `outer`, is decor or a part that is.
    fn is_decor(&self, entry: &Entry, outer: &Placement) -> bool {
        let style = match entry.kind {
            EntryKind::Solid(_) => entry.style,
            EntryKind::Place { part, .. } => entry.style.or(self.plan.parts[part].style),
            EntryKind::Coin(_) | EntryKind::Sign(_) | EntryKind::Checkpoint(_) => return false,
        };
        style.or(outer.style).decor == Some(true)
    }

    /// If `plan` is a plank that is `on_ground`, its shape at `pose`, where its far end counts from
    /// the ground under that end.
    fn plank_on_ground(
        &self,
        plan: &SolidPlan,
        pose: &Isometry3<f64>,
        is_decor: bool,
        site: &Site,
    ) -> Result<Option<Shape>, Problem> {
        let ground = self.ground.filter(|_| plan.common.on_ground == Some(true));
        let (Shape::Plank(plank), Some(ground)) = (&plan.resolved.shape, ground) else {
            return Ok(None);
        };
        let far_end = Point::new(0.0, plank.height, -plank.length);
        let near = ground.height(pose * Point::origin(), is_decor, site)?;
        let far = ground.height(pose * far_end, is_decor, site)?;
        let height = plank.height + far - near;
        Ok(Some(Shape::Plank(Plank { height, ..*plank })))
    }

    /// One copy, which `repeat` has `raised` by so many metres.
    fn solid(
        &mut self,
        plan: &SolidPlan,
        placement: &Placement,
        raised: f64,
        site: Site,
    ) -> Result<(), Problem> {
        let common = plan.common;
        let resolved = &plan.resolved;
        let hazard = common.hazard.as_ref().filter(|&hazard| **hazard);
        let is_decor = placement.style.decor == Some(true);
        if let Some(hazard) = hazard.filter(|_| is_decor) {
            let cause = "decor cannot be a hazard, since nothing touches it";
            return Err(Problem::new(placement.site(hazard.span()), cause));
        }
        let usual_color = match resolved.shape {
            _ if hazard.is_some() => Color::HAZARD,
            Shape::Terrain(_) => Color::GRASS,
            _ => Color::STONE,
        };

        let tilt = turn(Vector::x_axis(), degrees(common.pitch))
            * turn(Vector::z_axis(), degrees(common.roll));
        let rotation = turn(Vector::y_axis(), resolved.yaw + degrees(common.yaw)) * tilt;
        let pose = placement.pose * Isometry3::from_parts(resolved.at.into(), rotation);
        let plank = self.plank_on_ground(plan, &pose, is_decor, &site)?;
        let shape = plank.as_ref().unwrap_or(&resolved.shape);
        let pieces = placed(shape.pieces(raised), &pose);
        if pieces.is_empty() && matches!(shape, Shape::Holed(_)) {
            return Err(Problem::new(site, "its holes leave nothing of this box"));
        }
        for point in pieces.iter().flat_map(Convex::points) {
            check_range(point, &site)?;
        }
        let mut drawn = shape.drawn(raised).map(|it| placed(it, &pose));
        let has_color = placement.style.color.is_some() || hazard.is_some();
        let appearance = match shape {
            Shape::Terrain(terrain) => Appearance::Terrain(terrain.facets(&pose.rotation).into()),
            Shape::Model(model) if !has_color => model.appearance(),
            _ => Appearance::Plain,
        };
        let order = self.built.solids.infos.len() + self.built.decor.infos.len();
        let (layer, pieces) = if is_decor {
            (&mut self.built.decor, drawn.take().unwrap_or(pieces))
        } else {
            (&mut self.built.solids, pieces)
        };
        let solid = Solid::from_pieces(pieces, placement.motion);
        layer.shapes.push(solid);
        layer.infos.push(SolidInfo {
            kind: plan.kind,
            site,
            color: placement.style.color.unwrap_or(usual_color),
            glow: common.glow == Some(true),
            hazard: hazard.is_some(),
            intended: common.intended == Some(true),
            climb: shape.climb(),
            drawn,
            appearance,
            order,
        });
        Ok(())
    }
}

pub fn marker(table: &MarkerTable, placement: &Placement, usual_radius: f64) -> Marker {
    Marker {
        spot: placement.spot(&table.at, table.yaw),
        radius: table.radius.map_or(usual_radius, |radius| radius.0),
    }
}

fn check_range(point: &Point, site: &Site) -> Result<(), Problem> {
    if point.coords.amax() <= COORDINATE {
        return Ok(());
    }
    let cause = format!("this reaches past the limit of {COORDINATE} m from the origin");
    Err(Problem::new(site.clone(), cause))
}

fn placed(pieces: Vec<Convex>, pose: &Isometry3<f64>) -> Vec<Convex> {
    pieces.into_iter().map(|piece| piece.placed(pose)).collect()
}
