//! Building a plan: every copy of every table, in every part that is placed.

use nalgebra::Isometry3;

use super::color::Color;
use super::format::MarkerTable;
use super::limits;
use super::model::{Decor, Marker, Sign, SolidInfo, Spot};
use super::placement::{Placement, degrees};
use super::plan::{Entry, Makes, Plan, SolidPlan};
use super::shape::Shape;
use super::values::Words;
use crate::collision::{Convex, Point, Solid, Vector, turn};
use crate::text::{MAX_SHOWN, Problem, Site};

/// How near counts as reaching a checkpoint, unless the level says. In metres.
const CHECKPOINT_RADIUS: f64 = 2.5;

/// All that a level holds, in the order of its file. What is in a part stands where that is placed.
#[derive(Default)]
pub struct Built {
    pub solids: Vec<Solid>,
    /// In the order of `solids`.
    pub infos: Vec<SolidInfo>,
    pub decor: Vec<Decor>,
    pub coins: Vec<Spot>,
    pub signs: Vec<Sign>,
    pub checkpoints: Vec<Marker>,
}

/// Builds what can be built of a `plan` that is within the limits, and adds what is wrong with the rest to `problems`.
pub fn build(plan: &Plan, problems: &mut Vec<Problem>) -> Built {
    let mut builder = Builder {
        plan,
        problems,
        built: Built::default(),
    };
    builder.entries(&plan.level, &Placement::default());
    builder.built
}

struct Builder<'a> {
    plan: &'a Plan<'a>,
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
            let placement = outer.of_copy(entry, copy)?;
            let site = placement.site(entry.span.clone());
            check_range(&(placement.pose * entry.at), &site)?;
            match &entry.makes {
                Makes::Solid(solid) => {
                    let raised = placement.pose.translation.y - outer.pose.translation.y;
                    self.solid(solid, &placement, raised, site)?;
                }
                Makes::Coin(coin) => self.built.coins.push(placement.spot(&coin.at, None)),
                Makes::Checkpoint(flag) => {
                    self.built
                        .checkpoints
                        .push(marker(flag, &placement, CHECKPOINT_RADIUS));
                }
                Makes::Sign(sign) => self.built.signs.push(Sign {
                    spot: placement.spot(&sign.at, sign.yaw),
                    title: sign
                        .title
                        .as_ref()
                        .map(Words::on_one_line)
                        .unwrap_or_default(),
                    text: sign.text.0.clone(),
                }),
                Makes::Place { part, yaw } => {
                    let part = &self.plan.parts[*part];
                    self.entries(&part.entries, &placement.inside(entry, *yaw, part.style));
                }
            }
        }
        Ok(())
    }

    /// One copy, which `repeat` has `raised` by so many metres.
    fn solid(
        &mut self,
        plan: &SolidPlan,
        placement: &Placement,
        raised: f64,
        site: Site,
    ) -> Result<(), Problem> {
        let SolidPlan {
            kind,
            common,
            resolved,
        } = plan;
        let hazard = common.hazard.as_ref().filter(|hazard| *hazard.value());
        let is_decor = placement.style.decor == Some(true);
        if let Some(hazard) = hazard.filter(|_| is_decor) {
            let cause = "decor cannot be a hazard, since nothing touches it";
            return Err(Problem::new(placement.site(hazard.span()), cause));
        }
        let usual_color = if hazard.is_some() {
            Color::HAZARD
        } else {
            Color::STONE
        };
        let color = placement.style.color.unwrap_or(usual_color);
        let glow = common.glow == Some(true);

        let tilt = turn(Vector::x_axis(), degrees(common.pitch))
            * turn(Vector::z_axis(), degrees(common.roll));
        let rotation = turn(Vector::y_axis(), resolved.yaw + degrees(common.yaw)) * tilt;
        let pose = placement.pose * Isometry3::from_parts(resolved.at.into(), rotation);
        let own = resolved.shape.pieces(raised);
        if own.solid.is_empty() && matches!(resolved.shape, Shape::Holed(_)) {
            return Err(Problem::new(site, "its holes leave nothing of this box"));
        }
        let pieces = placed(&own.solid, &pose);
        let drawn = own.drawn.map(|drawn| placed(&drawn, &pose));
        for point in pieces.iter().flat_map(Convex::points) {
            check_range(point, &site)?;
        }

        if is_decor {
            self.built.decor.push(Decor {
                kind,
                site,
                pieces: drawn.unwrap_or(pieces),
                color,
                glow,
                motion: placement.motion,
            });
            return Ok(());
        }
        let mut solid = Solid::from_pieces(pieces);
        if let Some(motion) = placement.motion {
            solid = solid
                .moving(motion)
                .map_err(|error| Problem::new(site.clone(), error.to_string()))?;
        }
        self.built.solids.push(solid);
        self.built.infos.push(SolidInfo {
            kind,
            site,
            color,
            glow,
            hazard: hazard.is_some(),
            intended: common.intended == Some(true),
            climb: resolved.shape.climb(),
            drawn,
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
    if point.coords.amax() <= limits::COORDINATE {
        return Ok(());
    }
    let cause = format!(
        "this reaches past the limit of {} m from the origin",
        limits::COORDINATE
    );
    Err(Problem::new(site.clone(), cause))
}

fn placed(pieces: &[Convex], pose: &Isometry3<f64>) -> Vec<Convex> {
    pieces.iter().map(|piece| piece.placed(pose)).collect()
}
