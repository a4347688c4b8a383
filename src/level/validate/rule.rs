//! The validation rules. schemars derives them from the structs that serde fills, so the two always
//! agree.

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde::Deserialize;
use serde_json::Value;

/// Marks a table that is read into two structs, and lists the keys of the second.
pub const SHARED_KEYS: &str = "x-shared-keys";
/// Marks a value that serde reads as `[start, end, value]`, with its byte range in the file.
pub const KEEPS_SPAN: &str = "x-keeps-span";

pub fn schema_of<T: JsonSchema>() -> Schema {
    let mut settings = SchemaSettings::draft07().with_transform(RecursiveTransform(fit_to_toml));
    settings.inline_subschemas = true;
    settings.into_generator().into_root_schema_for::<T>()
}

/// TOML has no null, and a table takes only the keys that it names.
fn fit_to_toml(schema: &mut Schema) {
    if let Some(Value::Array(types)) = schema.get("type") {
        let only = types[0].clone();
        schema.insert("type".into(), only);
    }
    if let Some(Value::Array(words)) = schema.get_mut("enum") {
        words.retain(|word| !word.is_null());
    }
    if schema.get("properties").is_some() {
        schema.insert("additionalProperties".into(), false.into());
    }
    schema.remove("format");
}

/// What one value must be: the part of JSON Schema that is checked.
#[derive(Debug, Deserialize)]
#[serde(
    tag = "type",
    rename_all = "lowercase",
    rename_all_fields = "camelCase"
)]
pub enum Rule {
    Number(Bounds),
    Integer(Bounds),
    Boolean,
    String {
        max_length: Option<usize>,
        /// The only words allowed, if there are any.
        #[serde(default, rename = "enum")]
        words: Vec<String>,
    },
    Array(ListRule),
    Object(TableRule),
}

impl Rule {
    pub fn of<T: JsonSchema>() -> Self {
        Self::deserialize(schema_of::<T>().as_value())
            .expect("the formats use only what a rule can hold")
    }
}

#[derive(Debug, Deserialize)]
pub struct Bounds {
    pub(super) minimum: f64,
    pub(super) maximum: f64,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ListRule {
    pub(super) items: Box<ValueRule>,
    #[serde(default)]
    pub(super) min_items: usize,
    pub(super) max_items: Option<usize>,
}

impl ListRule {
    pub(super) fn holds_tables(&self) -> bool {
        matches!(self.items.kind, Rule::Object(_))
    }
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct TableRule {
    #[serde(default)]
    pub(super) properties: indexmap::IndexMap<String, ValueRule>,
    #[serde(default)]
    pub(super) required: Vec<String>,
    pub(super) additional_properties: OtherKeys,
    #[serde(default, rename = "x-shared-keys")]
    pub(super) shared_keys: Vec<String>,
}

/// The rule for a value in a table or a list.
#[derive(Debug, Deserialize)]
pub(super) struct ValueRule {
    #[serde(default)]
    pub description: String,
    #[serde(default, rename = "x-keeps-span")]
    pub keeps_span: bool,
    #[serde(flatten)]
    pub kind: Rule,
}

/// What a table makes of keys that it does not name.
#[derive(Debug, Deserialize)]
#[serde(untagged)]
pub(super) enum OtherKeys {
    Allowed(Box<ValueRule>),
    Refused(serde::de::IgnoredAny),
}

impl TableRule {
    pub(super) fn names(&self) -> Vec<&str> {
        self.properties.keys().map(String::as_str).collect()
    }

    /// Whether it holds lists of several kinds of table, as a level and a part do.
    pub(super) fn lists_tables(&self) -> bool {
        let is_list = |key: &&ValueRule| matches!(&key.kind, Rule::Array(it) if it.holds_tables());
        self.properties.values().filter(is_list).count() > 1
    }

    pub(super) fn rule_for(&self, key: &str) -> Option<&ValueRule> {
        match (self.properties.get(key), &self.additional_properties) {
            (Some(known), _) => Some(known),
            (None, OtherKeys::Allowed(rule)) => Some(rule),
            (None, OtherKeys::Refused(_)) => None,
        }
    }
}
