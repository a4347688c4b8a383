//! Triangulates the faces of a level's convex pieces.

use super::coplanar::{Shifts, add_uncovered, covers};
use super::drawn::{Drawn, Piece};
use super::mesh::{Finish, Triangles};
use crate::collision::{Convex, Plane, Point, edges};
use crate::level::{Budget, Facet};

/// With more pieces than this, not counting terrain, a level is drawn without rims, to load quickly.
const MAX_RIMMED: usize = 5_000;
/// How many pairs of faces can be compared in one step of a [`Budget`].
const COMPARISONS_IN_A_STEP: usize = 32;
/// A corner this close to an edge lies on it, in metres.
const ON_EDGE: f64 = 1e-6;

pub struct Mesher<'a> {
    drawn: &'a Drawn,
    has_rims: bool,
    budget: Budget,
}

impl<'a> Mesher<'a> {
    pub fn new(drawn: &'a Drawn) -> Self {
        let pieces = drawn.pieces().filter(|piece| piece.facet.is_none());
        Self {
            drawn,
            has_rims: pieces.count() < MAX_RIMMED,
            budget: Budget::default(),
        }
    }

    /// Calls `visit` with each face of `piece` that can be seen, and its triangles.
    pub fn each_face(&mut self, piece: &Piece, mut visit: impl FnMut(&Plane, &Triangles)) {
        let mut neighbours = self
            .drawn
            .pieces_near(piece.shape.bounds(), &mut self.budget);
        if piece.facet.is_some() {
            neighbours.retain(|other| other.solid != piece.solid);
        }
        let their_faces: usize = neighbours.iter().map(|it| it.shape.faces().len()).sum();
        let comparisons = their_faces * piece.shape.faces().len();
        self.budget.spend(comparisons / COMPARISONS_IN_A_STEP);
        let shifts = Shifts::of(piece, self.drawn, &mut self.budget);
        for (index, face) in piece.shape.faces().iter().enumerate() {
            if piece.facet.is_some_and(|facet| is_inner_side(facet, index)) {
                continue;
            }
            let outline = face.outline(piece.shape.points());
            if outline.len() < 3 {
                continue;
            }
            let mut triangles = match piece.facet {
                Some(facet) => terrain_face(piece, facet, index, &outline),
                None => self.plain_face(piece, face, &outline, &neighbours),
            };
            let covers = covers(piece, face, &outline, &neighbours, &mut self.budget);
            if !covers.is_empty() {
                let whole = std::mem::take(&mut triangles);
                add_uncovered(&mut triangles, &whole, &covers, &mut self.budget);
            }
            shifts.apply(&mut triangles.vertices);
            if !triangles.indices.is_empty() {
                visit(face, &triangles);
            }
        }
    }

    fn plain_face(
        &self,
        piece: &Piece,
        face: &Plane,
        outline: &[Point],
        neighbours: &[Piece],
    ) -> Triangles {
        let mut material = piece.material;
        material.rims &= self.has_rims;
        let is_sibling = |other: &&Piece| material.seamless && other.solid == piece.solid;
        let siblings: Vec<&Convex> = neighbours
            .iter()
            .filter(is_sibling)
            .map(|it| it.shape)
            .collect();
        let is_own = |point| siblings.iter().any(|it| it.holds(point, 0.0));
        let outline = split_at_corners(outline, &siblings);

        let mut triangles = Triangles::default();
        material.add(
            &mut triangles,
            piece.shape,
            piece.number,
            face,
            &outline,
            is_own,
        );
        triangles
    }
}

/// Whether face `index` of a terrain's prism lies against the next prism. Its top and its bottom
/// come first, and then a side under each edge of the top.
fn is_inner_side(facet: &Facet, index: usize) -> bool {
    index >= 2 && !facet.is_border[index - 2]
}

fn terrain_face(piece: &Piece, facet: &Facet, index: usize, outline: &[Point]) -> Triangles {
    let mut triangles = Triangles::default();
    let mut material = piece.material;
    if index == 0 {
        material.add_facet(&mut triangles, piece.shape, facet);
        return triangles;
    }
    if material.finish == Finish::Terrain {
        material.finish = Finish::Ground;
    }
    let face = &piece.shape.faces()[index];
    material.add(&mut triangles, piece.shape, 0, face, outline, |_| false);
    triangles
}

/// Adds to `outline` each corner of `blocks` that lies on one of its edges. That leaves no
/// T-junction to show as a crack, and each edge is either a seam or a rim from end to end.
fn split_at_corners(outline: &[Point], blocks: &[&Convex]) -> Vec<Point> {
    let mut split = Vec::new();
    for [from, to] in edges(outline) {
        let length = (to - from).norm();
        let way = (to - from) / length;
        let along = |point: &Point| way.dot(&(point - from));
        let is_on_edge = |point: &&Point| {
            (ON_EDGE..length - ON_EDGE).contains(&along(point))
                && way.cross(&(*point - from)).norm() < ON_EDGE
        };
        let corners = blocks.iter().flat_map(|block| block.points());
        let mut between: Vec<Point> = corners.filter(is_on_edge).copied().collect();
        between.sort_by(|a, b| along(a).total_cmp(&along(b)));
        between.dedup_by(|a, b| along(a) - along(b) < ON_EDGE);
        split.push(from);
        split.extend(between);
    }
    split
}
