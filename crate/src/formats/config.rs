//! The building rules in a server's `Config.txt` or `Config.json`. Nothing else is kept: they can hold a login token.

use super::NamedFile;
use super::sniff::wrong_format;
use super::text::{Node, TextError, decode, parse_dat, parse_json};
use crate::Error;
use crate::catalog::named_enum;
use crate::world::{Decay, KindRules, Preset, Rules};

named_enum! {
    /// The sections of an older `Config.json`.
    Difficulty {
        Easy = "Easy",
        Normal = "Normal",
        Hard = "Hard",
    }
}

/// A file with none of these is no config.
const SECTIONS: [&str; 10] =
    ["Structures", "Barricades", "Easy", "Normal", "Hard", "Browser", "Server", "Vehicles", "Players", "Gameplay"];

/// The `vanilla` rules, with the config's decay times and multipliers.
pub fn read_game_config(file: &NamedFile, difficulty: Difficulty) -> Result<Rules, Error> {
    let text = decode(&file.path, &file.bytes)?;
    let not_a_config = |found| wrong_format(&file.path, "a server's Config.txt or Config.json", found);
    let first_line = text.lines().map(str::trim_start).find(|line| !line.is_empty() && !line.starts_with("//"));
    // An empty Config.txt means the defaults, but no program writes JSON so.
    if first_line.is_none() && file.path.to_ascii_lowercase().ends_with(".json") {
        return Err(not_a_config(Some("an empty file")));
    }
    let is_json = first_line.is_some_and(|line| line.starts_with(['{', '[', '/']));
    let root =
        if is_json { parse_json(&text) } else { parse_dat(&text) }.map_err(|error| error.to_error(&file.path))?;
    if !root.children().is_empty() && !SECTIONS.iter().any(|section| root.get(section).is_some()) {
        return Err(not_a_config(root.get("GUID").or(root.get("ID")).map(|_| "an item file")));
    }
    let mut rules = Rules::from(Preset::Vanilla);
    for (name, rules) in [("Structures", &mut rules.structures), ("Barricades", &mut rules.barricades)] {
        if let Some(section) = root.get(difficulty.name()).and_then(|mode| mode.get(name)).or(root.get(name)) {
            read_section(section, rules).map_err(|error| error.to_error(&file.path))?;
        }
    }
    Ok(rules)
}

fn read_section(section: &Node, rules: &mut KindRules) -> Result<(), TextError> {
    if section.word().is_some() {
        return Err(TextError::at(section.line, format!("{} must be followed by a block in {{ }}", section.key)));
    }
    let read = |key: &str| {
        let Some(node) = section.get(key) else { return Ok(None) };
        node.number()?
            .map(|value| if value < 0.0 { Err(node.invalid("0 or more")) } else { Ok(value + 0.0) })
            .transpose()
    };
    let KindRules { armor, weapons, decay } = rules;
    let multipliers = [
        ("Armor_Lowtier_Multiplier", &mut armor.low),
        ("Armor_Hightier_Multiplier", &mut armor.high),
        ("Gun_Lowcal_Damage_Multiplier", &mut weapons.light),
        ("Gun_Highcal_Damage_Multiplier", &mut weapons.heavy),
        ("Melee_Damage_Multiplier", &mut weapons.melee),
        ("Melee_Repair_Multiplier", &mut weapons.melee_repair),
    ];
    for (key, rule) in multipliers {
        *rule = read(key)?.unwrap_or(*rule);
    }
    // The game has only two tiers.
    (armor.medium, armor.vault) = (armor.high, armor.high);
    if let (Some(after), Some(usual)) = (read("Decay_Time")?, *decay) {
        *decay = (after > 0.0).then_some(Decay { after, ..usual });
    }
    Ok(())
}
