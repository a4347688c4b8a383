//! Looks up a colour by its name.

use std::collections::BTreeMap;

use super::color::{Color, NAMED};
use super::values::{At, HexColor, Paint};
use crate::text::{MAX_OFFERED, MAX_SHOWN, Problem, suggestion};

pub struct Palette(BTreeMap<String, Color>);

impl Palette {
    pub fn new(table: &BTreeMap<String, At<HexColor>>, problems: &mut Vec<Problem>) -> Self {
        let mut colors = BTreeMap::new();
        for (name, hex) in table {
            let text = &hex.0;
            let color = Color::parse(text).unwrap_or_else(|| {
                problems.push(hex.problem(format!(
                    "\"{name}\" must be a colour such as \"#e6d2a4\", not \"{text}\""
                )));
                Color::STONE
            });
            colors.insert(name.clone(), color);
        }
        Self(colors)
    }

    pub fn find(&self, paint: Option<&At<Paint>>, problems: &mut Vec<Problem>) -> Option<Color> {
        let paint = paint?;
        let name = paint.0.to_lowercase();
        let built_in = NAMED.iter().find(|(known, _)| *known == name);
        let named = self.0.get(&name).or(built_in.map(|(_, color)| color));
        let color = named.copied().or_else(|| Color::parse(&name));
        if color.is_none() && problems.len() <= MAX_SHOWN {
            let own = self.0.keys().take(MAX_OFFERED).map(String::as_str);
            let names: Vec<&str> = own.chain(NAMED.map(|(name, _)| name)).collect();
            let meant = suggestion(&name, &names);
            let problem = paint.problem(format!("unknown colour \"{name}\"; {meant}"));
            problems.push(problem.help("a colour is a name or \"#rrggbb\""));
        }
        color
    }
}
