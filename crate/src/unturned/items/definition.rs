//! What one item file says, before the items that it names are looked up.

use super::armament::Armament;
use super::recipe::{Blueprint, count, read_blueprints};
use super::reference::{Reference, parse_guid};
use crate::catalog::{Build, Construct, Guid, Item, Shape, Tier};
use crate::unturned::text::{Node, TextError};

/// Assets that are not items. Their numbers have nothing to do with those of items.
const OTHER_TYPES: [&str; 15] = [
    "Animal", "Decal", "Dialogue", "Effect", "Large", "Medium", "Mythic", "NPC", "Quest", "Resource", "Skin", "Small",
    "Spawn", "Vehicle", "Vendor",
];
const BARRICADE_TYPES: [&str; 11] =
    ["Barricade", "Beacon", "Charge", "Farm", "Generator", "Library", "Oil_Pump", "Sentry", "Storage", "Tank", "Trap"];
const FLAGS: [&str; 8] = [
    "vulnerable",
    "unrepairable",
    "proof_explosion",
    "unpickupable",
    "unsalvageable",
    "unsaveable",
    "locked",
    "display",
];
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

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Role {
    /// Something that can be placed, or an ingredient.
    #[default]
    Item,
    /// Its ids stand for the asset with this GUID.
    Redirector(Guid),
    /// An effect, a vehicle or the like. All that matters here is that it has a GUID.
    Other,
}

#[derive(Default)]
pub(super) struct Definition {
    pub role: Role,
    /// Only what can be placed has a construct or a build.
    pub item: Item,
    pub blueprints: Vec<Blueprint>,
    pub armament: Option<Armament>,
    pub salvage: Option<Reference>,
    /// What is dropped, and the lowest and highest count.
    pub drops: Option<(Reference, u32, u32)>,
    /// The unreadable values that change what becomes of its pieces.
    pub slips: Vec<TextError>,
}

impl Definition {
    /// `None` for a file that defines nothing. Only a structure or a barricade can fail.
    pub fn read(name: &str, root: &Node) -> Result<Option<Self>, TextError> {
        let data = root.get("Asset").filter(|asset| !asset.children().is_empty()).unwrap_or(root);
        let metadata = |key| root.get("Metadata")?.get(key);
        let anywhere = |key| data.get(key).or_else(|| metadata(key)).or_else(|| root.get(key));
        let type_name = anywhere("Type").and_then(Node::word).unwrap_or_default();
        let is_type = |name: &&str| name.eq_ignore_ascii_case(type_name);
        let mut item = Item {
            key: name.to_ascii_lowercase().replace(' ', "_"),
            guid: anywhere("GUID").and_then(Node::word).and_then(parse_guid),
            legacy_id: data.get("ID").and_then(Node::whole_number).filter(|&id| id != 0),
            ..Item::default()
        };

        let role = if [anywhere("Type"), metadata("Type")].into_iter().flatten().any(is_redirector) {
            let category = data.get("AssetCategory").and_then(Node::word).unwrap_or_default();
            item.legacy_id = item.legacy_id.filter(|_| category.eq_ignore_ascii_case("Item"));
            data.get("TargetAsset").and_then(Node::word).and_then(parse_guid).map_or(Role::Other, Role::Redirector)
        } else if type_name.contains('.') && !type_name.contains(".Item") || OTHER_TYPES.iter().any(is_type) {
            item.legacy_id = None;
            Role::Other
        } else {
            Role::Item
        };
        let mut definition = Self { role, item, ..Self::default() };
        if role == Role::Item {
            definition.read_item(name, data);
            definition.armament = Armament::read(type_name, data);
            if definition.item.kind().is_some() {
                definition.slips = find_slips(data, anywhere("GUID"));
            } else if is_type(&"Structure") || data.get("Construct").is_some() {
                return Err(unloadable(
                    data.get("Construct").or(anywhere("Type")),
                    "a Construct, such as Floor or Wall",
                ));
            } else if BARRICADE_TYPES.iter().any(is_type) || data.get("Build").is_some() {
                return Err(unloadable(data.get("Build").or(anywhere("Type")), "a Build, such as Barricade or Door"));
            }
        }
        let Item { guid, legacy_id, .. } = definition.item;
        let has_id = !type_name.is_empty() && (guid.is_some() || legacy_id.is_some());
        Ok((has_id || definition.item.kind().is_some()).then_some(definition))
    }

    fn read_item(&mut self, name: &str, data: &Node) {
        let (item, word) = (&mut self.item, |key| data.get(key).and_then(Node::word));
        item.construct = word("Construct").and_then(Construct::from_name);
        item.build = word("Build").and_then(Build::from_name).filter(|_| item.construct.is_none());
        if item.kind().is_some() {
            read_properties(item, name, data);
        }
        self.blueprints = read_blueprints(data);
        self.salvage = Reference::read(data.get("SalvageItem"));
        self.drops = read_drops(data);
    }
}

fn is_redirector(asset_type: &Node) -> bool {
    // A class can have its assembly after a comma.
    let name = asset_type.word().and_then(|word| word.split(',').next()).unwrap_or_default().trim();
    ["Redirector", "SDG.Unturned.RedirectorAsset"].iter().any(|known| known.eq_ignore_ascii_case(name))
}

fn unloadable(node: Option<&Node>, needs: &str) -> TextError {
    TextError::at(node.map_or(1, |node| node.line), format!("the item cannot be loaded: it needs {needs}"))
}

fn find_slips(data: &Node, guid: Option<&Node>) -> Vec<TextError> {
    let numbers = ["ID", "Health"].into_iter().filter_map(|key| data.get(key));
    let numbers = numbers.filter(|node| node.whole_number::<u16>().is_none());
    let guid =
        guid.filter(|node| node.word().is_some_and(|word| word.trim_matches(['{', '}']).parse::<Guid>().is_err()));
    let all = guid.map(|node| (node, "32 hexadecimal digits")).into_iter();
    let all = all.chain(numbers.map(|node| (node, "a whole number from 0 to 65535")));
    all.map(|(node, wanted)| TextError::at(node.line, format!("{} must be {wanted}, or it is ignored", node.key)))
        .collect()
}

fn read_properties(item: &mut Item, name: &str, data: &Node) {
    let measure = |node: &Node| node.number().map(|number| number.clamp(0.0, LONGEST_MEASURE) as f32);
    item.shape = item.construct.map(|construct| {
        let named = SHAPE_WORDS.iter().find(|(word, shape)| has_word(name, word) && construct.shapes().contains(shape));
        named.map_or(construct.shapes()[0], |&(_, shape)| shape)
    });
    item.material = MATERIAL_WORDS.into_iter().find(|word| item.key.contains(word)).map(String::from);

    // The game looks for these in this very case.
    let is_hard = name.contains("Metal") || (item.construct.is_some() && name.contains("Brick"));
    let tier = data.get("Armor_Tier").and_then(Node::word).and_then(Tier::from_name);
    item.tier = tier.or(Some(if is_hard { Tier::High } else { Tier::Low }));
    item.health = data.get("Health").and_then(Node::whole_number).unwrap_or(0).max(1);
    item.radius = data.get("Radius").map(|node| measure(node).unwrap_or(0.0));
    item.offset = data.get("Offset").map(|node| measure(node).unwrap_or(0.0));
    item.terrain_test_height = data.get("Terrain_Test_Height").and_then(measure);
    item.requires_pillars = data.get("Requires_Pillars").and_then(Node::boolean);
    item.can_be_damaged = data.get("Can_Be_Damaged").and_then(Node::boolean);
    item.effect = data.get("Explosion").and_then(Node::word).filter(|&id| id != "0").map(str::to_ascii_lowercase);

    let switch = |key| data.get(key).and_then(|node| if node.word().is_some() { node.boolean() } else { Some(true) });
    let switches = [
        ("bypass_claim", switch("Bypass_Claim").unwrap_or(item.build == Some(Build::Charge))),
        ("copy_model_position", switch("ExplosionEffect_CopyModelPosition").unwrap_or(false)),
    ];
    let flags = FLAGS.into_iter().map(|flag| (flag, data.get(flag).is_some())).chain(switches);
    item.flags = flags.filter(|&(_, on)| on).map(|(flag, _)| flag.into()).collect();
}

/// A word ends at anything but a letter, and where a capital starts another, as in `MetalDoorway` and `HQDoorway`.
fn has_word(name: &str, word: &str) -> bool {
    let letters = name.as_bytes();
    let is_boundary = |at: usize| match (at.checked_sub(1).map(|before| letters[before]), letters.get(at)) {
        (Some(before), Some(after)) if before.is_ascii_alphabetic() && after.is_ascii_alphabetic() => {
            after.is_ascii_uppercase()
                && (before.is_ascii_lowercase() || letters.get(at + 1).is_some_and(u8::is_ascii_lowercase))
        }
        _ => true,
    };
    name.to_ascii_lowercase().match_indices(word).any(|(at, _)| is_boundary(at) && is_boundary(at + word.len()))
}

fn read_drops(data: &Node) -> Option<(Reference, u32, u32)> {
    let exactly = count(data.get("Items_Dropped_On_Destroy"));
    let min = exactly.or(count(data.get("Min_Items_Dropped_On_Destroy"))).unwrap_or(0);
    let max = exactly.or(count(data.get("Max_Items_Dropped_On_Destroy"))).unwrap_or(0).max(min);
    Some((Reference::read(data.get("Item_Dropped_On_Destroy")).filter(|_| max > 0)?, min, max))
}
