use std::borrow::Cow;

use super::blob::{self, LoadOptions};
use crate::Error;
use crate::codec::{name_of_file, wrong_format};
use crate::limits::check_file_size;
#[cfg(feature = "unturned")]
use crate::unturned;
use crate::world::World;

impl World {
    /// Everything in the world, as bytes. Equal worlds give equal bytes, and [`Self::load`] opens whatever this gives.
    pub fn save(&self) -> Vec<u8> {
        blob::write(self.state())
    }

    /// Sixteen hexadecimal digits that stand for all that [`Self::save`] holds, but for the items that no piece uses.
    pub fn digest(&self) -> String {
        format!("{:016x}", blob::digest(self.state()))
    }

    /// Opens what [`Self::save`] gave, in this or any earlier release.
    pub fn load(bytes: &[u8], options: LoadOptions) -> Result<Self, Error> {
        Self::load_blob(bytes.into(), options)
    }

    /// Needs less memory if it is given the bytes to keep.
    pub(crate) fn load_blob(bytes: Cow<[u8]>, options: LoadOptions) -> Result<Self, Error> {
        check_file_size("the saved world", bytes.len())?;
        if !blob::is_blob(&bytes) {
            let found = name_of_file(&bytes);
            #[cfg(feature = "unturned")]
            let found = found.or_else(|| unturned::name_of_game_file(&bytes));
            return Err(wrong_format("the file", "a Basewright world", found));
        }
        let world = blob::read(bytes, options)?;
        #[cfg(feature = "unturned")]
        if !unturned::is_sound(world.provenance()) {
            return Err(blob::damaged("what it keeps of a game save is malformed"));
        }
        Ok(world)
    }
}
