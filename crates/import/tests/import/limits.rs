//! Past a limit, a refusal that names it.

use goodhart_documents::packed::{self, DataError};

use crate::{board, one, zip};

#[test]
fn each_limit_is_named() {
    let models: String = (0..20_001).map(|model| format!("m{model},1\n")).collect();
    let tasks: String = (0..2_001).map(|task| format!(",t{task}")).collect();
    let items: String = (0..100_001).map(|item| format!("x,{item},1\n")).collect();
    let nested = (0..4).fold(b"model,A\nx,1".to_vec(), |inner, _| zip(&[("inner", inner)]));
    let cases = [
        (format!("model,A\n{models}").into_bytes(), "20,000 models"),
        (format!("model{tasks}\nx{}", ",1".repeat(2_001)).into_bytes(), "2,000 tasks"),
        (format!("model,item,score\n{items}").into_bytes(), "100,000 items"),
        (format!("{}{}", "[".repeat(65), "]".repeat(65)).into_bytes(), "64 levels"),
        (",".repeat(100_000).into_bytes(), "2,000 tasks"),
        (nested, "3 archives"),
    ];
    for (bytes, limit) in cases {
        let told = board(&one(bytes));
        assert!(told.contains("limit") && told.contains(limit), "{limit}: {}", &told[..told.len().min(200)]);
    }
}

#[test]
fn a_zip_that_claims_too_much_is_refused_unopened() {
    let mut bytes = zip(&[("a.csv", "model,A\nx,1")]);
    let directory = bytes.windows(4).rposition(|mark| mark == b"PK\x01\x02").unwrap();
    bytes[directory + 24..directory + 28].copy_from_slice(&(300_u32 << 20).to_le_bytes());
    assert!(board(&one(bytes)).contains("limit of 256 MB for a file, once unzipped"));
}

#[test]
fn a_link_holds_a_megabyte_and_no_more() {
    use base64::Engine;
    use std::io::Write;

    assert_eq!(packed::pack(&" ".repeat(1_000_001)), None);
    let mut deflater = flate2::write::DeflateEncoder::new(Vec::new(), flate2::Compression::fast());
    deflater.write_all(&vec![b' '; 1_000_001]).unwrap();
    let body = base64::engine::general_purpose::URL_SAFE_NO_PAD.encode(deflater.finish().unwrap());
    assert_eq!(packed::unpack(&format!("1.{body}.{:08x}", crc32fast::hash(body.as_bytes()))), Err(DataError::TooLarge));
}
