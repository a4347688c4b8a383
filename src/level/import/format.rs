//! Which reader a file needs.

use std::path::Path;

use super::model::{Model, Units};
use super::{hints, map, obj};
use crate::level::values::Up;
use crate::text::{Problem, Source};

/// The formats that can be imported.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Obj,
    Map,
}

impl Format {
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "obj" => Some(Self::Obj),
            "map" => Some(Self::Map),
            _ => None,
        }
    }

    /// Reads `source`, with this format's usual scale and upward axis unless others are given.
    pub fn read(
        self,
        source: &Source,
        scale: Option<f64>,
        up: Option<Up>,
    ) -> Result<Model, Problem> {
        match self {
            Self::Obj => {
                let units = Units {
                    scale: scale.unwrap_or(1.0),
                    up: up.unwrap_or(Up::Y),
                };
                let mut model = obj::read(source, units)?;
                if scale.is_none() {
                    model.warnings.extend(hints::of_scale(&model.seen));
                }
                if up.is_none() {
                    model.warnings.extend(hints::of_axis(&model.seen));
                }
                Ok(model)
            }
            Self::Map => {
                let units = Units {
                    scale: scale.unwrap_or(1.0 / 32.0),
                    up: up.unwrap_or(Up::Z),
                };
                map::read(source, units)
            }
        }
    }
}
