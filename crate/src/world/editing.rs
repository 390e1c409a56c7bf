//! Changing whose a piece is, and what a game keeps on it.

use std::sync::Arc;

use super::{DataPatch, DataRequest, Event, Outcome, Party, Piece, PieceId, Request, Step, imported};

pub(super) fn set_owner(step: &mut Step, id: PieceId, party: Party) -> Outcome {
    party.validate()?;
    if *step.find(id)?.party != party {
        let party = Arc::new(party);
        step.edit(id, |piece| give(piece, &party));
        step.emit(|_| Event::OwnerChanged { id, party });
    }
    Ok(())
}

/// Gives a piece an owner and a group, and keeps its lock in step.
pub(crate) fn give(piece: &mut Piece, party: &Arc<Party>) {
    imported::hand_over(piece, party);
    piece.party = party.clone();
    // Whether it is locked by default may have changed.
    piece.set_extras(piece.extras().clone());
}

pub(super) fn set_data(step: &mut Step, id: PieceId, patch: &DataPatch) -> Outcome {
    patch.validate()?;
    let piece = step.find(id)?.clone();
    step.permission().check_work_on(&piece)?;
    step.store.work.add(piece.most_stored_bytes() / 16);
    let old = &piece.details().data;
    let mut request = DataRequest { id, data: old.patched(patch) };
    request.data.validate()?;
    if step.has_hooks() {
        step.ask(Request::SetData(&mut request))?;
        let checked = DataPatch::between(old, &request.data).validate().and_then(|()| request.data.validate());
        checked.map_err(|error| error.within("after the setData hooks"))?;
    }
    if request.data != *old {
        step.edit(id, |piece| piece.edit_details(|details| details.data = request.data));
        step.emit(|_| Event::DataChanged { id });
    }
    Ok(())
}
