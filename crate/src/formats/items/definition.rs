//! What one item file says, before the items that it names are looked up.

use super::recipe::{Blueprint, read_blueprints};
use crate::catalog::{Build, Construct, Guid, Item, Shape, Tier};
use crate::formats::text::{Node, TextError};

/// Assets that are not items. Their numbers have nothing to do with those of items.
const OTHER_TYPES: [&str; 15] = [
    "Animal", "Decal", "Dialogue", "Effect", "Large", "Medium", "Mythic", "NPC", "Quest", "Resource", "Skin", "Small",
    "Spawn", "Vehicle", "Vendor",
];
const FLAGS: [&str; 7] =
    ["vulnerable", "unrepairable", "proof_explosion", "unpickupable", "unsalvageable", "unsaveable", "locked"];
const SHAPE_WORDS: [(&str, Shape); 7] = [
    ("doorway", Shape::Doorway),
    ("garage", Shape::Garage),
    ("window", Shape::Window),
    ("hole", Shape::Hole),
    ("stairs", Shape::Stairs),
    ("ramp", Shape::Ramp),
    ("ramp", Shape::RampWall),
];
const MATERIAL_WORDS: [&str; 6] = ["birch", "maple", "pine", "brick", "metal", "wood"];
const LONGEST_MEASURE: f64 = 1000.0;

/// How one file names another item.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Reference {
    This,
    Guid(Guid),
    Legacy(u16),
}

impl Reference {
    pub const EXPECTED: &str = "a GUID, an item's number or \"this\"";

    pub fn parse(word: &str) -> Option<Self> {
        let this = word.eq_ignore_ascii_case("this").then_some(Self::This);
        this.or_else(|| word.parse().ok().map(Self::Guid)).or_else(|| word.parse().ok().map(Self::Legacy))
    }

    /// The number 0 stands for no item.
    pub fn read(node: Option<&Node>) -> Result<Option<Self>, TextError> {
        let reference = node.map_or(Ok(None), |node| node.parse(Self::EXPECTED, Self::parse))?;
        Ok(reference.filter(|&reference| reference != Self::Legacy(0)))
    }
}

pub(super) struct Definition<'a> {
    pub path: &'a str,
    /// An ingredient has neither construct nor build.
    pub item: Item,
    pub blueprints: Vec<Blueprint>,
    pub salvage: Option<Reference>,
    /// What is dropped, and the lowest and highest count.
    pub drops: Option<(Reference, u32, u32)>,
}

impl<'a> Definition<'a> {
    /// `None` for a file that defines no item.
    pub fn read(path: &'a str, stem: &str, root: &Node) -> Result<Option<Self>, TextError> {
        let data = root.get("Asset").filter(|asset| !asset.children().is_empty()).unwrap_or(root);
        let anywhere = |key| data.get(key).or_else(|| root.get("Metadata")?.get(key)).or_else(|| root.get(key));
        let asset_type = anywhere("Type");
        let type_name = asset_type.and_then(Node::word).unwrap_or_default();
        let is_other_class = type_name.contains('.') && !type_name.contains(".Item");
        if is_other_class || OTHER_TYPES.iter().any(|other| other.eq_ignore_ascii_case(type_name)) {
            return Ok(None);
        }

        let parse_guid = |word: &str| word.trim_matches(['{', '}']).parse().ok();
        let mut item = Item {
            key: stem.to_ascii_lowercase().replace(' ', "_"),
            guid: anywhere("GUID").map_or(Ok(None), |node| node.parse("32 hexadecimal digits", parse_guid))?,
            legacy_id: whole_number(data.get("ID"))?.filter(|&id| id != 0),
            construct: named(data.get("Construct"), "a construct, such as Floor or Wall", Construct::from_name)?,
            ..Item::default()
        };
        if item.construct.is_none() {
            item.build = named(data.get("Build"), "a build type, such as Barricade or Door", Build::from_name)?;
        }
        if let (Some(node), None) = (asset_type, item.kind()) {
            for (placeable, needs) in [("Structure", "Construct"), ("Barricade", "Build")] {
                if type_name.eq_ignore_ascii_case(placeable) {
                    return Err(TextError::at(node.line, format!("an item of Type {placeable} needs a {needs}")));
                }
            }
        }
        if item.kind().is_none() && item.guid.is_none() && item.legacy_id.is_none() {
            return Ok(None);
        }
        if item.kind().is_some() {
            read_properties(&mut item, data)?;
        }
        let (salvage, drops) = (Reference::read(data.get("SalvageItem"))?, read_drops(data)?);
        Ok(Some(Self { path, item, blueprints: read_blueprints(data)?, salvage, drops }))
    }
}

fn read_properties(item: &mut Item, data: &Node) -> Result<(), TextError> {
    let measure = |key| {
        let number = data.get(key).map_or(Ok(None), Node::number)?;
        Ok(number.map(|number| number.clamp(0.0, LONGEST_MEASURE) as f32))
    };
    let has_word = |word: &str| item.key.split(|c: char| !c.is_ascii_alphabetic()).any(|own| own == word);
    item.shape = item.construct.map(|construct| {
        let named = SHAPE_WORDS.iter().find(|(word, shape)| has_word(word) && construct.shapes().contains(shape));
        named.map_or(construct.shapes()[0], |&(_, shape)| shape)
    });
    item.material = MATERIAL_WORDS.into_iter().find(|word| item.key.contains(word)).map(String::from);

    let is_hard = item.key.contains("metal") || (item.construct.is_some() && item.key.contains("brick"));
    let tier = named(data.get("Armor_Tier"), "Low or High", Tier::from_name)?;
    item.tier = tier.or(Some(if is_hard { Tier::High } else { Tier::Low }));
    item.health = whole_number(data.get("Health"))?.unwrap_or(0).max(1);
    item.radius = measure("Radius")?;
    item.offset = measure("Offset")?;
    item.terrain_test_height = measure("Terrain_Test_Height")?;
    item.requires_pillars = boolean(data.get("Requires_Pillars"))?;
    item.can_be_damaged = boolean(data.get("Can_Be_Damaged"))?;
    item.effect = data.get("Explosion").and_then(Node::word).filter(|&id| id != "0").map(str::to_ascii_lowercase);

    let switch = |key, default| data.get(key).map_or(Ok(default), |node| Ok(boolean(Some(node))?.unwrap_or(true)));
    let switches = [
        ("bypass_claim", switch("Bypass_Claim", item.build == Some(Build::Charge))?),
        ("copy_model_position", switch("ExplosionEffect_CopyModelPosition", false)?),
    ];
    let flags = FLAGS.into_iter().map(|flag| (flag, data.get(flag).is_some())).chain(switches);
    item.flags = flags.filter(|&(_, on)| on).map(|(flag, _)| flag.into()).collect();
    Ok(())
}

fn read_drops(data: &Node) -> Result<Option<(Reference, u32, u32)>, TextError> {
    let count = whole_number(data.get("Items_Dropped_On_Destroy"))?;
    let min = count.or(whole_number(data.get("Min_Items_Dropped_On_Destroy"))?).unwrap_or(0);
    let max = count.or(whole_number(data.get("Max_Items_Dropped_On_Destroy"))?).unwrap_or(0).max(min);
    let dropped = Reference::read(data.get("Item_Dropped_On_Destroy"))?;
    Ok(dropped.filter(|_| max > 0).map(|dropped| (dropped, min.into(), max.into())))
}

fn named<T>(node: Option<&Node>, expected: &str, from_name: fn(&str) -> Option<T>) -> Result<Option<T>, TextError> {
    node.map_or(Ok(None), |node| node.parse(expected, from_name))
}

pub(super) fn whole_number(node: Option<&Node>) -> Result<Option<u16>, TextError> {
    named(node, "a whole number from 0 to 65535", |word| word.strip_suffix(".0").unwrap_or(word).parse().ok())
}

pub(super) fn boolean(node: Option<&Node>) -> Result<Option<bool>, TextError> {
    named(node, "true or false", |word| match word.to_ascii_lowercase().as_str() {
        "true" | "t" | "yes" | "y" | "1" => Some(true),
        "false" | "f" | "no" | "n" | "0" => Some(false),
        _ => None,
    })
}
