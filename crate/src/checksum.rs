//! CRC-32. In wasm its tables are worked out on first use, since `crc32fast`'s would add 16 KB to the download.

#[cfg(not(target_arch = "wasm32"))]
pub(crate) use crc32fast::hash as crc32;
#[cfg(target_arch = "wasm32")]
pub(crate) use portable::crc32;

#[cfg(any(target_arch = "wasm32", test))]
mod portable {
    use std::sync::LazyLock;

    const POLYNOMIAL: u32 = 0xEDB8_8320;

    /// Table `n` has what each byte adds when `n` more bytes follow it.
    static TABLES: LazyLock<Box<[[u32; 256]; 16]>> = LazyLock::new(|| {
        let mut tables = Box::new([[0; 256]; 16]);
        for byte in 0..256 {
            let mut crc = byte as u32;
            for table in tables.iter_mut() {
                crc = (0..8).fold(crc, |crc, _| (crc >> 1) ^ ((crc & 1) * POLYNOMIAL));
                table[byte] = crc;
            }
        }
        tables
    });

    pub fn crc32(bytes: &[u8]) -> u32 {
        let (tables, (blocks, rest)) = (&**TABLES, bytes.as_chunks::<16>());
        let mut crc = u32::MAX;
        for block in blocks {
            let block = u128::from_le_bytes(*block) ^ u128::from(crc);
            // Written out, as a build for size would not unroll a loop.
            macro_rules! sum {
                ($($at:literal)+) => { $(tables[15 - $at][usize::from((block >> (8 * $at)) as u8)])^+ };
            }
            crc = sum!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
        }
        !rest.iter().fold(crc, |crc, &byte| (crc >> 8) ^ tables[0][usize::from(crc as u8 ^ byte)])
    }

    #[test]
    fn it_agrees_with_crc32fast_at_every_length() {
        let bytes: Vec<u8> = (0..600u32).map(|at| (at.wrapping_mul(2_654_435_761) >> 24) as u8).collect();
        for length in 0..=bytes.len() {
            assert_eq!(crc32(&bytes[..length]), crc32fast::hash(&bytes[..length]));
        }
    }
}
