//! Safetensors files, read a piece at a time, so that a model is never in memory twice.

use std::ops::Range;

use half::{bf16, f16};
use safetensors::tensor::{Dtype, Metadata};
use sha2::{Digest, Sha256};

use super::{MOST_JSON_BYTES, ModelError};
use crate::hash::hexadecimal;

const PIECE_BYTES: u64 = 1 << 22;

/// Something that can be read anywhere, such as a browser's `Blob`.
pub trait File {
    fn name(&self) -> &str;

    fn size(&self) -> u64;

    /// The range lies within the file.
    fn read(&self, range: Range<u64>) -> impl Future<Output = Result<Vec<u8>, ModelError>>;
}

/// A name and its bytes.
impl File for (String, Vec<u8>) {
    fn name(&self) -> &str {
        &self.0
    }

    fn size(&self) -> u64 {
        self.1.len() as u64
    }

    async fn read(&self, range: Range<u64>) -> Result<Vec<u8>, ModelError> {
        Ok(self.1[range.start as usize..range.end as usize].to_vec())
    }
}

/// All of one of the JSON files.
pub async fn read_json(file: &impl File) -> Result<Vec<u8>, ModelError> {
    if file.size() > MOST_JSON_BYTES {
        return Err(ModelError::damaged(file.name(), "it is over the limit of 64 MB"));
    }
    file.read(0..file.size()).await
}

/// The SHA-256 hash, in hexadecimal.
pub async fn hash(file: &impl File) -> Result<String, ModelError> {
    let mut hasher = Sha256::new();
    for piece in pieces(0..file.size()) {
        hasher.update(file.read(piece).await?);
    }
    Ok(hexadecimal(&hasher.finalize()))
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    F32,
    F16,
    Bf16,
}

/// A tensor's numbers, little-endian.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Saved {
    pub kind: Kind,
    pub bytes: Vec<u8>,
}

impl Saved {
    pub fn numbers(&self) -> Vec<f32> {
        match self.kind {
            Kind::F32 => self.bytes.as_chunks().0.iter().map(|&it| f32::from_le_bytes(it)).collect(),
            Kind::F16 => self.bytes.as_chunks().0.iter().map(|&it| f16::from_le_bytes(it).to_f32()).collect(),
            Kind::Bf16 => self.bytes.as_chunks().0.iter().map(|&it| bf16::from_le_bytes(it).to_f32()).collect(),
        }
    }

    fn is_finite(&self) -> bool {
        match self.kind {
            Kind::F32 => self.bytes.as_chunks().0.iter().all(|&it| f32::from_le_bytes(it).is_finite()),
            Kind::F16 => self.bytes.as_chunks().0.iter().all(|&it| f16::from_le_bytes(it).is_finite()),
            Kind::Bf16 => self.bytes.as_chunks().0.iter().all(|&it| bf16::from_le_bytes(it).is_finite()),
        }
    }
}

/// Each file, where its numbers begin, and its table of contents.
pub struct Weights<F>(Vec<(F, u64, Metadata)>);

impl<F: File> Weights<F> {
    pub async fn open(files: impl IntoIterator<Item = F>) -> Result<Self, ModelError> {
        let mut opened = Vec::new();
        for file in files {
            let damaged = |cause| ModelError::damaged(file.name(), cause);
            let reaches = |needs| match file.size() {
                has if has < needs => Err(ModelError::CutOff { file: file.name().into(), has, needs }),
                _ => Ok(()),
            };
            let length = match file.read(0..file.size().min(8)).await?.try_into() {
                Ok(start) if &start == b"version " => return Err(damaged("it is only Git LFS’s pointer to the file")),
                Ok(start) => u64::from_le_bytes(start),
                Err(_) => return Err(damaged("it is empty, or nearly")),
            };
            if length > MOST_JSON_BYTES {
                return Err(damaged("it is not in the safetensors format"));
            }
            reaches(8 + length)?;
            let contents: Metadata = serde_json::from_slice(&file.read(8..8 + length).await?)
                .map_err(|error| ModelError::damaged(file.name(), error))?;
            reaches((8 + length).saturating_add(contents.data_len() as u64))?;
            opened.push((file, 8 + length, contents));
        }
        Ok(Self(opened))
    }

    /// A tensor as it is saved, if it has this shape.
    pub async fn tensor(&self, name: &str, shape: &[usize]) -> Result<Saved, ModelError> {
        // A model that was saved without its output layer has no prefix on its names.
        let names = [name, name.split_once('.').map_or(name, |(_, bare)| bare)];
        let found = self.0.iter().find_map(|(file, start, contents)| {
            Some((file, start, names.iter().find_map(|name| contents.info(name))?))
        });
        let (file, start, info) = found.ok_or_else(|| ModelError::Mismatch(format!("the weights lack {name}")))?;
        if info.shape != shape {
            return Err(ModelError::Mismatch(format!("{name} is {:?} where {shape:?} was expected", info.shape)));
        }
        let kind = match info.dtype {
            Dtype::F32 => Kind::F32,
            Dtype::F16 => Kind::F16,
            Dtype::BF16 => Kind::Bf16,
            other => return Err(ModelError::Unsupported(format!("numbers of the type {other}"))),
        };
        let mut saved = Saved { kind, bytes: Vec::with_capacity(info.data_offsets.1 - info.data_offsets.0) };
        for piece in pieces(start + info.data_offsets.0 as u64..start + info.data_offsets.1 as u64) {
            saved.bytes.extend(file.read(piece).await?);
        }
        if !saved.is_finite() {
            return Err(ModelError::damaged(file.name(), format!("{name} holds something that is not a number")));
        }
        Ok(saved)
    }
}

fn pieces(whole: Range<u64>) -> impl Iterator<Item = Range<u64>> {
    let end = whole.end;
    whole.step_by(PIECE_BYTES as usize).map(move |start| start..end.min(start + PIECE_BYTES))
}

#[cfg(test)]
mod tests {
    use pollster::block_on;

    use super::*;

    fn file(kind: &str, numbers: &[u8]) -> Vec<u8> {
        let header = format!(r#"{{"a.w":{{"dtype":"{kind}","shape":[2],"data_offsets":[0,{}]}}}}"#, numbers.len());
        [&(header.len() as u64).to_le_bytes(), header.as_bytes(), numbers].concat()
    }

    fn read(bytes: &[u8], name: &str, shape: &[usize]) -> Result<Vec<f32>, ModelError> {
        block_on(async { Weights::open([("w".to_owned(), bytes.to_vec())]).await?.tensor(name, shape).await })
            .map(|it| it.numbers())
    }

    #[test]
    fn each_kind_of_float_is_read() {
        let kinds = [
            ("F32", &[0, 0, 0x80, 0x3f, 0, 0, 0, 0xc0][..]),
            ("F16", &[0, 0x3c, 0, 0xc0]),
            ("BF16", &[0x80, 0x3f, 0, 0xc0]),
        ];
        for (kind, bytes) in kinds {
            assert_eq!(read(&file(kind, bytes), "a.w", &[2]), Ok(vec![1.0, -2.0]), "{kind}");
            assert_eq!(read(&file(kind, bytes), "model.a.w", &[2]), Ok(vec![1.0, -2.0]));
        }
    }

    #[test]
    fn a_file_that_is_cut_anywhere_is_known_to_be() {
        let whole = file("F32", &[0; 8]);
        for end in 8..whole.len() {
            assert!(
                matches!(read(&whole[..end], "a.w", &[2]), Err(ModelError::CutOff { has, .. }) if has == end as u64)
            );
        }
    }

    #[test]
    fn any_other_fault_is_named() {
        let good = file("F32", &[0; 8]);
        for (bytes, name, shape, cause) in [
            (&good[..], "b.w", 2, "lack b.w"),
            (&good, "a.w", 3, "[2] where [3]"),
            (&file("I8", &[0; 2]), "a.w", 2, "I8"),
            (&file("F32", &[0xff; 8]), "a.w", 2, "not a number"),
            (&file("F32", &[0; 4]), "a.w", 2, "could not be read"),
            (b"version https://git-lfs", "a.w", 2, "Git LFS"),
            (b"<!doctype html>", "a.w", 2, "not in the safetensors format"),
            (b"", "a.w", 2, "empty"),
        ] {
            let message = read(bytes, name, &[shape]).unwrap_err().to_string();
            assert!(message.contains(cause), "{message}");
        }
    }

    #[test]
    fn a_hash_in_pieces_is_that_of_the_whole() {
        let file = (String::new(), (0..=250).cycle().take(PIECE_BYTES as usize + 5).collect::<Vec<u8>>());
        assert_eq!(block_on(hash(&file)), Ok(crate::sha256(&file.1)));
    }
}
