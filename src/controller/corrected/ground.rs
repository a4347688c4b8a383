//! What counts as ground.
//!
//! The contact normal alone cannot say. A round bottom touches a stair's nose at a steep angle, and that is ground; it
//! touches a cliff's edge at the same angle, and that is not.

use arrayvec::ArrayVec;

use crate::collision::{Contact, Contacts, Direction, GRAZE, Point, SKIN, Vector, flat, up};
use crate::controller::clip::{clip, degrees, gradient, reaction};
use crate::controller::mover::{Mover, UNDERFOOT};
use crate::controller::{Purpose, Refusal, Support};

/// How far outside an edge to look for the step below it, in metres. It is under the shallowest tread promised.
const LOOK_OUT: f64 = 0.2;
/// The shallowest tread, in metres. A flight with less is a steep face.
const MIN_TREAD: f64 = 0.1;
/// A face behind an edge continues the same obstacle if their headings agree by this cosine. Otherwise it is a wall
/// that only runs across the step.
const SAME_HEADING: f64 = 0.98;
/// The most bends of a steep face that are followed toward its top or its foot.
const MAX_BENDS: usize = 4;

impl Mover<'_> {
    /// What the body stands on where it is, given the support that it has just walked `from`, if any.
    pub(super) fn ground(&mut self, from: Option<&Support>) -> Result<Support, Refusal> {
        let contacts = self.touching();
        if let Some(firm) = self.firm_ground(&contacts) {
            return Ok(firm);
        }
        let mut refusal = Refusal::NoTread;
        for contact in contacts
            .iter()
            .filter(|contact| contact.normal.y > UNDERFOOT)
        {
            match self.part_of_step(contact, from) {
                Ok(support) => return Ok(support),
                Err(reason) => refusal = reason,
            }
        }
        self.groove(&contacts).ok_or(refusal)
    }

    /// The flattest contact that is within the slope limit. Of two flush solids, a moving one wins.
    fn firm_ground(&mut self, contacts: &Contacts) -> Option<Support> {
        let world = self.query.world();
        let rank = |contact: &Contact| {
            contact.normal.y
                + if world.motion(contact.solid).is_some() {
                    1e-9
                } else {
                    0.0
                }
        };
        let flattest = *contacts.iter().max_by(|a, b| rank(a).total_cmp(&rank(b)))?;
        if !self.limits.is_walkable(flattest.normal) {
            return None;
        }
        // A slim body can perch on a sill too narrow to be a tread. A wider one proves the tread by fitting on it.
        let overhang = (self.limits.capsule.radius + SKIN) * (1.0 - flat(*flattest.normal).norm());
        let sill_height = flattest.point.y + self.limits.max_step / 2.0 + SKIN;
        if !flattest.on_face
            && overhang < MIN_TREAD
            && self.goes_on(&flattest, sill_height, MIN_TREAD)
        {
            return None;
        }
        Some(Support::firm(
            flattest,
            self.tread(&flattest).unwrap_or(Vector::y_axis()),
        ))
    }

    /// A steep contact is ground if it belongs to a step: something with ground at its foot, that ends within the step
    /// limit above that ground.
    fn part_of_step(
        &mut self,
        contact: &Contact,
        from: Option<&Support>,
    ) -> Result<Support, Refusal> {
        let limit = self.limits.max_step;
        let tread = self.tread(contact);
        let steep = || Refusal::TooSteep {
            degrees: degrees(contact.normal),
        };
        let foothold = from
            .map(|from| from.foothold)
            .filter(|&foothold| self.is_before(contact, foothold));
        let foot = foothold
            .filter(|foot| contact.point.y - foot.y <= limit + GRAZE)
            .or_else(|| self.ground_below(contact));
        let foot = foot.ok_or_else(|| match (tread, foothold) {
            (None, _) => steep(),
            (_, None) => Refusal::NoTread,
            (_, Some(foot)) => Refusal::TooTall {
                height: contact.point.y - foot.y,
                limit,
            },
        })?;

        let top = (foot.y + limit).max(contact.point.y) + 2.0 * GRAZE;
        match tread {
            Some(_) if self.goes_on(contact, top, MIN_TREAD) => return Err(Refusal::NoTread),
            None if !self.ends_below(*contact, top) => return Err(steep()),
            _ => {}
        }
        Ok(Support {
            contact: *contact,
            face: tread.unwrap_or(Vector::y_axis()),
            foothold: foot,
        })
    }

    /// Steep faces are ground if together they push back as walkable ground would.
    fn groove(&self, contacts: &Contacts) -> Option<Support> {
        let normals: ArrayVec<Direction, 12> =
            contacts.iter().map(|contact| contact.normal).collect();
        let is_joint = |total: &Direction| {
            normals
                .iter()
                .all(|normal| (**normal - **total).norm() > GRAZE)
        };
        let normal = reaction(up(-1.0), &normals)
            .filter(|total| is_joint(total) && self.limits.is_walkable(*total))?;
        let lowest = contacts
            .iter()
            .min_by(|a, b| a.point.y.total_cmp(&b.point.y))?;
        let point = self.state.feet + up(lowest.point.y - self.state.feet.y);
        Some(Support::firm(
            Contact {
                point,
                normal,
                on_face: true,
                ..*lowest
            },
            normal,
        ))
    }

    /// The normal of the walkable surface at a contact. On a stair's nose that is the tread's. On a crest, where
    /// walkable ground goes on down past the body, it is the contact's own.
    fn tread(&mut self, contact: &Contact) -> Option<Direction> {
        let (limits, normal, outward) = (self.limits, contact.normal, outward(contact));
        if contact.on_face {
            return limits.is_walkable(normal).then_some(normal);
        }
        let fall = |normal: Direction| normal.dot(&outward) / normal.y;
        let mut steepest: Option<Direction> = None;
        self.query.faces_at(contact.point, |face| {
            if limits.is_walkable(face) && steepest.is_none_or(|known| fall(face) > fall(known)) {
                steepest = Some(face);
            }
        });
        steepest.map(|face| {
            if limits.is_walkable(normal) && fall(face) >= fall(normal) {
                normal
            } else {
                face
            }
        })
    }

    /// Whether `foothold` is on the body's side of `contact`, and near enough to have just been left.
    fn is_before(&self, contact: &Contact, foothold: Point) -> bool {
        let apart = flat(foothold - contact.point);
        apart.dot(&outward(contact)) > SKIN
            && apart.norm() < 2.0 * (self.limits.capsule.radius + self.limits.stride)
    }

    /// Walkable ground outside an edge and at most a step below it. This one probe tells a stair from a ledge, and a
    /// flight from a ladder of narrow treads.
    pub(super) fn ground_below(&mut self, edge: &Contact) -> Option<Point> {
        let limits = self.limits;
        let depth = limits.max_step + LOOK_OUT * limits.max_gradient + SKIN;
        let above = edge.point + outward(edge) * LOOK_OUT + up(limits.capsule.radius);
        let mut hit = self.ray(Purpose::Ground, above, up(-limits.capsule.radius - depth))?;
        // If that is a riser leaning out, its foot is where water would run to: walkable ground, or a groove.
        let mut faces = ArrayVec::<Direction, MAX_BENDS>::new();
        while !limits.is_walkable(hit.normal) {
            faces.try_push(hit.normal).ok()?;
            if reaction(up(-1.0), &faces).is_some_and(|total| limits.is_walkable(total)) {
                hit.normal = Vector::y_axis();
            } else {
                let downhill = clip(up(-1.0), &faces);
                hit = self.ray(
                    Purpose::Ground,
                    hit.point + *hit.normal * GRAZE,
                    downhill * (depth / -downhill.y),
                )?;
            }
        }
        // Ground that slopes down from the edge is measured where its plane passes under the edge.
        let under_edge =
            hit.point.y - (hit.normal.dot(&flat(edge.point - hit.point)) / hit.normal.y).min(0.0);
        let is_near = edge.point.y - under_edge <= limits.max_step + GRAZE;
        is_near.then(|| Point::new(hit.point.x, under_edge, hit.point.z))
    }

    /// Whether the obstacle at `contact` is still there at `height`, within `behind` of the point touched.
    fn goes_on(&mut self, contact: &Contact, height: f64, behind: f64) -> bool {
        let from = self.state.feet + up(height - self.state.feet.y);
        let hit = self.ray(
            Purpose::Ground,
            from,
            flat(contact.point - from) - outward(contact) * behind,
        );
        hit.is_some_and(|hit| self.faces_body(contact, hit.normal, SAME_HEADING))
    }

    /// Whether the steep `face` ends below `height`. It looks just past the place where the face would get that high,
    /// and then down; if that finds the same obstacle, bent but still steep, it goes on from there.
    fn ends_below(&mut self, mut face: Contact, height: f64) -> bool {
        for _ in 0..MAX_BENDS {
            let drop = height - face.point.y;
            let behind = MIN_TREAD.max(drop / gradient(face.normal) + SKIN);
            if self.goes_on(&face, height, behind) {
                return false;
            }
            match self.ray(
                Purpose::Ground,
                face.point - outward(&face) * behind + up(drop),
                up(-drop),
            ) {
                Some(hit) if self.faces_body(&face, hit.normal, 0.0) => {
                    (face.point, face.normal) = (hit.point, hit.normal)
                }
                _ => break,
            }
        }
        true
    }

    fn faces_body(&self, contact: &Contact, normal: Direction, cosine: f64) -> bool {
        !self.limits.is_walkable(normal)
            && normal.dot(&outward(contact)) > cosine * flat(*normal).norm()
    }
}

/// The horizontal direction from a contact toward the body.
fn outward(contact: &Contact) -> Vector {
    flat(*contact.normal)
        .try_normalize(f64::EPSILON)
        .unwrap_or_default()
}
