//! Changing what an open world is set up with. Undo leaves all of this alone.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::hosts::{HostSearch, find_host};
use super::store::{IdSet, Slab};
use super::writer::Review;
use super::{Piece, PieceId, RuleExtras, Rules, Settings, Step, Template, imported};
use crate::Error;
use crate::catalog::{Catalog, Kind};

/// Makes a change that leaves every item's geometry as it is.
pub(super) fn configure(step: &mut Step, change: impl FnOnce(&mut Settings)) {
    let mut settings = Settings::clone(&step.settings);
    change(&mut settings);
    step.set_settings(Arc::new(settings));
}

pub(super) fn set_rules(step: &mut Step, rules: Rules, extras: RuleExtras) -> Result<(), Error> {
    configure(step, |settings| settings.rule_extras = extras);
    if rules.grid == step.rules().grid {
        configure(step, |settings| settings.rules = rules);
        return Ok(());
    }
    let settings = step.settings.redefined(rules, step.settings.catalog.clone());
    redefine(step, settings, &Catalog::empty()).map(|changed| update_hosts(step, &changed))
}

pub(super) fn set_catalog(step: &mut Step, newer: &Catalog) -> Result<(), Error> {
    let settings = step.settings.redefined(step.rules().clone(), step.settings.catalog.merged(newer));
    redefine(step, settings, newer).map(|changed| update_hosts(step, &changed))
}

/// Gives every piece the template that it has under other settings, those in the history too.
/// Gives back the old pieces whose definition has changed.
pub(crate) fn redefine(step: &mut Step, settings: Settings, newer: &Catalog) -> Result<Vec<Piece>, Error> {
    let settings = Arc::new(settings);
    step.set_terms(|terms| terms.is_undoable = false);
    step.set_review(Review::None);
    step.set_settings(settings.clone());
    // No rollback would mend the history.
    step.check_limits()?;

    // The old template is kept in the table, so that its address stays its own.
    let mut successors = FxHashMap::<*const Template, (Arc<Template>, Arc<Template>, bool)>::default();
    let mut update = |piece: &mut Piece| {
        let (_, successor, differs) = successors.entry(Arc::as_ptr(&piece.template)).or_insert_with(|| {
            let old = piece.template.clone();
            let new = settings.template_of(&newer.counterpart(&old.item).unwrap_or_else(|| old.definition()), old.kind);
            let differs = old != new;
            (old, new, differs)
        });
        piece.set_template(successor.clone());
        if *differs {
            imported::reread_angles(piece);
        }
        *differs
    };
    Arc::make_mut(&mut step.history).edit_pieces(&mut |piece| _ = update(piece));

    let (mut pieces, mut changed) = (Slab::default(), Vec::new());
    for old in step.store.iter() {
        let mut piece = old.clone();
        changed.extend(update(&mut piece).then(|| old.clone()));
        pieces.insert(piece);
    }
    step.put_redefined(pieces, changed.clone());
    Ok(changed)
}

/// New definitions bring new shapes. Still, a barricade that stood by itself is not given to a stranger's piece.
fn update_hosts(step: &mut Step, changed: &[Piece]) {
    if changed.is_empty() {
        return;
    }
    let was_unknown: IdSet = changed.iter().filter(|old| !old.template.is_known()).map(|old| old.id).collect();
    let changed: IdSet = changed.iter().map(|old| old.id).collect();
    let needs_a_look =
        |piece: &&Piece| piece.kind() == Kind::Barricade && (changed.contains(piece.id) || piece.host.is_none());
    for id in step.store.iter().filter(needs_a_look).map(|piece| piece.id).collect::<Vec<PieceId>>() {
        let Some(piece) = step.get(id) else { continue };
        let may_host =
            |host: &Piece| host.party == piece.party || was_unknown.contains(host.id) || was_unknown.contains(id);
        if piece.host.is_some() || step.store.all(HostSearch::new(step, piece).best(None)).any(may_host) {
            find_host(step, id);
        }
    }
}
